#include "itkOpenCLPixelRuns.h"

namespace itk::ocl::detail
{
void LaunchPixelRuns(const Queue & queue,
                     KernelSource source,
                     unsigned int dimension,
                     const Box & region,
                     const KernelArguments & arguments,
                     std::int64_t reads,
                     bool followRows)
{
  constexpr std::int64_t readsPerLaunch = std::int64_t{ 1 } << 32;
  const bool isCpu = queue.Capabilities().IsCpu;
  // A GPU needs many items, so a small region gets short runs. ResampleIntegers.cl allows up to 32.
  const std::int64_t run = isCpu ? 256 : std::clamp<std::int64_t>(region.Pixels() >> 19, 1, 16);
  const int patchBits = isCpu ? 0 : 8;
  const int rowBits = isCpu ? 0 : followRows ? 7 : 4;

  // A patch is no wider or higher than it has to be to cover a thin region.
  Extent patches = region.Size;
  cl_int2 bits{};
  for (const unsigned int axis : { 0, 1 })
  {
    for (const int most = axis == 0 ? rowBits : patchBits - bits.s[0]; bits.s[axis] < most && patches[axis] > 1;)
    {
      patches[axis] = DivideUp(patches[axis], 2);
      ++bits.s[axis];
    }
  }
  const unsigned int along = isCpu ? 0 : dimension > 2 ? 2 : 1;
  patches[along] = DivideUp(patches[along], run);

  source.Defines.Set("RUN_AXIS", along);
  source.ItemsPerLaunch = std::max<std::int64_t>(1, readsPerLaunch / run / reads);
  KernelArguments all{ ToInt4(region.Index), ToInt4(region.Size), ToInt4(patches), bits, static_cast<cl_int>(run) };
  all.insert(all.end(), arguments.begin(), arguments.end());
  const auto items = static_cast<std::size_t>(Product(patches, 0, Axes)) << (bits.s[0] + bits.s[1]);
  queue.Kernel(source, source.File).Launch(items, all);
}
} // namespace itk::ocl::detail
