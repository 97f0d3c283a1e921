// Each of these filters pads the image as ITK does, takes it for periodic, and crops the result.

#include "itkConfigure.h"
#include "itkOpenCLDeconvolutionObserver.h"
#include "itkOpenCLGatherAxes.h"
#include "itkOpenCLSpectra.h"
#include "itkOpenCLSummary.h"
#include "itkOpenCLText.h"
#include "itkOpenCLWindowParameters.h"

#include <numeric>

namespace itk::ocl::detail
{
namespace
{
/** ITK 5.2 pads by the kernel's size. Later versions and SimpleITK pad by its radius on each side. */
constexpr bool ItkPadsBySize = ITK_VERSION_MAJOR == 5 && ITK_VERSION_MINOR == 2;

class Deconvolution : public WholeImageOperation
{
public:
  explicit Deconvolution(const Call & call)
    : WholeImageOperation(call)
    , m_Call(call)
  {
    m_Output.Largest = ConvolvedRegion(call, call.Inputs.at(1).Largest.Size);
  }

  void Verify() const override { VerifyKernel(*this); }

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & /*results*/) const override
  {
    const Spectra spectra(
      evaluator, this->Name(), std::min(this->Precision(), evaluator.MainQueue().Capabilities().RealType()));
    Problem problem{ evaluator, spectra, inputs[0], {}, {}, 0 };
    if (!m_Call.FollowsItk)
    {
      Reducer pixels(evaluator, inputs[0]);
      pixels.Share = 0.02;
      const Summary summary = Summary::Moments(pixels);
      if (std::isnan(summary.Sum()))
      {
        this->Reject(
          "the input has a pixel that is NaN or infinite, which would spread over the whole image. Replace it first.");
      }
      problem.Blurred = pixels.Image();
      problem.Highest = summary.Maximum().As<double>();
    }
    problem.Blurred = this->Padded(problem.Blurred, evaluator, spectra.Type());

    const ImageInfo & kernel = this->Input(1);
    problem.Weights = KernelWeights(*this, inputs[1], evaluator, m_Call.Parameters.Flag("Normalize"));
    const HostImage weights = HostImage::Allocate(evaluator.MainQueue(), { spectra.Type() }, kernel.Largest);
    WithType(spectra.Type(),
             [&](auto zero)
             {
               using T = decltype(zero);
               std::transform(problem.Weights.begin(),
                              problem.Weights.end(),
                              static_cast<T *>(weights.Data.get()),
                              [](double weight) { return static_cast<T>(weight); });
             });
    ImageInfo typed = kernel;
    typed.Pixel = weights.Pixel;
    problem.Transfer =
      spectra.HalfOfPadded(Node::Own(typed, weights), problem.Blurred->Info(), KernelRadius(kernel.Largest.Size));

    const Spectra::Stored restored = this->Restore(problem);
    evaluator.Materialize(restored.Image);
    const Call crop(this->Name(), { restored.Image->Info() }, m_Output.Pixel.Type);
    Rearrangement plan(crop);
    plan.Output = m_Output;
    return Node::Defer(MakeGatherAxes(crop, plan), { restored.Image });
  }

protected:
  struct Problem
  {
    NodePointer FromHalf(const NodePointer & spectrum) const
    {
      return Fourier.FromHalf(spectrum, Blurred->Info().Largest.Size[0]);
    }

    Evaluator & Work;
    const Spectra & Fourier;
    /** The padded input, and the kernel's spectrum on its grid. */
    NodePointer Blurred;
    NodePointer Transfer;
    std::vector<double> Weights;
    /** The input's greatest value, unless the call follows ITK. */
    double Highest;
  };

  virtual Spectra::Stored Restore(const Problem & problem) const = 0;

  /** A division by a small part of the kernel's spectrum would magnify the rounding of floats beyond the bound. */
  virtual ScalarType Precision() const { return ScalarType::Double; }

