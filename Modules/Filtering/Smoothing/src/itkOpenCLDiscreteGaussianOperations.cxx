#include "itkGaussianOperator.h"
#include "itkOpenCLCatalogue.h"
#include "itkOpenCLSeparableConvolution.h"
#include "itkOpenCLText.h"

#include <numeric>

namespace itk::ocl::detail
{
namespace
{
/** For variances so large that ITK's Bessel functions overflow. There the discrete Gaussian equals the sampled one to
 * within 1e-3. It is cut off by ITK's rule. */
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

std::vector<double> GaussianWeights(double variance, double maximumError, std::int64_t maximumWidth)
{
  GaussianOperator<double, 1> gaussian;
  gaussian.SetVariance(variance);
  gaussian.SetMaximumError(maximumError);
  gaussian.SetMaximumKernelWidth(static_cast<unsigned int>(maximumWidth));
  gaussian.CreateDirectional();
  std::vector<double> weights(gaussian.Begin(), gaussian.End());
  const bool isSound = std::isfinite(std::accumulate(weights.begin(), weights.end(), 0.0));
  return isSound ? weights
                 : SampledGaussian(
                     variance, maximumError, std::min(maximumWidth, static_cast<std::int64_t>(MaximumRadius) + 1));
}

namespace
{
OperationPointer MakeDiscreteGaussian(const Call & call)
{
  const Settings & parameters = call.Parameters;
  const ImageInfo & input = call.Inputs[0];
  std::vector<SeparableConvolution::Pass> passes;
  // ITK goes from the last axis to the first, and integer outputs show the order.
  for (auto axis =
         static_cast<unsigned int>(std::min<std::int64_t>(parameters.Integer("FilterDimensionality"), input.Dimension));
       axis-- > 0;)
  {
    const double spacing = parameters.Flag("UseImageSpacing") ? input.Spacing[axis] : 1;
    const double variance = parameters.Real("Variance", axis) / (spacing * spacing);
    const double error = parameters.Real("MaximumError", axis);
    if (error <= 0 || error >= 1)
    {
      throw OpenCLArgumentError(Text(call.Name, ": MaximumError=", error, " is not valid (above 0 and below 1)."));
    }
    if (!std::isfinite(variance))
    {
      throw OpenCLArgumentError(Text(
        call.Name, ": the spacing along axis ", axis, " is ", spacing, ". Correct it, or set UseImageSpacing=false."));
    }
    passes.push_back({ axis, GaussianWeights(variance, error, parameters.Integer("MaximumKernelWidth")) });
    if (static_cast<double>(passes.back().Radius()) > MaximumRadius)
    {
      throw OpenCLArgumentError(Text(call.Name,
                                     ": Variance=",
                                     parameters.Real("Variance", axis),
                                     " needs a radius of over ",
                                     MaximumRadius,
                                     " pixels. Lower it, or MaximumKernelWidth."));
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
  Description & gaussian = catalogue.Add(
    "Smoothing",
    "DiscreteGaussian",
    "Blurs with a discrete Gaussian, one axis after another.",
    { Parameter(
        "Variance", Parameter::Real, "0", "In squared physical units, or squared pixels without UseImageSpacing.")
        .PerAxis()
        .Within(0, 1e20),
      Parameter("MaximumError", Parameter::Real, "0.01", "The share of the Gaussian that may be cut off.")
        .PerAxis()
        .Within(0, 1),
      Parameter("MaximumKernelWidth", Parameter::Integer, "32", "Limits the kernel's radius, in pixels.")
        .Within(0, largest),
      Parameter("FilterDimensionality", Parameter::Integer, "dimension", "How many axes to blur, from x on.")
        .Within(0, largest),
      { "UseImageSpacing", Parameter::Flag, "true", "Whether the variance is in physical units." } },
    MakeDiscreteGaussian);
  gaussian.Accuracy = RealArithmetic;
  gaussian.TakesComponents = true;
}
} // namespace itk::ocl::detail
