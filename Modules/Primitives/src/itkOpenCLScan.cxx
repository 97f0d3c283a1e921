#include "itkOpenCLScan.h"

namespace itk::ocl::detail
{
namespace
{
constexpr std::int64_t BlockLength = 32;
}

void ExclusiveScan(const Queue & queue, const OpenCLBuffer & values)
{
  const KernelSource source("Scan", OpenCLDefines().Set("BLOCK", BlockLength));
  const auto count = static_cast<cl_int>(values.GetSize() / sizeof(cl_uint));
  const std::int64_t blocks = DivideUp(count, BlockLength);
  OpenCLBuffer sums;
  if (blocks > 1)
  {
    sums = queue.Allocate(blocks * sizeof(cl_uint));
    queue.Kernel(source, "sumBlocks")(blocks, values, sums, count);
    ExclusiveScan(queue, sums);
  }
  queue.Kernel(source, "scanBlocks")(blocks, values, sums, count);
}

BufferSizes ScanTemporaries(std::int64_t count)
{
  BufferSizes sizes;
  while ((count = DivideUp(count, BlockLength)) > 1)
  {
    sizes.push_back(count * sizeof(cl_uint));
  }
  return sizes;
}
} // namespace itk::ocl::detail
