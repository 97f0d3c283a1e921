#ifndef itkOpenCLLaunchRules_h
#define itkOpenCLLaunchRules_h

// What a kernel's properties and a device's limits mean for its source and its launches.

#include "itkOpenCLCapabilities.h"

namespace itk::ocl::detail
{
/** Throws OpenCLUnsupportedError, naming the property, if the device cannot promise it. */
void CheckProperties(const std::string & kernel,
                     const OpenCLKernelProperties & properties,
                     const OpenCLDevice & device,
                     const Capabilities & capabilities);

/** The pragmas for double, if the device has it, and for the aspects required. */
std::string Pragmas(const OpenCLKernelProperties & properties,
                    const OpenCLDevice & device,
                    const Capabilities & capabilities);

/** The source with the properties' attributes on each kernel. Line numbers stay. */
std::string WithAttributes(std::string source, const OpenCLKernelProperties & properties, const OpenCLDevice & device);

/** The range to launch, with its local size. `groupLimit` is the most items per group that the kernel allows. */
OpenCLRange ResolveRange(const std::string & kernel,
                         const OpenCLRange & range,
                         const OpenCLKernelProperties & properties,
                         const OpenCLDevice & device,
                         std::size_t groupLimit);
} // namespace itk::ocl::detail

#endif
