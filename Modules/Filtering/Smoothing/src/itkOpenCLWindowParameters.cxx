#include "itkOpenCLWindowParameters.h"

#include "itkCompensatedSummation.h"
#include "itkMath.h"
#include "itkOpenCLEvaluator.h"
#include "itkOpenCLText.h"

namespace itk::ocl::detail
{
std::vector<Parameter> WithBorderParameters(std::vector<Parameter> parameters)
{
  parameters.emplace_back("BoundaryCondition",
                          Parameter::Choice,
                          "ZeroFluxNeumann|Constant|Periodic",
                          "What lies outside the image: its nearest pixel, the Constant, or its opposite side.");
  parameters.emplace_back("Constant", Parameter::InputPixel, "0", "The value for BoundaryCondition=Constant.");
  return parameters;
}

std::vector<Parameter> KernelParameters()
{
  std::vector<Parameter> parameters = WithBorderParameters(
    { Parameter("KernelImage", Parameter::Image, "", "The kernel. Its spacing, origin and direction are ignored.")
        .Required(),
      { "Normalize", Parameter::Flag, "false", "Whether the kernel is divided by its sum." } });
  parameters.emplace_back("OutputRegionMode",
                          Parameter::Choice,
                          "Same|Valid",
                          "Valid keeps only the pixels for which the kernel lies inside the image.");
  return parameters;
}

Parameter GreatestPrimeParameter()
{
#if __has_include("itkPocketFFTCommon.h")
  const char * withoutFftw = "11";
#else
  const char * withoutFftw = "5";
#endif
  return Parameter("SizeGreatestPrimeFactor",
                   Parameter::Integer,
                   "5",
                   "The greatest prime factor of a padded length. 1 makes it even, and 0 leaves it.")
    .Within(0, 1e6)
    .InItk(ItkHasFftw ? "13" : withoutFftw);
}

Extent KernelRadius(Extent size)
{
  std::transform(size.begin(), size.end(), size.begin(), [](std::int64_t length) { return length / 2; });
  return size;
}

Box ConvolvedRegion(const Call & call, const Extent & size)
{
  Box box = call.Inputs[0].Largest;
  for (unsigned int axis = 0; axis < call.Inputs[0].Dimension && call.Parameters.String("OutputRegionMode") == "Valid";
       ++axis)
  {
    const bool fits = box.Size[axis] >= size[axis] / 2 * 2;
    box.Index[axis] = fits ? box.Index[axis] + (size[axis] - 1) / 2 : 0;
    box.Size[axis] = fits ? box.Size[axis] - size[axis] + 1 : 0;
  }
  return box;
}

void VerifyKernel(const Operation & operation)
{
  const ImageInfo & kernel = operation.Input(1);
  const unsigned int dimension = operation.Output().Dimension;
  if (kernel.Largest.IsEmpty() || kernel.Pixel.Components != 1 || kernel.Dimension > dimension)
  {
    operation.Reject(Text("KernelImage is ",
                          SizeText(kernel.Largest, kernel.Dimension),
                          " with ",
                          kernel.Pixel.Components,
                          " components per pixel. It must be scalar, not empty, and have at most ",
                          dimension,
                          " axes."));
  }
}

std::vector<double> KernelWeights(
  const Operation & operation, const NodePointer & kernel, Evaluator & evaluator, bool normalizes, double gain)
{
  const ImageInfo & info = kernel->Info();
  const auto held = kernel->Acquire();
  const bool isOnHost = held && held->Host && held->Host->Region == info.Largest;
  const HostImage image = isOnHost ? *held->Host : HostImage::Allocate(evaluator.MainQueue(), info.Pixel, info.Largest);
  if (!isOnHost)
  {
    evaluator.ToHost(kernel, image);
  }
  std::vector<double> weights;
  WithType(info.Pixel.Type,
           [&](auto zero)
           {
             const auto * values = static_cast<const decltype(zero) *>(image.Data.get());
             weights.assign(values, values + info.Largest.Pixels());
           });
  if (normalizes)
  {
    CompensatedSummation<double> sum;
    for (const double weight : weights)
    {
      sum += weight;
    }
    if (Math::AlmostEquals(sum.GetSum(), 0.0))
    {
      operation.Reject("KernelImage's values add up to 0, so it cannot be normalised. Set Normalize=false.");
    }
    const double divisor = sum.GetSum() / gain;
    std::transform(weights.begin(), weights.end(), weights.begin(), [&](double weight) { return weight / divisor; });
  }
  return weights;
}
} // namespace itk::ocl::detail
