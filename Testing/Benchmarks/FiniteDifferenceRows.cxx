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
const bool added = []
{
  ForTableInEachType(
    [](auto images)
    {
      using I = decltype(images);
      AddRow<itk::OpenCLGradientMagnitudeImageFilter<typename I::Own, typename I::Floats>>("Gradient magnitude");
    });
  ForTable<float>(
    [](auto images)
    {
      using Image = typename decltype(images)::Own;
      const auto setup = [](auto & filter)
      {
        filter.SetVariance(2);
        filter.SetLowerThreshold(60);
        filter.SetUpperThreshold(120);
      };
      AddRow<itk::OpenCLCannyEdgeDetectionImageFilter<Image, Image>>("Canny, variance 2", Input::Volume, setup);
    });
  AddRow<itk::OpenCLDerivativeImageFilter<Floats, Floats>>("Derivative along x");
  AddRow<itk::OpenCLGradientImageFilter<Floats>>("Gradient");
  AddRow<itk::OpenCLLaplacianImageFilter<Floats, Floats>>("Laplacian");
  AddRow<itk::OpenCLSobelEdgeDetectionImageFilter<Floats, Floats>>("Sobel");
  AddRow<itk::OpenCLZeroCrossingImageFilter<Floats, Bytes>>("Zero crossing");
  return true;
}();
} // namespace
} // namespace test
