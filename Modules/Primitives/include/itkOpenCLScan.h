#ifndef itkOpenCLScan_h
#define itkOpenCLScan_h

#include "itkOpenCLOperation.h"

namespace itk::ocl::detail
{
/** Replaces each uint in the buffer by the sum of those before it. */
OpenCLFilters_EXPORT void ExclusiveScan(const Queue & queue, const OpenCLBuffer & values);

/** What ExclusiveScan() allocates for this many values. */
OpenCLFilters_EXPORT BufferSizes ScanTemporaries(std::int64_t count);
} // namespace itk::ocl::detail

#endif
