#include "itkMath.h"
#include "itkOpenCLBiasConvergence.h"
#include "itkOpenCLBiasSpline.h"
#include "itkOpenCLCatalogue.h"
#include "itkOpenCLEvaluator.h"
#include "itkOpenCLText.h"

#include <complex>

namespace itk::ocl::detail
{
namespace
{
constexpr double MostBiasNodes = 1 << 22;
constexpr std::int64_t MostBiasBins = 4000;

using LevelSpectrum = std::vector<std::complex<double>>;

/** Cooley and Tukey's transform of a length that is a power of 2, not scaled. ITK 5 and 6 have none in common. */
void TransformLevels(LevelSpectrum & values, double sign)
{
  const std::size_t length = values.size();
  LevelSpectrum next(length);
  // Each pass merges pairs of transforms of `done` values, whose entries lie `2 * rest` apart.
  for (std::size_t done = 1, rest = length / 2; rest > 0; done *= 2, rest /= 2)
  {
    for (std::size_t k = 0; k < done; ++k)
    {
      const std::complex<double> turn = std::polar(1.0, sign * Math::pi * k / done);
      for (std::size_t i = 0; i < rest; ++i)
      {
        const std::complex<double> even = values[2 * k * rest + i];
        const std::complex<double> odd = turn * values[(2 * k + 1) * rest + i];
        next[k * rest + i] = even + odd;
        next[(k + done) * rest + i] = even - odd;
      }
    }
    values.swap(next);
  }
}

/** For each bin, the true level that a pixel in it has on average, in bins. The true histogram is the given one, less a
 * Gaussian blur of this width at half height (Sled, Zijdenbos and Evans, 1998). */
std::vector<double> ExpectedLevels(const std::vector<double> & histogram, double width, double noise)
{
  const auto bins = static_cast<int>(histogram.size());
  const int length = 2 << static_cast<int>(std::ceil(std::log2(bins)));
  const int first = (length - bins) / 2;
  LevelSpectrum blur(length);
  LevelSpectrum counts(length);
  for (int i = 0; i < length; ++i)
  {
    const double distance = std::min(i, length - i) / width;
    blur[i] = 2 * std::sqrt(Math::ln2 / Math::pi) / width * std::exp2(-4 * distance * distance);
  }
  std::copy(histogram.begin(), histogram.end(), counts.begin() + first);
  TransformLevels(blur, 1);
  const auto filter = [&](const auto & gain)
  {
    TransformLevels(counts, 1);
    for (int i = 0; i < length; ++i)
    {
      counts[i] *= gain(blur[i].real());
    }
    TransformLevels(counts, -1);
  };
  filter([&](double passed) { return passed / (passed * passed + noise); });
  // The blur is real, so one transform carries the counts and, as imaginary parts, their moments.
  for (int i = 0; i < length; ++i)
  {
    counts[i] = std::max(counts[i].real(), 0.0) * std::complex<double>(1, i - first);
  }
  filter([](double passed) { return passed; });
  std::vector<double> levels(bins);
  for (int bin = 0; bin < bins; ++bin)
  {
    const std::complex<double> sums = counts[first + bin];
    levels[bin] = sums.real() > 0 ? sums.imag() / sums.real() : bin;
  }
  return levels;
}

/** Gives the logarithm of the field, from the image's logarithm and perhaps a confidence. */
class EstimateBias : public Operation
{
public:
  EstimateBias(const Nodes & inputs, const Call & call)
    : Operation(Call(call.Name, InfosOf(inputs), ScalarType::Float))
    , m_Given(call.Parameters)
    , m_Bins(static_cast<cl_int>(m_Given.Integer("NumberOfHistogramBins")))
  {
  }

  Box InputBox(std::size_t /*input*/, const Box & /*output*/) const override { return m_Output.Largest; }

  BufferSizes Temporaries(const Box & output, const Capabilities & /*caps*/) const override
  {
    const std::uint64_t image = m_Output.Pixel.Bytes(output);
    return { image, image / 2, std::min<std::uint64_t>(image / 4, 1 << 21), 1 << 15 };
  }