  /** Tells the class's observer of an iteration. The estimate is computed only if it is asked for. */
  bool Stops(const Problem & problem, std::int64_t iteration, const std::function<NodePointer()> & estimate) const
  {
    const Box & region = problem.Blurred->Info().Largest;
    const auto copy = [&](void * memory, ScalarType type)
    {
      const HostImage target{ std::shared_ptr<void>(std::shared_ptr<void>(), memory), { type }, region };
      Evaluator(&problem.Work.Context()).ToHost(ApplyFormula(this->Name(), { estimate() }, type, { "a" }), target);
    };
    return m_Call.Parameters.Has(DeconvolutionObserverName) &&
           m_Call.Parameters.Object<DeconvolutionObserver>(DeconvolutionObserverName)(iteration, region, copy);
  }

  Call m_Call;

private:
  NodePointer Padded(NodePointer image, Evaluator & evaluator, ScalarType type) const
  {
    const Extent & kernel = this->Input(1).Largest.Size;
    const std::int64_t prime = m_Call.Parameters.Integer("SizeGreatestPrimeFactor");
    const bool padsBySize = m_Call.FollowsItk && ItkPadsBySize && !m_Call.Parameters.Has("PadsAsSimpleItk");
    Box inner = this->Input().Largest.Padded(padsBySize ? Extent{} : KernelRadius(kernel));
    Box outer = inner;
    for (unsigned int axis = 0; axis < m_Output.Dimension; ++axis)
    {
      const std::int64_t least = inner.Size[axis] + (padsBySize ? kernel[axis] : 0);
      outer.Size[axis] =
        prime > 1 ? FourierLines::SmoothLength(least, prime) : least + (padsBySize ? 0 : prime * (least % 2));
      outer.Index[axis] -= (outer.Size[axis] - inner.Size[axis]) / 2;
    }
    // Only a periodic border shows that ITK pads twice.
    const bool padsTwice = !padsBySize && m_Call.Parameters.String("BoundaryCondition") == "Periodic";
    for (const Box & box : padsTwice ? std::vector{ inner, outer } : std::vector{ outer })
    {
      const Call call(this->Name(), { image->Info() }, type, m_Call.Parameters);
      Rearrangement plan(call);
      plan.SetBorder(call);
      plan.Output.Largest = box;
      Settings none;
      image = MakeGatherAxes(call, plan)->Apply({ image }, evaluator, none);
    }
    return image;
  }
};

/** The method of Richardson (1972) and Lucy (1974). */
class RichardsonLucy : public Deconvolution
{
public:
  using Deconvolution::Deconvolution;

private:
  ScalarType Precision() const override
  {
    const Settings & given = m_Call.Parameters;
    return given.Has("InternalZero") ? given.Number("InternalZero").Type()
                                     : std::max(m_Output.Pixel.Type, ScalarType::Float);
  }

