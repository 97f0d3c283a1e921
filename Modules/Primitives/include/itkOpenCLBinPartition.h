#ifndef itkOpenCLBinPartition_h
#define itkOpenCLBinPartition_h

#include "itkOpenCLDeviceHistogram.h"

namespace itk::ocl::detail
{
/** The bins that a value of the pixel type can fall in, the least value of each, and the greatest value of the last. */
struct OpenCLFilters_EXPORT BinPartition
{
  static BinPartition Of(const DeviceHistogram::Histogram & histogram, ScalarType type);

  /** The starts, in the pixel type. */
  OpenCLBuffer Upload(const Queue & queue) const;

  std::vector<std::int64_t> Bins;
  std::vector<Scalar> Starts;
  Scalar Last;
};
} // namespace itk::ocl::detail

#endif
