// This compiles as it is, and must not with any one of the macros defined.

#include "itkOpenCLKernelProperties.h"
#include "itkOpenCLTypeName.h"

#include <complex>

const char * Mistakes()
{
#if defined(ZERO_GROUP_SIZE)
  itk::OpenCLWorkGroupSize<8, 0>();
#elif defined(FOUR_GROUP_SIZES)
  itk::OpenCLWorkGroupSize<8, 4, 2, 1>();
#elif defined(UNSUPPORTED_PIXEL)
  itk::OpenCLTypeName<std::complex<float>>();
#endif
  itk::OpenCLWorkGroupSize<8, 4, 2>();
  return itk::OpenCLTypeName<float>();
}
