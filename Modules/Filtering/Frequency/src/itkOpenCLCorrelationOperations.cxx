// The normalised cross-correlation of two masked images at every shift, by the method of Padfield (2012).

#include "itkOpenCLCatalogue.h"
#include "itkOpenCLGatherAxes.h"
#include "itkOpenCLSpectra.h"
#include "itkOpenCLSummary.h"
#include "itkOpenCLText.h"

namespace itk::ocl::detail
{
namespace
{
class NormalizedCorrelation : public WholeImageOperation
{
public:
  explicit NormalizedCorrelation(const Call & call)
    : WholeImageOperation(call)
    , m_Call(call)
  {
    RequireRealOutput(call);
    Coordinates corner{};
    for (unsigned int axis = 0; axis < m_Output.Dimension; ++axis)
    {
      const std::int64_t reach = this->Input(1).Largest.Size[axis] - 1;
      m_Output.Largest.Size[axis] = std::max<std::int64_t>(m_Output.Largest.Size[axis] + reach, 0);
      corner[axis] = -static_cast<double>(reach) / 2;
    }
    m_Output.Origin = PointOfContinuousIndex(this->Input(), corner);
  }

  void Verify() const override
  {
    const ImageInfo & moving = this->Input(1);
    if (this->Input().Largest.IsEmpty() || moving.Largest.IsEmpty() || moving.Dimension != m_Output.Dimension)
    {
      this->Reject("both images need pixels, and the same number of axes.");
    }
    for (unsigned int axis = 0; axis < Axes && moving.Spacing != ImageInfo().Spacing; ++axis)
    {
      if (std::abs(moving.Spacing[axis] / m_Output.Spacing[axis] - 1) > 1e-4)
      {
        this->Reject("MovingImage has another spacing than the input. Resample it first.");
      }
    }
    for (const std::size_t image : { 0, 1 })
    {
      if (const auto mask = m_Call.Find(MaskNames[image]);
          mask && this->Input(*mask).Largest.Size != this->Input(image).Largest.Size)
      {
        this->Reject(Text(MaskNames[image], " has another size than its image."));
      }
    }
  }

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & results) const override
  {
    const Spectra spectra(evaluator, this->Name(), evaluator.MainQueue().Capabilities().RealType());
    ImageInfo grid = m_Output;
    for (std::int64_t & length : grid.Largest.Size)
    {
      length = FourierLines::SmoothLength(length, 7);
    }
    // The spectra of each image's mask, values and squares.
    std::array<std::array<NodePointer, 3>, 2> powers;
    for (const std::size_t image : { 0, 1 })
    {
      const auto [mask, values] = this->Centred(inputs, image, evaluator, spectra);
      // With the moving image's last pixel first, the first shift is that at which one pixel overlaps.
      Extent centre{};
      for (unsigned int axis = 0; axis < Axes && image == 1; ++axis)
      {
        centre[axis] = this->Input(1).Largest.Size[axis] - 1;
      }
      powers[image] = { spectra.HalfOfPadded(mask, grid, centre),
                        spectra.HalfOfPadded(values, grid, centre),
                        spectra.HalfOfPadded(spectra.Pointwise({ values }, { "a * a" }), grid, centre) };
    }
    const auto sum = [&](std::size_t fixed, std::size_t moving)
    { return spectra.FromHalf(spectra.Product(powers[0][fixed], powers[1][moving], true), grid.Largest.Size[0]); };

    const char * terms = R"(
      const OUTPUT count = fmax(rint(a[0]), (OUTPUT)0), share = count > 0 ? 1 / count : 0;
      out[0] = d[0] - b[0] * c[0] * share;
      out[1] = sqrt(fmax(e[0] - b[0] * b[0] * share, (OUTPUT)0)) * sqrt(fmax(f[0] - c[0] * c[0] * share, (OUTPUT)0));
      out[2] = count;)";
    const Spectra::Stored parts = spectra.Store(
      spectra.Pointwise({ sum(0, 0), sum(1, 0), sum(0, 1), sum(1, 1), sum(2, 0), sum(0, 2) }, { "", {}, terms }, 3));
    evaluator.Materialize(parts.Image);
    const auto highest = [&](int component)
    {
      Reducer pixels(evaluator,
                     spectra.Pointwise({ parts.Image }, { "", {}, Text("out[0] = a[", component, "];") }, 1));
      return Summary::Extremes(pixels).Maximum().As<double>();
    };
    const double overlap = highest(2);
    results.Set("MaximumNumberOfOverlappingPixels", static_cast<std::uint64_t>(overlap));
    const double required =
      std::max({ 1.0,
                 std::floor(m_Call.Parameters.Real("RequiredFractionOfOverlappingPixels") * overlap),
                 std::min(m_Call.Parameters.Real("RequiredNumberOfOverlappingPixels"), overlap) });
    // A smaller denominator is rounding. ITK computes in the output's type.
    const bool isSingle =
      (m_Call.FollowsItk ? std::min(m_Output.Pixel.Type, spectra.Type()) : spectra.Type()) == ScalarType::Float;
    const double least = 1000 * (isSingle ? 0x1p-23 : 0x1p-52) * std::exp2(std::floor(std::log2(highest(1))));