  Spectra::Stored Restore(const Problem & problem) const override
  {
    const Spectra & spectra = problem.Fourier;
    double gain = 0;
    for (const double weight : problem.Weights)
    {
      gain += weight;
      if (weight < 0 && !m_Call.FollowsItk)
      {
        this->Reject("KernelImage has a negative value, but the method needs a point-spread function. Clamp it at 0.");
      }
    }
    // ITK gives up where the blurred estimate is under 1e-5, whatever the image's scale. The floor in its place is as
    // high as the transform's rounding.
    const double floor =
      std::max(problem.Highest * gain * (spectra.Type() == ScalarType::Float ? 0x1p-22 : 0x1p-50), 1e-37);
    const Formula ratio = m_Call.FollowsItk
                            ? Formula{ "b < least ? 0 : a / b", { { "least", Scalar(1e-5).CastTo(spectra.Type()) } } }
                            : Formula{ "a / fmax(b, least)", { { "least", Scalar(floor).CastTo(spectra.Type()) } } };
    const Formula update{ m_Call.FollowsItk ? "a * b" : "a * fmax(b, (OUTPUT)0)" };

    const Spectra::Stored transfer = spectra.Store(problem.Transfer);
    const Spectra::Stored blurred = spectra.Store(
      m_Call.FollowsItk ? problem.Blurred : spectra.Pointwise({ problem.Blurred }, { "fmax(a, (OUTPUT)0)" }));
    const auto convolved = [&](const NodePointer & image, bool mirrors)
    { return problem.FromHalf(spectra.Product(spectra.Half(image), transfer.Image, mirrors)); };

    Spectra::Stored estimate = blurred;
    const std::int64_t iterations = m_Call.Parameters.Integer("NumberOfIterations");
    for (std::int64_t i = 0; i < iterations && !this->Stops(problem, i, [&] { return estimate.Image; }); ++i)
    {
      const NodePointer correction =
        convolved(spectra.Pointwise({ blurred.Image, convolved(estimate.Image, false) }, ratio), true);
      estimate = spectra.Store(spectra.Pointwise({ estimate.Image, correction }, update));
      problem.Work.Advance(1 / static_cast<double>(iterations - i + 1));
    }
    return estimate;
  }
};

/** The iteration of Landweber (1951). It treats each frequency alone, so any number of steps takes one transform each
 * way: they are powers of one linear map, found by squaring. */
class Landweber : public Deconvolution
{
public:
  using Deconvolution::Deconvolution;

private:
  Spectra::Stored Restore(const Problem & problem) const override
  {
    const double alpha = m_Call.Parameters.Real("Alpha");
    const double gain = std::accumulate(problem.Weights.begin(), problem.Weights.end(), 0.0);
    if (!m_Call.FollowsItk && alpha * gain * gain > 2)
    {
      this->Reject(
        Text("Alpha=", alpha, " would diverge. With this kernel it must be at most ", 2 / (gain * gain), "."));
    }
    const auto after = [&](std::int64_t steps)
    {
      const char * statements = R"(
        OUTPUT factor = 1 - (OUTPUT)alpha * (b[0] * b[0] + b[1] * b[1]), share = alpha, re = 1, im = 0;
        for (uint left = steps; left != 0; left /= 2)
        {
          re = left % 2 != 0 ? factor * re + share * b[0] : re;
          im = left % 2 != 0 ? factor * im - share * b[1] : im;
          share += factor * share;
          factor *= factor;
        }
        out[0] = a[0] * re - a[1] * im;
        out[1] = a[0] * im + a[1] * re;)";
      const Formula formula =
        ComplexFormula(statements, { { "alpha", alpha }, { "steps", static_cast<std::uint32_t>(steps) } });
      return problem.FromHalf(
        problem.Fourier.Pointwise({ problem.Fourier.Half(problem.Blurred), problem.Transfer }, formula));
    };
    const std::int64_t iterations = m_Call.Parameters.Integer("NumberOfIterations");
    std::int64_t steps = m_Call.Parameters.Has(DeconvolutionObserverName) ? 0 : iterations;
    while (steps < iterations && !this->Stops(problem, steps, [&] { return after(steps); }))
    {
      ++steps;
    }
    return problem.Fourier.Store(after(steps));
  }
};

/** Divides by the kernel's power plus a penalty, which is an expression in `strength` and the image's `power`. */
class RegularisedInverse : public Deconvolution
{
public:
  RegularisedInverse(const Call & call, const std::string & parameter, const char * penalty)
    : Deconvolution(call)
    , m_Formula(ComplexFormula(
        Text("const OUTPUT power = a[0] * a[0] + a[1] * a[1], divisor = b[0] * b[0] + b[1] * b[1] + ", penalty, R"(;
        const bool isKept = fabs(divisor) >= threshold;
        out[0] = isKept ? (a[0] * b[0] + a[1] * b[1]) / divisor : 0;
        out[1] = isKept ? (a[1] * b[0] - a[0] * b[1]) / divisor : 0;)"),
        { { "strength", call.Parameters.Number(parameter) },
          { "threshold", call.Parameters.Number("KernelZeroMagnitudeThreshold") } }))
  {
  }

private:
  Spectra::Stored Restore(const Problem & problem) const override
  {
    const Spectra & spectra = problem.Fourier;
    return spectra.Store(
      problem.FromHalf(spectra.Pointwise({ spectra.Half(problem.Blurred), problem.Transfer }, m_Formula)));
  }

