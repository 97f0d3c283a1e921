#ifndef itkOpenCLFusedKernel_h
#define itkOpenCLFusedKernel_h

#include "itkOpenCLOperation.h"

namespace itk::ocl::detail
{
/** A point-wise operation inside a fused kernel. Values are numbered: the kernel's inputs, then each stage's result. */
struct Stage
{
  OperationPointer Operation;
  std::vector<std::size_t> Values;
};

/** What LaunchFused() holds besides its inputs and output. */
BufferSizes FusedTemporaries(const std::vector<Stage> & stages,
                             std::size_t inputs,
                             const Box & output,
                             const Capabilities & caps);

/** Runs stages, in order, as one kernel. The last one gives the output. */
void LaunchFused(const Queue & queue,
                 const std::vector<Stage> & stages,
                 const DeviceImages & inputs,
                 const DeviceImage & output);
} // namespace itk::ocl::detail

#endif
