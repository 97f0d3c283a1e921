#include "itkOpenCLBitImage.h"

#include "itkOpenCLText.h"

namespace itk::ocl::detail
{
namespace
{
OpenCLBuffer AllocateWords(const Queue & queue, std::int64_t words)
{
  if (static_cast<std::uint64_t>(words) > Capabilities().MaximumElements)
  {
    throw OpenCLOutOfMemoryError(Text("A mask of ", words, " words is too large for one buffer."));
  }
  return queue.Allocate(words * sizeof(cl_uint));
}
} // namespace

BitImage::BitImage(const Queue & queue, const Box & region, std::int64_t spare)
  : OpenCLBuffer(AllocateWords(queue, WordsFor(region) + spare))
  , Region(region)
{
}

void BitImage::Pack(const Queue & queue, const DeviceImage & image, const Test & test, bool intersect) const
{
  queue.Kernel({ "PackBits", OpenCLDefines().SetType("INPUT", image.Pixel.Type) },
               "pack")(this->Words(),
                       image,
                       *this,
                       image.Size4(),
                       ToInt4(image.Region.OffsetIn(Region)),
                       this->Grid(),
                       this->Words(),
                       test.Value.CastTo(image.Pixel.Type),
                       test.IsEqual,
                       test.Outside,
                       intersect);
}
} // namespace itk::ocl::detail