  BiasProgress Run(const Queue & queue,
                   const DeviceImages & inputs,
                   const DeviceImage & bias,
                   Evaluator & evaluator) const
  {
    const auto order = static_cast<unsigned int>(m_Given.Integer("SplineOrder"));
    const Settings::Numbers & limits = m_Given.List("MaximumNumberOfIterations");
    const auto observer = m_Given.Has(BiasProgress::ObserverName)
                            ? m_Given.Object<BiasProgress::Observer>(BiasProgress::ObserverName)
                            : [](const BiasProgress &) {};
    const DeviceImage residuals(queue, bias.Pixel, bias.Region);
    BiasProgress state;
    state.Nodes = m_Given.PerAxis("NumberOfControlPoints", 1);
    state.Coefficients.resize(Product(state.Nodes, 0, Axes));
    queue.Fill(bias, 0.0F);
    for (; state.Level < limits.size(); ++state.Level)
    {
      for (unsigned int axis = 0; axis < m_Output.Dimension && state.Level > 0; ++axis)
      {
        BiasSpline::Refine(state, order, axis);
      }
      const BiasSpline spline(queue, m_Output, order, state.Nodes);
      BiasSpline::Totals totals = spline.Renew(state.Coefficients, inputs[0], bias, residuals);
      this->FindResiduals(queue, inputs, bias, totals, {}, residuals);
      const std::vector<float> weights = spline.Gather(residuals, false);
      state.Convergence = std::numeric_limits<float>::max();
      const auto most = limits[state.Level].As<unsigned int>();
      // An image with no two levels shows no field.
      for (state.Iterations = 1; state.Iterations <= most && state.Convergence > m_Given.Real("ConvergenceThreshold") &&
                                 totals.Highest - totals.Lowest > 1e-5;
           ++state.Iterations)
      {
        double count = 0;
        this->FindResiduals(
          queue, inputs, bias, totals, this->Sharpened(queue, inputs[0], bias, totals, count), residuals);
        const std::vector<float> pulls = spline.Gather(residuals, true);
        for (std::size_t node = 0; node < pulls.size(); ++node)
        {
          // ITK leaves a node alone whose weight is all but 0.
          state.Coefficients[node] +=
            weights[node] > 0.1 * std::numeric_limits<float>::epsilon() ? pulls[node] / weights[node] : 0;
        }
        totals = spline.Renew(state.Coefficients, inputs[0], bias, residuals);
        const double mean = totals.Changes / count;
        state.Convergence =
          std::sqrt(std::max(totals.SquaredChanges - count * mean * mean, 0.0) / (count - 1)) / (1 + mean);
        // Only a variation that is near the threshold can be taken for another by rounding, unless the count saturates.
        if (const double threshold = m_Given.Real("ConvergenceThreshold");
            threshold > 0 && (state.Convergence < 1.5 * threshold || count > 0x1p23))
        {
          state.Convergence = VariationAsInItk(queue, residuals, count, threshold);
        }
        observer(state);
        evaluator.Advance(1 / (most * static_cast<double>(limits.size() - state.Level) - state.Iterations + 1));
      }
    }
    state.IsFinished = true;
    observer(state);
    return state;
  }

private:
  float PerBin(const BiasSpline::Totals & range) const
  {
    return range.Highest > range.Lowest ? static_cast<float>((m_Bins - 1) / (range.Highest - range.Lowest)) : 0;
  }

  void FindResiduals(const Queue & queue,
                     const DeviceImages & inputs,
                     const DeviceImage & bias,
                     const BiasSpline::Totals & range,
                     const OpenCLBuffer & expected,
                     const DeviceImage & residuals) const
  {
    queue.Kernel({ "BiasField" }, "findResiduals")(bias.Scalars(),
                                                   bias.Scalars(),
                                                   inputs[0],
                                                   bias,
                                                   inputs.size() > 1 ? inputs[1] : DeviceImage(),
                                                   static_cast<float>(range.Lowest),
                                                   this->PerBin(range),
                                                   m_Bins,
                                                   expected,
                                                   residuals);
  }

