// The filters made of differences between neighbouring pixels.

#include "Benchmark.h"
#include "itkOpenCLCannyEdgeDetectionImageFilter.h"
#include "itkOpenCLDerivativeImageFilter.h"
#include "itkOpenCLGradientImageFilter.h"
#include "itkOpenCLGradientMagnitudeImageFilter.h"
#include "itkOpenCLLaplacianImageFilter.h"
#include "itkOpenCLSobelEdgeDetectionImageFilter.h"
#include "itkOpenCLZeroCrossingImageFilter.h"

namespace test
{
namespace
{
using Floats = itk::Image<float, 3>;
using Bytes = itk::Image<unsigned char, 3>;

const bool added = []
{
  const auto defaults = [](auto &) {};
  const std::string slope = "lambda a, axis, *_: ndi.correlate1d(a, cp.array([-0.5, 0, 0.5]), axis, mode='nearest')";
  AddRow<itk::OpenCLDerivativeImageFilter<Floats, Floats>>(
    "Derivative along x, float", Input::Volume, "(" + slope + ")(a, 2)", defaults);
  AddRow<itk::OpenCLGradientImageFilter<Floats>>(
    "Gradient, float", Input::Volume, "cp.stack([(" + slope + ")(a, axis) for axis in (2, 1, 0)], -1)", defaults);
  AddRow<itk::OpenCLGradientMagnitudeImageFilter<Floats, Floats>>("Gradient magnitude, float",
                                                                  Input::Volume,
                                                                  "cp.sqrt(sum((" + slope +
                                                                    ")(a, axis) ** 2 for axis in range(3)))",
                                                                  defaults);
  AddRow<itk::OpenCLLaplacianImageFilter<Floats, Floats>>(
    "Laplacian, float", Input::Volume, "ndi.laplace(a, mode='nearest')", defaults);
  AddRow<itk::OpenCLSobelEdgeDetectionImageFilter<Floats, Floats>>("Sobel, float", Input::Volume, "", defaults);
  AddRow<itk::OpenCLZeroCrossingImageFilter<Floats, Bytes>>("Zero crossing, float", Input::Volume, "", defaults);
  AddRow<itk::OpenCLCannyEdgeDetectionImageFilter<Floats, Floats>>("Canny variance 2, float",
                                                                   Input::Volume,
                                                                   "",
                                                                   [](auto & filter)
                                                                   {
                                                                     filter.SetVariance(2);
                                                                     filter.SetLowerThreshold(60);
                                                                     filter.SetUpperThreshold(120);
                                                                   });
  return true;
}();
} // namespace
} // namespace test
