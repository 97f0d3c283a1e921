#include "itkOpenCLDeviceImage.h"

#include <cmath>

namespace itk::ocl::detail
{
namespace
{
Block BlockOf(PixelFormat pixel, const Box & whole, const Box & part)
{
  Block block;
  if (part.IsEmpty())
  {
    return block;
  }
  if (!whole.Contains(part))
  {
    throw OpenCLError("An operation asked for pixels outside the region that its input holds.");
  }
  const Extent offset = part.OffsetIn(whole);
  std::size_t pitch = pixel.Size();
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    block.Offset += pitch * static_cast<std::size_t>(offset[axis]);
    block.Count[axis] = static_cast<std::size_t>(part.Size[axis]) * (axis == 0 ? pitch : 1);
    block.Pitch[axis] = axis == 0 ? 1 : pitch;
    pitch *= static_cast<std::size_t>(whole.Size[axis]);
  }
  return block;
}
} // namespace

ImageInfo ImageInfo::InUnit(LengthUnit unit) const
{
  ImageInfo info = *this;
  info.Unit = unit == LengthUnit::Unknown ? Unit : unit;
  for (unsigned int axis = 0; Unit != LengthUnit::Unknown && info.Unit != Unit && axis < this->SpaceAxes(); ++axis)
  {
    for (double * length : { &info.Spacing[axis], &info.Origin[axis] })
    {
      *length = unit == LengthUnit::Micrometre ? *length * 1000 : *length / 1000;
    }
  }
  return info;
}

double ImageInfo::Shear() const
{
  const auto dot = [&](unsigned int a, unsigned int b)
  {
    double sum = 0;
    for (const auto & row : Direction)
    {
      sum += row[a] * row[b];
    }
    return sum;
  };
  double most = 0;
  for (unsigned int a = 0; a < std::min(Dimension, Axes); ++a)
  {
    for (unsigned int b = 0; b < a; ++b)
    {
      most = std::max(most, std::abs(dot(a, b)) / std::sqrt(dot(a, a) * dot(b, b)));
    }
  }
  return most;
}

DeviceImage DeviceImage::Cropped(const Queue & queue, const Box & part) const
{
  if (part == Region)
  {
    return *this;
  }
  DeviceImage cropped(queue, Pixel, part);
  this->CopyPartTo(queue, cropped);
  return cropped;
}

void DeviceImage::CopyPartTo(const Queue & queue, const DeviceImage & part) const
{
  queue.Copy(*this, BlockOf(Pixel, Region, part.Region), part);
}

HostImage HostImage::Allocate(const Queue & queue, PixelFormat pixel, const Box & region)
{
  return { queue.AllocateHost(pixel.Bytes(region)), pixel, region };
}

DeviceImage HostImage::Upload(const Queue & queue, const Box & part) const
{
  return { queue.Upload(Data.get(), BlockOf(Pixel, Region, part)), Pixel, part };
}

void HostImage::UploadTo(const Queue & queue, const DeviceImage & part, const Queue::Arrivals & arrived) const
{
  queue.UploadTo(part, Data.get(), BlockOf(Pixel, Region, part.Region), arrived);
}

DeviceImage HostImage::AllocateFor(const Queue & queue, const Box & part) const
{
  return { queue.AllocateFor(Data.get(), BlockOf(Pixel, Region, part)), Pixel, part };
}

void HostImage::Download(const Queue & queue, const DeviceImage & part) const
{
  queue.Download(part, Data.get(), BlockOf(Pixel, Region, part.Region));
}

bool HostImage::SharesMemoryWith(const HostImage & other) const
{
  const auto mine = reinterpret_cast<std::uintptr_t>(Data.get());
  const auto theirs = reinterpret_cast<std::uintptr_t>(other.Data.get());
  return mine < theirs + other.Pixel.Bytes(other.Region) && theirs < mine + Pixel.Bytes(Region);
}
} // namespace itk::ocl::detail