  /** The table of expected levels. It also counts the pixels. */
  OpenCLBuffer Sharpened(const Queue & queue,
                         const DeviceImage & logs,
                         const DeviceImage & bias,
                         const BiasSpline::Totals & range,
                         double & count) const
  {
    constexpr double shares = 1024;
    KernelSource source("BiasField");
    source.GroupSize =
      queue.Capabilities().IsCpu ? 1 : std::min<std::size_t>(256, queue.Capabilities().MaximumGroupSize);
    const auto items = static_cast<cl_int>(std::clamp(logs.Scalars() >> 13, 1, 1024) * source.GroupSize);
    const OpenCLBuffer counters = queue.Allocate(2 * sizeof(cl_uint) * m_Bins);
    queue.Fill(counters, cl_uint{ 0 });
    queue.Kernel(source, "countLevels")(items,
                                        logs.Scalars(),
                                        items,
                                        logs,
                                        bias,
                                        static_cast<float>(range.Lowest),
                                        this->PerBin(range),
                                        m_Bins,
                                        counters,
                                        OpenCLLocalMemory{ sizeof(cl_uint) * m_Bins });
    std::vector<double> histogram;
    for (const cl_uint2 & halves : queue.Read<cl_uint2>(counters, m_Bins))
    {
      count += histogram.emplace_back((halves.s[0] + 65536.0 * halves.s[1]) / shares);
    }
    std::vector<double> levels = ExpectedLevels(histogram,
                                                m_Given.Real("BiasFieldFullWidthAtHalfMaximum") * this->PerBin(range),
                                                m_Given.Real("WienerFilterNoise"));
    for (double & level : levels)
    {
      level = range.Lowest + level / this->PerBin(range);
    }
    return queue.RealTable(levels, ScalarType::Float);
  }

  Settings m_Given;
  cl_int m_Bins;
};

class BiasCorrection : public Operation
{
public:
  explicit BiasCorrection(const Call & call)
    : Operation(call)
    , m_Call(call)
  {
  }

  void Verify() const override
  {
    const Settings & given = m_Call.Parameters;
    const std::size_t levels = given.List("MaximumNumberOfIterations").size();
    double nodes = 1;
    for (unsigned int axis = 0; axis < m_Output.Dimension; ++axis)
    {
      const double cells = given.Real("NumberOfControlPoints", axis) - given.Real("SplineOrder");
      if (cells < 1)
      {
        this->Reject("NumberOfControlPoints must be more than SplineOrder.");
      }
      nodes *= cells * std::exp2(static_cast<double>(levels) - 1) + given.Real("SplineOrder");
    }
    if (nodes > MostBiasNodes)
    {
      this->Reject(Text("the last level would have ",
                        nodes,
                        " control points, but the limit is ",
                        MostBiasNodes,
                        ". Give MaximumNumberOfIterations fewer levels."));
    }
    if (given.Integer("NumberOfHistogramBins") > MostBiasBins)
    {
      throw OpenCLUnsupportedError(Text(this->Name(), " takes at most ", MostBiasBins, " bins."));
    }
  }

  bool ReadsWholeInput() const override { return true; }

  Box InputBox(std::size_t input, const Box & /*output*/) const override { return this->Input(input).Largest; }

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & results) const override
  {
    this->Verify();
    const Settings & given = m_Call.Parameters;
    const auto inFloat = [&](const Nodes & sources, const Formula & formula)
    { return ApplyFormula(this->Name(), sources, ScalarType::Float, formula); };
    // ITK takes a value that has no logarithm for its own.
    Nodes parts{ inFloat({ inputs[0] },
                         { Text("!isfinite((float)a) ? NAN : (float)a > 0 ? log((float)a) : ",
                                m_Call.FollowsItk ? "(float)a" : "NAN") }) };
    if (const auto mask = m_Call.Find("MaskImage"))
    {
      const bool hasLabel = given.Has("MaskLabel");
      const Scalar label = hasLabel ? given.Number("MaskLabel") : Scalar(0);
      const ScalarType type = this->Input(*mask).Pixel.Type;
      if (!label.FitsIn(type))
      {
        this->Reject(Text("MaskLabel=", label.ToString(), " is no value of the mask's type."));
      }
      parts[0] =
        inFloat({ parts[0], inputs[*mask] },
                { hasLabel ? "b == label ? a : NAN" : "b != label ? a : NAN", { { "label", label.CastTo(type) } } });
    }
    if (const auto confidence = m_Call.Find("ConfidenceImage"))
    {
      parts.push_back(inFloat({ inputs[*confidence] }, { "a" }));
      parts[0] = inFloat(parts, { "b > 0 ? a : NAN" });
    }
    const auto estimate = std::make_shared<EstimateBias>(parts, m_Call);
    BiasProgress end;
    const NodePointer bias =
      m_Output.Largest.IsEmpty()
        ? parts[0]
        : evaluator.ComputeWhole(estimate,
                                 parts,
                                 [&](const Queue & queue, const DeviceImages & images, const DeviceImage & output)
                                 { end = estimate->Run(queue, images, output, evaluator); });
    results.Set("CurrentConvergenceMeasurement", end.Convergence);
    const ScalarType type = m_Output.Pixel.Type;
    return ApplyFormula(this->Name(),
                        { inputs[0], bias },
                        type,
                        { given.Flag("OutputLogBiasField")    ? "b"
                          : IsReal(type) || m_Call.FollowsItk ? "a / exp(b)"
                                                              : "rint(a / exp(b))" });
  }

private:
  Call m_Call;
};
} // namespace

