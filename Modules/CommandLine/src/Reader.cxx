#include "Reader.h"

#include "Console.h"
#include "itkImageIOFactory.h"
#include "itkOpenCLText.h"

#include <cstring>
#include <filesystem>
#include <fstream>

namespace itkcl
{
namespace
{
template <typename TAction>
void NamingTheFile(const std::string & path, const TAction & action)
{
  try
  {
    action();
  }
  catch (const std::exception & error)
  {
    throw std::runtime_error(Text("Cannot read ", path, ": ", MessageOf(error)));
  }
}
} // namespace

Reader::Pointer Reader::New(const std::string & path)
{
  Pointer reader = new Reader(path);
  reader->UnRegister();
  NamingTheFile(path, [&] { reader->Open(); });
  return reader;
}

Reader::Reader(std::string path)
  : m_Path(std::move(path))
{
  // Otherwise a larger slab is allocated while the last one is still held.
  this->ReleaseDataBeforeUpdateFlagOn();
}

void Reader::Open()
{
  if (std::filesystem::is_directory(m_Path))
  {
    m_Info = m_Series.emplace(m_Path).Info();
    m_CanStream = m_Series->Files().size() > 1;
    return;
  }
  if (!std::ifstream(m_Path))
  {
    throw std::runtime_error(Text(std::strerror(errno), "."));
  }
  m_IO = itk::ImageIOFactory::CreateImageIO(m_Path.c_str(), itk::IOFileModeEnum::ReadMode);
  if (!m_IO)
  {
    throw std::runtime_error(std::filesystem::file_size(m_Path) == 0 ? "it is empty."
                                                                     : "it is in no image format that ITK knows.");
  }
  m_IO->SetFileName(m_Path);
  m_IO->ReadImageInformation();
  m_Info = InfoOfFile(*m_IO);
  const auto offset = PlainNiftiOffset(m_Path);
  if (offset && std::filesystem::file_size(m_Path) < *offset + m_Info.Pixel.Bytes(m_Info.Largest))
  {
    throw std::runtime_error(Text("it is too short for its ", SizeText(m_Info.Largest, m_Info.Dimension), " pixels."));
  }
  m_NiftiOffset = m_Info.Pixel.Components == 1 ? offset : std::nullopt;
  m_CanStream = m_NiftiOffset || (m_IO->CanStreamRead() && m_IO->GetNumberOfDimensions() == m_Info.Dimension);
}

void Reader::Read(const Box & slab, char * pixels) const
{
  if (!m_Grey.empty())
  {
    std::copy(m_Grey.begin(), m_Grey.end(), pixels);
  }
  else if (m_Series)
  {
    m_Series->Read(slab, pixels);
  }
  else if (m_NiftiOffset)
  {
    std::ifstream stream(m_Path, std::ios::binary);
    stream.exceptions(std::ios::failbit | std::ios::badbit);
    stream.seekg(static_cast<std::streamoff>(*m_NiftiOffset + SlabOffset(slab, m_Info.Largest, m_Info.Pixel)));
    stream.read(pixels, static_cast<std::streamsize>(m_Info.Pixel.Bytes(slab)));
    // ITK's NIfTI reader turns NaN and infinities into 0.
    WithType(m_Info.Pixel.Type,
             [&](auto zero)
             {
               if constexpr (std::is_floating_point_v<decltype(zero)>)
               {
                 auto * values = reinterpret_cast<decltype(zero) *>(pixels);
                 std::replace_if(
                   values, values + slab.Pixels(), [](auto value) { return !std::isfinite(value); }, zero);
               }
             });
  }
  else
  {
    itk::ImageIORegion region(m_IO->GetNumberOfDimensions());
    for (unsigned int axis = 0; axis < region.GetImageDimension(); ++axis)
    {
      region.SetIndex(axis, axis < Axes ? slab.Index[axis] : 0);
      region.SetSize(axis, axis < Axes ? slab.Size[axis] : 1);
    }
    m_IO->SetUseStreamedReading(slab != m_Info.Largest);
    m_IO->SetIORegion(region);
    m_IO->Read(pixels);
  }
}

bool Reader::TakeAsGrey()
{
  const PixelFormat colour = m_Info.Pixel;
  if (colour.Components < 3 ||
      (this->PixelKind() != itk::IOPixelEnum::RGB && this->PixelKind() != itk::IOPixelEnum::RGBA))
  {
    return false;
  }
  std::vector<char> bytes(colour.Bytes(m_Info.Largest));
  NamingTheFile(m_Path, [&] { this->Read(m_Info.Largest, bytes.data()); });
  const std::size_t size = SizeOf(colour.Type);
  std::vector<char> grey;
  for (const char * pixel = bytes.data(); pixel < bytes.data() + bytes.size(); pixel += colour.Size())
  {
    if (std::memcmp(pixel, pixel + size, 2 * size) != 0)
    {
      return false;
    }
    grey.insert(grey.end(), pixel, pixel + size);
  }
  m_Grey = std::move(grey);
  m_Info.Pixel.Components = 1;
  m_CanStream = false;
  this->Modified();
  return true;
}

void Reader::EnlargeOutputRequestedRegion(itk::DataObject * /*output*/)
{
  AnyImage * image = this->GetOutput();
  const Box wanted = Box::Of(image->GetRequestedRegion());
  const Box slab =
    m_CanStream && !wanted.IsEmpty() ? m_Info.Largest.WithAxisOf(wanted, SlabAxis(m_Info.Largest)) : m_Info.Largest;
  image->SetRequestedRegion(slab.ToRegion<Axes>());
}

void Reader::GenerateData()
{
  AnyImage * image = this->GetOutput();
  this->AllocateOutputs();
  NamingTheFile(
    m_Path,
    [&] { this->Read(Box::Of(image->GetBufferedRegion()), reinterpret_cast<char *>(image->GetBufferPointer())); });
}
} // namespace itkcl
