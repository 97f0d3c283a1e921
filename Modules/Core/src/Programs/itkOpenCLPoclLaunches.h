#ifndef itkOpenCLPoclLaunches_h
#define itkOpenCLPoclLaunches_h

#include "itkOpenCLDriver.h"

#include <array>
#include <mutex>

namespace itk::ocl::detail
{
/** The global size, then the offset along x. */
using LaunchShape = std::array<std::size_t, 4>;

/** PoCL aborts when two queues of a process run one kernel over different ranges at the same
 * time: it counts the uses of the kernel's code per range, but releases them by local size alone. This waits for such
 * launches on other queues. Enqueue while the lock is held. */
std::unique_lock<std::mutex> AwaitClashingLaunches(const std::string & kernel,
                                                   const Handle<cl_command_queue> & queue,
                                                   const LaunchShape & shape);
} // namespace itk::ocl::detail

#endif
