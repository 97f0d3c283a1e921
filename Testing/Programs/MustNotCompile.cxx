// This compiles as it is, and must not with any one of the macros defined.

#ifdef OVERRIDDEN_CANNY
#include "itkOpenCLCannyEdgeDetectionImageFilter.h"
#include "itkOpenCLOverrides.h"
#endif
#include "itkOpenCLKernelProperties.h"
#include "itkOpenCLTypeName.h"

const char * Mistakes()
{
#if defined(ZERO_GROUP_SIZE)
  itk::OpenCLWorkGroupSize<8, 0>();
#elif defined(FOUR_GROUP_SIZES)
  itk::OpenCLWorkGroupSize<8, 4, 2, 1>();
#elif defined(UNSUPPORTED_PIXEL)
  itk::OpenCLTypeName<long double>();
#elif defined(OVERRIDDEN_CANNY)
  using Image = itk::Image<float, 2>;
  itk::ocl::detail::Override::Of<itk::OpenCLCannyEdgeDetectionImageFilter<Image, Image>>();
#endif
  itk::OpenCLWorkGroupSize<8, 4, 2>();
  return itk::OpenCLTypeName<float>();
}
