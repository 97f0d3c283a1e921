#include "Parity.h"
#include "itkOpenCLSobelEdgeDetectionImageFilter.h"

namespace test
{
namespace
{
template <typename TPixel, unsigned int VDimension>
using Sobel = itk::OpenCLSobelEdgeDetectionImageFilter<itk::Image<TPixel, VDimension>, itk::Image<TPixel, VDimension>>;

TEST(SobelEdgeDetection, EqualsITK)
{
  ExpectParity<Sobel<float, 3>>();
}

TEST(SobelEdgeDetection, IsAccurateAtALargeOffset)
{
  ExpectParity<Sobel<double, 2>>([](auto &) {}, Values(1e6, 1e6 + 10));
  ExpectParity<Sobel<float, 3>>([](auto &) {}, Values(1e6, 1e6 + 10));
}
} // namespace
} // namespace test
