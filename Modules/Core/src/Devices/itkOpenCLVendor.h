#ifndef itkOpenCLVendor_h
#define itkOpenCLVendor_h

#include "itkOpenCLDevice.h"

namespace itk::ocl::detail
{
/** Mesa's software renderer, which runs kernels as a GPU does. It serves only the tests, as ITKCL_DEVICE=llvmpipe. */
bool IsLlvmpipe(const OpenCLDevice & device);

/** Why a device's driver must not be used on this machine, and what to do; empty if nothing is known against it. */
std::string KnownFault(const OpenCLDevice & device);

/** From a PCI or Khronos vendor id. */
OpenCLPlatform::VendorType VendorFromId(cl_uint id);

/** From whole words, because "ATI" is inside "Corporation". */
OpenCLPlatform::VendorType VendorFromWords(const std::string & text);
} // namespace itk::ocl::detail

#endif