  Formula m_Formula;
};
} // namespace

void DescribeDeconvolutionOperations(Catalogue & catalogue)
{
  const auto add =
    [&](const char * name, const char * summary, std::vector<Parameter> own, Description::Factory make) -> Description &
  {
    std::vector<Parameter> parameters = KernelParameters();
    parameters[1] =
      Parameter("Normalize", Parameter::Flag, "true", parameters[1].Help).InItk("false").InSimpleItk("false");
    parameters.insert(parameters.begin() + 1, own.begin(), own.end());
    parameters.push_back(GreatestPrimeParameter());
    Description & filter = catalogue.Add("Frequency", name, summary, std::move(parameters), std::move(make));
    filter.Accuracy = RealArithmetic;
    filter.NeedsWholeImage = true;
    filter.NeedsSameGrid = false;
    return filter.GivesReals().Hiding(Text("InternalZero PadsAsSimpleItk ", DeconvolutionObserverName));
  };
  const Parameter iterations =
    Parameter("NumberOfIterations", Parameter::Integer, "10", "More sharpen the image, and its noise.")
      .Within(0, std::numeric_limits<std::uint32_t>::max())
      .InItk("1")
      .InSimpleItk("1");
  const Parameter threshold =
    Parameter(
      "KernelZeroMagnitudeThreshold", Parameter::Real, "0.0001", "Frequencies whose divisor is under this are dropped.")
      .Within(0, 1e100);

  add("RichardsonLucyDeconvolution",
      "Undoes the blur of a point-spread function in an image of counts. Outside C++, values under 0 count as 0.",
      { iterations },
      MakeOperation<RichardsonLucy>)
    .Example("KernelImage=@kernel NumberOfIterations=3 Normalize=true")
    .InSimpleItkOrder("NumberOfIterations Normalize BoundaryCondition OutputRegionMode")
    .Accuracy = { AccuracyClass::Rounded, "1e-4 of the largest value", 1e-4 };
  add("LandweberDeconvolution",
      "Undoes a blur by steps down the squared error. Its time does not depend on their number.",
      { Parameter("Alpha", Parameter::Real, "0.1", "The size of a step: under 2 for a normalised kernel.")
          .Within(0, 1e100),
        iterations },
      MakeOperation<Landweber>)
    .Example("KernelImage=@kernel Alpha=0.7 NumberOfIterations=5 Normalize=true")
    .InSimpleItkOrder("Alpha NumberOfIterations Normalize BoundaryCondition OutputRegionMode");
  add("TikhonovDeconvolution",
      "Undoes a blur by dividing by the kernel's spectrum, with a constant added to its power.",
      { Parameter("RegularizationConstant", Parameter::Real, "0", "A larger one gives a smoother image.")
          .Within(0, 1e100),
        threshold },
      [](const Call & call)
      { return std::make_shared<RegularisedInverse>(call, "RegularizationConstant", "strength"); })
    .Example("KernelImage=@kernel RegularizationConstant=0.05 Normalize=true")
    .InSimpleItkOrder("RegularizationConstant Normalize BoundaryCondition OutputRegionMode");
  add("WienerDeconvolution",
      "Undoes a blur by dividing by the kernel's spectrum, less so where there is more noise than image.",
      { Parameter("NoiseVariance",
                  Parameter::Real,
                  "0",
                  "The noise's power at each frequency: its variance times the number of pixels.")
          .Within(0, 1e100),
        threshold },
      [](const Call & call)
      {
        return std::make_shared<RegularisedInverse>(
          call, "NoiseVariance", "(strength > 0 ? strength / (power - strength) : 0)");
      })
    .Example("KernelImage=@kernel NoiseVariance=100 Normalize=true")
    .InSimpleItkOrder("NoiseVariance Normalize BoundaryCondition OutputRegionMode");
}
} // namespace itk::ocl::detail
