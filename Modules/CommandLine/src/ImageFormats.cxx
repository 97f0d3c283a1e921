#include "ImageFormats.h"

#include "itkOpenCLText.h"

#include <cstring>
#include <fstream>

namespace itkcl
{
namespace
{
using Component = itk::IOComponentEnum;

// Offsets in a NIfTI-1 header.
constexpr std::size_t HeaderSize = 348;
constexpr std::size_t DimAt = 40;
constexpr std::size_t VoxOffsetAt = 108;
constexpr std::size_t SlopeAt = 112;
constexpr std::size_t InterceptAt = 116;
constexpr std::size_t MagicAt = 344;

ScalarType TypeOfFile(const itk::ImageIOBase & io)
{
  switch (io.GetComponentType())
  {
    case Component::FLOAT:
      return ScalarType::Float;
    case Component::DOUBLE:
      return ScalarType::Double;
    case Component::CHAR:
    case Component::SHORT:
    case Component::INT:
    case Component::LONG:
    case Component::LONGLONG:
      return IntegerType(io.GetComponentSize(), true);
    case Component::UCHAR:
    case Component::USHORT:
    case Component::UINT:
    case Component::ULONG:
    case Component::ULONGLONG:
      return IntegerType(io.GetComponentSize(), false);
    default:
      throw std::runtime_error("its pixel type is not supported.");
  }
}
} // namespace

ImageInfo InfoOfFile(const itk::ImageIOBase & io)
{
  ImageInfo info;
  info.Pixel = { TypeOfFile(io), io.GetNumberOfComponents() };
  info.Dimension = io.GetNumberOfDimensions();
  while (info.Dimension > Axes && io.GetDimensions(info.Dimension - 1) == 1)
  {
    --info.Dimension;
  }
  if (info.Dimension == 0 || info.Dimension > Axes)
  {
    throw std::runtime_error(Text("it has ", info.Dimension, " dimensions, but at most ", Axes, " are supported."));
  }
  for (unsigned int axis = 0; axis < info.Dimension; ++axis)
  {
    const double spacing = io.GetSpacing(axis);
    if (spacing == 0 || !std::isfinite(spacing) || io.GetDimensions(axis) == 0)
    {
      throw std::runtime_error(
        Text("axis ", axis, " has ", io.GetDimensions(axis), " pixels and a spacing of ", spacing, "."));
    }
    info.Largest.Size[axis] = static_cast<std::int64_t>(io.GetDimensions(axis));
    info.Spacing[axis] = std::abs(spacing);
    info.Origin[axis] = io.GetOrigin(axis);
    const std::vector<double> direction = io.GetDirection(axis);
    for (unsigned int row = 0; row < info.Dimension; ++row)
    {
      info.Direction[row][axis] = spacing < 0 ? -direction[row] : direction[row];
    }
  }
  return info;
}

void DescribeFile(const ImageInfo & info, itk::IOPixelEnum kind, itk::ImageIOBase & io)
{
  io.SetNumberOfDimensions(info.Dimension);
  for (unsigned int axis = 0; axis < info.Dimension; ++axis)
  {
    double origin = info.Origin[axis];
    std::vector<double> direction;
    for (unsigned int other = 0; other < info.Dimension; ++other)
    {
      origin += info.Direction[axis][other] * info.Spacing[other] * static_cast<double>(info.Largest.Index[other]);
      direction.push_back(info.Direction[other][axis]);
    }
    io.SetDimensions(axis, static_cast<itk::SizeValueType>(info.Largest.Size[axis]));
    io.SetSpacing(axis, info.Spacing[axis]);
    io.SetOrigin(axis, origin);
    io.SetDirection(axis, direction);
  }
  constexpr Component components[] = { Component::CHAR,  Component::UCHAR, Component::SHORT,    Component::USHORT,
                                       Component::INT,   Component::UINT,  Component::LONGLONG, Component::ULONGLONG,
                                       Component::FLOAT, Component::DOUBLE };
  const bool isColour = kind == itk::IOPixelEnum::RGB || kind == itk::IOPixelEnum::RGBA;
  const bool keepsKind = kind != itk::IOPixelEnum::SCALAR && (!isColour || !IsSigned(info.Pixel.Type));
  io.SetComponentType(components[static_cast<int>(info.Pixel.Type)]);
  io.SetNumberOfComponents(info.Pixel.Components);
  io.SetPixelType(info.Pixel.Components == 1 ? itk::IOPixelEnum::SCALAR : keepsKind ? kind : itk::IOPixelEnum::VECTOR);
  io.SetIORegion(FileRegion(info.Largest, info));
}

itk::ImageIORegion FileRegion(const Box & part, const ImageInfo & info)
{
  itk::ImageIORegion region(info.Dimension);
  for (unsigned int axis = 0; axis < info.Dimension; ++axis)
  {
    region.SetIndex(axis, part.OffsetIn(info.Largest)[axis]);
    region.SetSize(axis, static_cast<itk::SizeValueType>(part.Size[axis]));
  }
  return region;
}

unsigned int SlabAxis(const Box & image)
{
  unsigned int axis = Axes - 1;
  while (axis > 0 && image.Size[axis] == 1)
  {
    --axis;
  }
  return axis;
}

std::size_t SlabOffset(const Box & slab, const Box & whole, PixelFormat pixel)
{
  const unsigned int axis = SlabAxis(whole);
  return pixel.Bytes(whole) / whole.Size[axis] * slab.OffsetIn(whole)[axis];
}

std::optional<std::size_t> PlainNiftiOffset(const std::string & file)
{
  std::array<char, HeaderSize> header{};
  std::ifstream(file, std::ios::binary).read(header.data(), HeaderSize);
  const auto real = [&](std::size_t at) { return Scalar::Load(ScalarType::Float, header.data() + at).As<double>(); };
  const bool isNifti =
    Scalar::Load(ScalarType::Int32, header.data()) == HeaderSize && std::memcmp(header.data() + MagicAt, "n+1", 4) == 0;
  const bool isUnscaled = (real(SlopeAt) == 0 || real(SlopeAt) == 1) && real(InterceptAt) == 0;
  return isNifti && isUnscaled && real(VoxOffsetAt) >= HeaderSize
           ? std::optional(static_cast<std::size_t>(real(VoxOffsetAt)))
           : std::nullopt;
}

void SetNiftiLength(const std::string & file, unsigned int axis, std::int64_t length)
{
  const auto value = static_cast<std::int16_t>(length);
  std::fstream stream(file, std::ios::binary | std::ios::in | std::ios::out);
  stream.exceptions(std::ios::failbit | std::ios::badbit);
  stream.seekp(static_cast<std::streamoff>(DimAt + sizeof(value) * (axis + 1)));
  stream.write(reinterpret_cast<const char *>(&value), sizeof(value)).flush();
}
} // namespace itkcl
