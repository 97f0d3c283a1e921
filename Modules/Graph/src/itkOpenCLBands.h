#ifndef itkOpenCLBands_h
#define itkOpenCLBands_h

#include "itkOpenCLSchedule.h"

namespace itk::ocl::detail
{
/** Computes the target band by band while an input is being uploaded, so that the download overlaps the upload. Unlike
 * tiles, bands share one copy of the input. Does nothing, and returns false, where that would not pay. */
bool ComputeInBands(const OpenCLContext & context, const Schedule & schedule, const HostImage & target);
} // namespace itk::ocl::detail

#endif