    const char * quotient =
      "out[0] = a[1] > 0 && a[1] >= least && a[2] >= required ? clamp(a[0] / a[1], (INPUT)-1, (INPUT)1) : 0;";
    const NodePointer padded = ApplyFormula(this->Name(),
                                            { parts.Image },
                                            m_Output.Pixel.Type,
                                            { "", { { "least", least }, { "required", required } }, quotient },
                                            1);
    const Call crop(this->Name(), { padded->Info() }, m_Output.Pixel.Type);
    Rearrangement plan(crop);
    plan.Output = m_Output;
    return Node::Defer(MakeGatherAxes(crop, plan), { padded });
  }

private:
  static constexpr const char * MaskNames[] = { "FixedImageMask", "MovingImageMask" };

  /** An image's mask as 0 and 1, and its masked values less their mean, which would cost the sums their digits. */
  std::pair<NodePointer, NodePointer> Centred(const Nodes & inputs,
                                              std::size_t image,
                                              Evaluator & evaluator,
                                              const Spectra & spectra) const
  {
    NodePointer mask = spectra.Pointwise({ inputs[image] }, { "1" });
    if (const auto given = m_Call.Find(MaskNames[image]))
    {
      const Call call(this->Name(), { inputs[*given]->Info() }, inputs[*given]->Info().Pixel.Type);
      Rearrangement plan(call);
      plan.Output.Largest = this->Input(image).Largest;
      for (AxisMap & map : plan.Maps)
      {
        map.Offset = call.Inputs[0].Largest.OffsetIn(plan.Output.Largest)[map.Axis];
      }
      mask = spectra.Pointwise({ Node::Defer(MakeGatherAxes(call, plan), { inputs[*given] }) }, { "a > 0" });
    }
    const auto less = [&](double mean) {
      return spectra.Pointwise({ inputs[image], mask }, { "b > 0 ? a - mean : 0", { { "mean", mean } } });
    };
    const auto total = [&](const NodePointer & node)
    {
      Reducer pixels(evaluator, node);
      pixels.Share = 0.02;
      return Summary::Moments(pixels).Sum();
    };
    const double mean = total(less(0)) / std::max(total(mask), 1.0);
    if (std::isnan(mean))
    {
      this->Reject("an image has a pixel that is NaN or infinite. Mask it or replace it.");
    }
    return { mask, less(mean) };
  }

  Call m_Call;
};
} // namespace

void DescribeCorrelationOperations(Catalogue & catalogue)
{
  const auto add = [&](const char * name, const char * summary, std::vector<Parameter> parameters) -> Description &
  {
    parameters.insert(
      parameters.begin(),
      Parameter(
        "MovingImage", Parameter::Image, "", "The image that is shifted over the input. It may have another size.")
        .Required());
    parameters.push_back(
      Parameter("RequiredNumberOfOverlappingPixels", Parameter::Integer, "0", "A shift at which fewer overlap gives 0.")
        .Within(0, 1e15));
    parameters.push_back(
      Parameter("RequiredFractionOfOverlappingPixels",
                Parameter::Real,
                "0.3",
                "The same, as a share of the greatest overlap. A few pixels correlate well by chance.")
        .Within(0, 1)
        .InItk("0")
        .InSimpleItk("0"));
    Description & filter =
      catalogue.Add("Frequency", name, summary, std::move(parameters), MakeOperation<NormalizedCorrelation>);
    filter.Accuracy = { AccuracyClass::Rounded, "1e-5 where over a few pixels overlap", 1e-5 };
    filter.NeedsWholeImage = true;
    filter.NeedsSameGrid = false;
    return filter.GivesReals();
  };
  add("FFTNormalizedCorrelation",
      "Finds a template or a shift, by the correlation coefficient of two images at each shift. A pixel lies where the "
      "middle of the moving image does.",
      {})
    .Example("MovingImage=@other RequiredFractionOfOverlappingPixels=0.25");
  add("MaskedFFTNormalizedCorrelation",
      "Gives the FFTNormalizedCorrelation of the pixels inside two masks.",
      { { "FixedImageMask", Parameter::Image, "", "The input's pixels count where this is above 0." },
        { "MovingImageMask", Parameter::Image, "", "The same for the moving image." } })
    .Example("MovingImage=@other FixedImageMask=@mask MovingImageMask=@mask RequiredFractionOfOverlappingPixels=0.25");
}
} // namespace itk::ocl::detail
