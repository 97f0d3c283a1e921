#include "itkGaussianOperator.h"
#include "itkOpenCLCatalogue.h"
#include "itkOpenCLSeparableConvolution.h"
#include "itkOpenCLText.h"

namespace itk::ocl::detail
{
namespace
{
/** In square pixels. ITK's Bessel functions lose their accuracy above the first, which shows in a kernel that is wider
 * than ITK's default, and overflow above the second. */
constexpr double InaccurateVariance = 128;
constexpr double OverflowingVariance = 709;
constexpr std::int64_t ItksWidth = 32;

std::int64_t WidthOf(const Settings & parameters)
{
  const auto most = static_cast<std::int64_t>(MaximumRadius) + 1;
  return parameters.Has("MaximumKernelWidth") ? std::min(parameters.Integer("MaximumKernelWidth"), most) : most;
}

/** At such variances the discrete Gaussian equals the sampled one to within 1e-3. It is cut off by ITK's rule. */
std::vector<double> SampledGaussian(double variance, double maximumError, std::int64_t maximumRadius)
{
  const auto at = [&](std::int64_t offset)
  { return std::exp(-static_cast<double>(offset * offset) / (2 * variance)) / std::sqrt(2 * Math::pi * variance); };
  std::int64_t radius = 1;
  double sum = at(0) + 2 * at(1);
  while (sum < 1 - maximumError && radius < maximumRadius && at(radius) > 0)
  {
    sum += 2 * at(++radius);
  }
  std::vector<double> weights;
  for (std::int64_t offset = -radius; offset <= radius; ++offset)
  {
    weights.push_back(at(offset) / sum);
  }
  return weights;
}
} // namespace

bool IsBeyondItksGaussian(double variance, const Settings & parameters)
{
  return variance > (WidthOf(parameters) > ItksWidth ? InaccurateVariance : OverflowingVariance);
}

std::vector<double> GaussianWeights(double variance, double maximumError, const Settings & parameters)
{
  if (IsBeyondItksGaussian(variance, parameters))
  {
    return SampledGaussian(variance, maximumError, WidthOf(parameters));
  }
  GaussianOperator<double, 1> gaussian;
  gaussian.SetVariance(variance);
  gaussian.SetMaximumError(maximumError);
  gaussian.SetMaximumKernelWidth(static_cast<unsigned int>(WidthOf(parameters)));
  gaussian.CreateDirectional();
  return { gaussian.Begin(), gaussian.End() };
}

namespace
{
unsigned int AxesToBlur(const Call & call)
{
  return static_cast<unsigned int>(
    std::min<std::int64_t>(call.Parameters.Integer("FilterDimensionality"), call.Inputs[0].Dimension));
}

double VarianceInPixels(const Call & call, unsigned int axis)
{
  const double spacing = call.Parameters.Flag("UseImageSpacing") ? call.Inputs[0].Spacing[axis] : 1;
  return call.Parameters.Real("Variance", axis) / (spacing * spacing);
}

bool CorrectsItksGaussian(const Call & call)
{
  bool corrects = false;
  for (unsigned int axis = 0; axis < AxesToBlur(call); ++axis)
  {
    corrects = corrects || IsBeyondItksGaussian(VarianceInPixels(call, axis), call.Parameters);
  }
  return corrects;
}

OperationPointer MakeDiscreteGaussian(const Call & call)
{
  const Settings & parameters = call.Parameters;
  const ImageInfo & input = call.Inputs[0];
  std::vector<SeparableConvolution::Pass> passes;
  // ITK goes from the last axis to the first, and integer outputs show the order.
  for (unsigned int axis = AxesToBlur(call); axis-- > 0;)
  {
    const double variance = VarianceInPixels(call, axis);
    const double error = parameters.Real("MaximumError", axis);
    if (error <= 0 || error >= 1)
    {
      throw OpenCLArgumentError(Text(call.Name, ": MaximumError=", error, " is not valid (above 0 and below 1)."));
    }
    if (!std::isfinite(variance))
    {
      throw OpenCLArgumentError(Text(call.Name,
                                     ": the spacing along axis ",
                                     axis,
                                     " is ",
                                     input.Spacing[axis],
                                     ". Correct it, or set UseImageSpacing=false."));
    }
    passes.push_back({ axis, GaussianWeights(variance, error, parameters) });
    for (double & weight : passes.back().Weights)
    {
      weight *= TruncationGuard(call);
    }
    if (static_cast<double>(passes.back().Radius()) > MaximumRadius)
    {
      throw OpenCLArgumentError(Text(call.Name,
                                     ": Variance=",
                                     parameters.Real("Variance", axis),
                                     " needs a radius of over ",
                                     MaximumRadius,
                                     " pixels. Lower it, or use SmoothingRecursiveGaussian."));
    }
  }
  if (passes.empty())
  {
    return std::make_shared<PointwiseOperation>(call, Formula{ "a" });
  }
  return std::make_shared<SeparableConvolution>(call, std::move(passes));
}
} // namespace

void DescribeDiscreteGaussianOperations(Catalogue & catalogue)
{
  constexpr double largest = std::numeric_limits<unsigned int>::max();
  Description & gaussian =
    catalogue
      .Add(
        "Smoothing",
        "DiscreteGaussian",
        "Blurs with a discrete Gaussian, one axis after another.",
        { Parameter(
            "Variance", Parameter::Real, "1", "In squared physical units, or squared pixels without UseImageSpacing.")
            .PerAxis()
            .Within(0, 1e20)
            .InItk("0"),
          Parameter("MaximumError", Parameter::Real, "0.01", "The share of the Gaussian that may be cut off.")
            .PerAxis()
            .Within(0, 1),
          Parameter("MaximumKernelWidth", Parameter::Integer, "", "Limits the kernel's radius, in pixels.")
            .Within(0, largest)
            .InItk("32")
            .InSimpleItk("32"),
          Parameter("FilterDimensionality", Parameter::Integer, "dimension", "How many axes to blur, from x on.")
            .Within(0, largest),
          { "UseImageSpacing", Parameter::Flag, "true", "Whether the variance is in physical units." } },
        MakeDiscreteGaussian)
      .Example("Variance=4,2,3")
      .InSimpleItkOrder("Variance MaximumKernelWidth MaximumError UseImageSpacing");
  gaussian.Accuracy = RealArithmetic;
  gaussian.TakesComponents = true;
  gaussian.Corrects = CorrectsItksGaussian;
}
} // namespace itk::ocl::detail
