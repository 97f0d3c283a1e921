#ifndef itkOpenCLPixelRuns_h
#define itkOpenCLPixelRuns_h

#include "itkOpenCLDeviceImage.h"

namespace itk::ocl::detail
{
using KernelArguments = std::vector<OpenCLArgument>;

/** Launches a kernel that includes PixelRuns.clh and is named as its file is. RUN_PARAMETERS precede the arguments.
 * `reads` is about how many values a pixel takes, which keeps each launch short. If the output's rows `followRows` of
 * the input, its patches are wider. */
void LaunchPixelRuns(const Queue & queue,
                     KernelSource source,
                     unsigned int dimension,
                     const Box & region,
                     const KernelArguments & arguments,
                     std::int64_t reads = 1,
                     bool followRows = false);
} // namespace itk::ocl::detail

#endif
