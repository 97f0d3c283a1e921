#include "itkOpenCLPatch.h"

#include "itkOpenCLText.h"

#include <numeric>

namespace itk::ocl::detail
{
Extent SizeInScalars(const Box & box, PixelFormat pixel)
{
  Extent size = box.Size;
  size[0] *= pixel.Components;
  return size;
}

Extent PitchesOf(const DeviceImage & image)
{
  const Extent size = SizeInScalars(image.Region, image.Pixel);
  return { image.Pixel.Components, size[0], size[0] * size[1], size[0] * size[1] * size[2] };
}

std::uint64_t TableEntries(const Box & box, PixelFormat pixel)
{
  const Extent size = SizeInScalars(box, pixel);
  return static_cast<std::uint64_t>(std::accumulate(size.begin(), size.end(), std::int64_t{ 0 }));
}

void LaunchPatches(const Queue & queue,
                   KernelSource source,
                   const Extent & size,
                   std::int64_t run,
                   const std::vector<OpenCLArgument> & arguments)
{
  const std::int64_t span = queue.Capabilities().IsCpu ? 256 : 1;
  source.Defines.Set("SPAN", span).Set("RUN", run);
  const std::string name = Lowercase(source.File.substr(0, 1)) + source.File.substr(1);
  queue.Kernel(source, name).Launch(DivideUp(size[0], span) * DivideUp(size[1], run) * size[2] * size[3], arguments);
}
} // namespace itk::ocl::detail