void DescribeBiasCorrectionOperations(Catalogue & catalogue)
{
  Description & n4 =
    catalogue
      .Add(
        "Restoration",
        "N4BiasFieldCorrection",
        "Corrects an MR's uneven brightness, dividing it by the smooth field that makes its histogram sharpest. "
        "Outside C++, pixels at or below 0 do not "
        "count towards that field.",
        { { "MaskImage",
            Parameter::Image,
            "",
            "Only pixels where it is not 0 count. Give one if the background is noisy." },
          Parameter("MaskLabel", Parameter::Real, "", "Only pixels where the mask has this value count.")
            .InSimpleItk("1"),
          { "ConfidenceImage", Parameter::Image, "", "A weight for each pixel." },
          Parameter("MaximumNumberOfIterations",
                    Parameter::Integer,
                    "50,50,50,50",
                    "For each level. A level has twice as many cells along each axis as the one before.")
            .AsList()
            .Within(0, std::numeric_limits<std::int32_t>::max())
            .InItk("50"),
          Parameter("ConvergenceThreshold",
                    Parameter::Real,
                    "0.001",
                    "A level ends when the field's change has no larger a coefficient of variation."),
          Parameter("BiasFieldFullWidthAtHalfMaximum",
                    Parameter::Real,
                    "0.15",
                    "Of the field's histogram, in natural logarithms.")
            .Within(1e-6, 1e6),
          Parameter("WienerFilterNoise", Parameter::Real, "0.01", "More sharpens the histogram less.")
            .Within(1e-12, 1e6),
          Parameter("NumberOfHistogramBins", Parameter::Integer, "200", "The device takes up to 4000.").Within(2, 1e9),
          Parameter("NumberOfControlPoints", Parameter::Integer, "4", "Of the field's spline at the first level.")
            .PerAxis()
            .Within(2, 1e6),
          Parameter("SplineOrder", Parameter::Integer, "3", "Of that spline.").Within(1, 10),
          { "OutputLogBiasField",
            Parameter::Flag,
            "false",
            "Gives the field's logarithm in place of the corrected image." } },
        MakeOperation<BiasCorrection>)
      .Example("MaximumNumberOfIterations=2")
      .Example("MaximumNumberOfIterations=2 MaskImage=@mask NumberOfControlPoints=5,4,6 SplineOrder=2 "
               "NumberOfHistogramBins=64")
      .InSimpleItkOrder("ConvergenceThreshold MaximumNumberOfIterations BiasFieldFullWidthAtHalfMaximum "
                        "WienerFilterNoise NumberOfHistogramBins NumberOfControlPoints SplineOrder MaskLabel")
      .Hiding(BiasProgress::ObserverName)
      .GivesReals();
  n4.Accuracy = {
    AccuracyClass::Rounded,
    "within 1% of the largest value, because ITK's sums in float can end a level an iteration sooner or later",
    0.01
  };
  n4.NeedsWholeImage = true;
  n4.Tiles = false;
}
} // namespace itk::ocl::detail
