#include "ImageFormats.h"

#include "itkOpenCLText.h"
#include "vnl/algo/vnl_determinant.h"

#include <fstream>
#include <sstream>

namespace itkcl
{
namespace
{
using Component = itk::IOComponentEnum;

/** No file system holds more bytes, and no count of them overflows. */
constexpr double LargestFile = 0x1p60;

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
  auto bytes = static_cast<double>(info.Pixel.Size());
  vnl_matrix<double> axes(info.Dimension, info.Dimension);
  for (unsigned int axis = 0; axis < info.Dimension; ++axis)
  {
    bytes *= static_cast<double>(io.GetDimensions(axis));
    if (bytes > LargestFile)
    {
      throw std::runtime_error("it is too short for the number of pixels that its header claims.");
    }
    if (!std::isfinite(io.GetOrigin(axis)))
    {
      throw std::runtime_error(Text("axis ", axis, " has an origin of ", io.GetOrigin(axis), "."));
    }
    const double spacing = io.GetSpacing(axis);
    if (spacing == 0 || !std::isfinite(spacing) || io.GetDimensions(axis) == 0)
    {
      throw std::runtime_error(Text("its header is damaged: axis ",
                                    axis,
                                    " has ",
                                    io.GetDimensions(axis),
                                    " pixels and a spacing of ",
                                    spacing,
                                    "."));
    }
    info.Largest.Size[axis] = static_cast<std::int64_t>(io.GetDimensions(axis));
    info.Spacing[axis] = std::abs(spacing);
    info.Origin[axis] = io.GetOrigin(axis);
    const std::vector<double> direction = io.GetDirection(axis);
    for (unsigned int row = 0; row < info.Dimension; ++row)
    {
      info.Direction[row][axis] = spacing < 0 ? -direction[row] : direction[row];
      axes(row, axis) = direction[row];
    }
  }
  if (!(std::abs(vnl_determinant(axes)) > 1e-6))
  {
    throw std::runtime_error("its direction matrix is singular: the axes do not span the space.");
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

std::string FormatOf(const itk::ImageIOBase & io)
{
  const std::string name = io.GetNameOfClass();
  return name.substr(0, name.rfind("ImageIO"));
}

std::filesystem::path WithLowercaseExtension(const std::filesystem::path & path)
{
  const std::string extension = Lowercase(path.extension().string());
  std::filesystem::path rest = std::filesystem::path(path).replace_extension();
  return (extension == ".gz" ? WithLowercaseExtension(rest) : rest) += extension;
}

std::string Content(const std::string & file)
{
  std::ostringstream content;
  content << std::ifstream(file, std::ios::binary).rdbuf();
  return content.str();
}
} // namespace itkcl
