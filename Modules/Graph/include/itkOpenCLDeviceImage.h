#ifndef itkOpenCLDeviceImage_h
#define itkOpenCLDeviceImage_h

#include "itkOpenCLBox.h"
#include "itkOpenCLQueue.h"

namespace itk::ocl::detail
{
/** What a pixel's components mean. An operation that keeps their number keeps their meaning. */
enum class PixelKind : std::uint8_t
{
  /** A scalar, or the components of a vector. */
  Plain,
  /** Red, green, blue and perhaps alpha. */
  Colour,
  /** A microscope's channels, or grey with alpha. */
  Channels,
  /** The upper triangle of a symmetric matrix, by rows. */
  Tensor,
  /** The real and the imaginary part. */
  Complex
};

struct PixelFormat
{
  ScalarType Type = ScalarType::UInt8;
  unsigned int Components = 1;
  PixelKind Kind = PixelKind::Plain;

  void SetComponents(unsigned int count)
  {
    Kind = count == Components ? Kind : PixelKind::Plain;
    Components = count;
  }

  bool IsComplex() const { return Kind == PixelKind::Complex; }

  std::size_t Size() const { return SizeOf(Type) * Components; }
  std::size_t Bytes(const Box & box) const { return this->Size() * static_cast<std::size_t>(box.Pixels()); }

  /** Whether the two lie alike in memory. */
  bool operator==(const PixelFormat & other) const { return Type == other.Type && Components == other.Components; }
};

/** Lengths of an unknown unit, as those of an array or of an itk::Image, count as being in that of any other image. */
enum class LengthUnit : std::uint8_t
{
  Unknown,
  Micrometre,
  Millimetre
};

/** "", "um" or "mm". */
constexpr const char * UnitName(LengthUnit unit)
{
  return unit == LengthUnit::Micrometre ? "um" : unit == LengthUnit::Millimetre ? "mm" : "";
}

/** All about an image but its pixels. */
struct OpenCLFilters_EXPORT ImageInfo
{
  unsigned int SpaceAxes() const { return HasTime ? Axes - 1 : Dimension; }

  /** The same grid, with its lengths converted. */
  ImageInfo InUnit(LengthUnit unit) const;

  /** The largest cosine between two axes. It is 0 unless the grid is sheared, as by a tilted gantry. */
  double Shear() const;

  PixelFormat Pixel;
  unsigned int Dimension = 0;
  Box Largest;
  std::array<double, Axes> Spacing{ 1, 1, 1, 1 };
  std::array<double, Axes> Origin{};

  /** By row, then column, as ITK's. */
  std::array<std::array<double, Axes>, Axes> Direction{
    { { 1, 0, 0, 0 }, { 0, 1, 0, 0 }, { 0, 0, 1, 0 }, { 0, 0, 0, 1 } }
  };

  LengthUnit Unit = LengthUnit::Unknown;

  /** Whether the fourth axis is declared to be time. Its spacing and origin are then in seconds. */
  bool HasTime = false;
};

/** A region's pixels on a device: dense, x fastest, components interleaved. As a kernel's argument it is its buffer. */
struct OpenCLFilters_EXPORT DeviceImage : OpenCLBuffer
{
  DeviceImage() = default;
  DeviceImage(const OpenCLBuffer & buffer, PixelFormat pixel, const Box & region)
    : OpenCLBuffer(buffer)
    , Pixel(pixel)
    , Region(region)
  {
  }

  /** Uninitialised. */
  DeviceImage(const Queue & queue, PixelFormat pixel, const Box & region)
    : DeviceImage(queue.Allocate(pixel.Bytes(region)), pixel, region)
  {
  }

  /** A copy of a part, or this image if the part is the whole. */
  DeviceImage Cropped(const Queue & queue, const Box & part) const;
  void CopyPartTo(const Queue & queue, const DeviceImage & part) const;

  cl_int4 Size4() const { return ToInt4(Region.Size); }

  /** Where another image starts in this one. */
  cl_int4 StartOf(const DeviceImage & other) const { return ToInt4(other.Region.OffsetIn(Region)); }

  /** Pixels times components. */
  cl_int Scalars() const { return static_cast<cl_int>(Region.Pixels() * Pixel.Components); }

  PixelFormat Pixel;
  Box Region;
};

using DeviceImages = std::vector<DeviceImage>;

/** A region's pixels in host memory, laid out as on a device. */
struct OpenCLFilters_EXPORT HostImage
{
  static HostImage Allocate(const Queue & queue, PixelFormat pixel, const Box & region);

  /** These move a part of the region. */
  DeviceImage Upload(const Queue & queue, const Box & part) const;
  void UploadTo(const Queue & queue, const DeviceImage & part, const Queue::Arrivals & arrived) const;
  DeviceImage AllocateFor(const Queue & queue, const Box & part) const;
  void Download(const Queue & queue, const DeviceImage & part) const;

  bool SharesMemoryWith(const HostImage & other) const;

  /** Shares the ownership of the memory, where it has an owner. */
  std::shared_ptr<void> Data;
  PixelFormat Pixel;
  Box Region;
};
} // namespace itk::ocl::detail

#endif
