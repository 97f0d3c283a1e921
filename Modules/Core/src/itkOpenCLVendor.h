#ifndef itkOpenCLVendor_h
#define itkOpenCLVendor_h

#include "itkOpenCLPlatform.h"

namespace itk::ocl::detail
{
/** From a PCI or Khronos vendor id. */
OpenCLPlatform::VendorType VendorFromId(cl_uint id);

/** From whole words, because "ATI" is inside "Corporation". */
OpenCLPlatform::VendorType VendorFromWords(const std::string & text);
} // namespace itk::ocl::detail

#endif
