#include "ItkHeader.h"

#include "Messages.h"

#include <regex>

// This registers the formats.
#include "itkImageFileReader.h"

namespace itkcl
{
namespace
{
using Component = itk::IOComponentEnum;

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
      Refuse("its pixel type is not supported.");
  }
}

template <typename TAction>
void Asking(const char * what, const TAction & action)
{
  std::string cause;
  try
  {
    const auto lock = LockItk();
    return action();
  }
  catch (const itk::ExceptionObject & error)
  {
    // A clean copy's name would mean nothing to the user. NRRD's library puts the true cause last.
    cause =
      std::regex_replace(MessageOf(error), std::regex(R"(^Error reading.*NRRD file (trouble )?|"?\S*\.itkcl-\S*)"), "");
  }
  catch (const std::exception &)
  {
    throw;
  }
  catch (...)
  {
    // HDF5's exceptions have no common base with the others.
  }
  Refuse("its ", what, " cut short, or in a form that ITK cannot read", cause.empty() ? "." : " (" + cause + ").");
}
} // namespace

std::unique_lock<std::recursive_mutex> LockItk()
{
  static std::recursive_mutex mutex;
  return std::unique_lock(mutex);
}

FileHeader ReadHeader(itk::ImageIOBase & io, const fs::path & file, const std::string & format)
{
  io.SetFileName(file.string());
  Asking("header is", [&] { io.ReadImageInformation(); });
  FileHeader header;
  header.Format = format;
  header.Origin.Kind = io.GetPixelType();
  ImageInfo & info = header.Image;
  info.Unit = LengthUnit::Millimetre;
  info.Pixel = { TypeOfFile(io), io.GetNumberOfComponents() };
  info.Dimension = io.GetNumberOfDimensions();
  while (info.Dimension > Axes && io.GetDimensions(info.Dimension - 1) == 1)
  {
    --info.Dimension;
  }
  if (info.Dimension == 0 || info.Dimension > Axes)
  {
    Refuse("it has ", info.Dimension, " dimensions, but at most ", Axes, " are supported.");
  }
  for (unsigned int axis = 0; axis < info.Dimension; ++axis)
  {
    info.Largest.Size[axis] = static_cast<std::int64_t>(io.GetDimensions(axis));
    info.Spacing[axis] = io.GetSpacing(axis);
    info.Origin[axis] = io.GetOrigin(axis);
    for (unsigned int row = 0; row < info.Dimension; ++row)
    {
      info.Direction[row][axis] = io.GetDirection(axis)[row];
    }
  }
  return header;
}

void ReadPixels(itk::ImageIOBase & io, const ImageInfo & image, const Box & slab, char * pixels)
{
  io.SetUseStreamedReading(slab != image.Largest);
  io.SetIORegion(FileRegion(slab, io.GetNumberOfDimensions()));
  // Some readers leave the rest of a slice as it was, without a word. A mark at its end shows that.
  const std::size_t sliceBytes = image.Pixel.Size() * Product(slab.Size, 0, 2);
  const std::size_t markBytes = std::min<std::size_t>(sliceBytes, 8);
  std::vector<char *> marks(Product(slab.Size, 2, Axes));
  std::generate(marks.begin(), marks.end(), [&, end = pixels]() mutable { return (end += sliceBytes) - markBytes; });
  for (const char mark : { '\x5A', '\x3C' })
  {
    std::for_each(marks.begin(), marks.end(), [&](char * place) { std::fill_n(place, markBytes, mark); });
    Asking("pixels are", [&] { io.Read(pixels); });
    const auto isGone = [&](const char * place)
    { return std::any_of(place, place + markBytes, [&](char byte) { return byte != mark; }); };
    if (marks.erase(std::remove_if(marks.begin(), marks.end(), isGone), marks.end()); marks.empty())
    {
      return;
    }
  }
  Refuse("it is cut short, or a file that it names is missing.");
}

void DescribeFile(const ImageInfo & image, itk::IOPixelEnum kind, itk::ImageIOBase & io)
{
  io.SetNumberOfDimensions(image.Dimension);
  for (unsigned int axis = 0; axis < image.Dimension; ++axis)
  {
    std::vector<double> direction;
    for (unsigned int row = 0; row < image.Dimension; ++row)
    {
      direction.push_back(image.Direction[row][axis]);
    }
    io.SetDimensions(axis, static_cast<itk::SizeValueType>(image.Largest.Size[axis]));
    io.SetSpacing(axis, image.Spacing[axis]);
    io.SetOrigin(axis, image.Origin[axis]);
    io.SetDirection(axis, direction);
  }
  constexpr Component components[] = { Component::CHAR,  Component::UCHAR, Component::SHORT,    Component::USHORT,
                                       Component::INT,   Component::UINT,  Component::LONGLONG, Component::ULONGLONG,
                                       Component::FLOAT, Component::DOUBLE };
  io.SetComponentType(components[static_cast<int>(image.Pixel.Type)]);
  io.SetNumberOfComponents(image.Pixel.Components);
  io.SetPixelType(kind == Channels ? itk::IOPixelEnum::VECTOR : kind);
  io.SetIORegion(FileRegion(image.Largest, image.Dimension));
}

itk::ImageIORegion FileRegion(const Box & part, unsigned int dimension)
{
  itk::ImageIORegion region(dimension);
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    region.SetIndex(axis, axis < Axes ? part.Index[axis] : 0);
    region.SetSize(axis, axis < Axes ? part.Size[axis] : 1);
  }
  return region;
}

std::string FormatOf(const itk::ImageIOBase & io)
{
  const std::string name = io.GetNameOfClass();
  return name.substr(0, name.rfind("ImageIO"));
}

itk::ImageIOBase::Pointer WriterFor(const fs::path & file)
{
  const auto lock = LockItk();
  return itk::ImageIOFactory::CreateImageIO(WithLowercaseExtension(file).string().c_str(),
                                            itk::IOFileModeEnum::WriteMode);
}

void ReverseSpace(ImageInfo & image, unsigned int row)
{
  image.Origin[row] = 0 - image.Origin[row];
  std::transform(image.Direction[row].begin(),
                 image.Direction[row].end(),
                 image.Direction[row].begin(),
                 [](double x) { return 0 - x; });
}
} // namespace itkcl
