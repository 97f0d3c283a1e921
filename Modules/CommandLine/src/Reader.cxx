#include "Reader.h"

#include "Complaints.h"
#include "Console.h"
#include "Endings.h"
#include "LastWords.h"
#include "Stopwatch.h"
#include "itkImageIOFactory.h"
#include "itkOpenCLText.h"

#include <cstring>
#include <fstream>

namespace itkcl
{
namespace
{
namespace fs = std::filesystem;

template <typename TAction>
void NamingTheFile(const std::string & path, const TAction & action)
{
  try
  {
    action();
  }
  catch (const itk::OpenCLArgumentError & error)
  {
    throw itk::OpenCLArgumentError(Text("Cannot read ", path, ": ", error.what()));
  }
  catch (const std::exception & error)
  {
    throw std::runtime_error(Text("Cannot read ", path, ": ", MessageOf(error)));
  }
}

/** Runs code of a format's own library, which may print or crash. */
template <typename TAction>
void Guarding(const std::string & path, const TAction & action)
{
  NamingTheFile(path,
                [&]
                {
                  const LastWords words(
                    Text("Cannot read ", path, ": it is damaged, and the reader of its format has crashed."));
                  const Complaints ignored;
                  action();
                });
}

/** Runs a step of an IO. MetaIO and libtiff tell of damage only by printing, and go on with what they have. */
template <typename TAction>
void Watching(const std::string & format, const TAction & action)
{
  Complaints complaints;
  std::string cause;
  try
  {
    action();
    cause = format == "Meta" || format == "TIFF" ? WithoutSourceNames(complaints.Errors()) : "";
  }
  catch (const itk::ExceptionObject & error)
  {
    cause = complaints.Errors().empty() ? MessageOf(error) : WithoutSourceNames(complaints.Errors());
    cause = cause.empty() ? "its reader gives no reason" : cause;
  }
  if (!cause.empty())
  {
    throw std::runtime_error(Text("it is cut short or damaged, or a file that it names is missing (", cause, ")."));
  }
}

/** Other readers leave the rest of the buffer as it was, without a word. A mark at its end shows that. */
void ReadCompletely(itk::ImageIOBase & io, char * pixels, std::size_t bytes)
{
  char * const end = pixels + bytes;
  char * const tail = end - std::min<std::size_t>(bytes, 8);
  for (const char mark : { '\x5A', '\x3C' })
  {
    std::fill(tail, end, mark);
    Watching(FormatOf(io), [&] { io.Read(pixels); });
    if (std::count(tail, end, mark) < end - tail)
    {
      return;
    }
  }
  throw std::runtime_error("it is cut short.");
}

char * PixelsOf(AnyImage & image)
{
  return reinterpret_cast<char *>(image.GetBufferPointer());
}
} // namespace

Reader::Pointer Reader::New(const std::string & path, const std::vector<std::string> & series)
{
  Pointer reader = new Reader(path);
  reader->UnRegister();
  Guarding(path, [&] { reader->Open(series); });
  return reader;
}

Reader::Reader(std::string path)
  : m_Path(std::move(path))
{
  // Otherwise a larger slab is allocated while the last one is still held.
  this->ReleaseDataBeforeUpdateFlagOn();
}

Reader::~Reader()
{
  // Then m_Ahead, which is destroyed first, does not wait for long.
  m_IsAbandoned = true;
}

void Reader::FindFormat()
{
  using Formats = itk::ImageIOFactory;
  std::string name = m_Path;
  m_IO = Formats::CreateImageIO(name.c_str(), itk::IOFileModeEnum::ReadMode);
  if (const fs::path lower = WithLowercaseExtension(name); !m_IO && lower != name)
  {
    m_IO = Formats::CreateImageIO(lower.string().c_str(), itk::IOFileModeEnum::WriteMode);
    // MetaIO reads a file of any name, and looks beside it for the pixels. The others get a name that they know.
    if (m_IO && FormatOf(*m_IO) != "Meta")
    {
      name = m_Alias.emplace(fs::temp_directory_path() / lower.filename()).Path();
      fs::create_symlink(fs::absolute(m_Path), name);
      m_IO = Formats::CreateImageIO(name.c_str(), itk::IOFileModeEnum::ReadMode);
    }
  }
  if (!m_IO)
  {
    throw std::runtime_error("it is damaged, or in no image format that ITK knows.");
  }
  m_IO->SetFileName(name);
}

void Reader::Open(const std::vector<std::string> & series)
{
  if (fs::is_directory(m_Path))
  {
    m_Info = m_Series.emplace(m_Path, series).Info();
    m_CanStream = m_Series->Files().size() > 1;
    return;
  }
  if (fs::is_other(m_Path))
  {
    throw std::runtime_error("it is not a regular file.");
  }
  if (!std::ifstream(m_Path))
  {
    throw std::runtime_error(Text(std::strerror(errno), "."));
  }
  if (fs::file_size(m_Path) == 0)
  {
    throw std::runtime_error("it is empty.");
  }
  Watching("", [&] { this->FindFormat(); });
  if (FormatOf(*m_IO) == "Meta")
  {
    CheckDecimalPoints(m_Path);
  }
  Watching(FormatOf(*m_IO), [&] { m_IO->ReadImageInformation(); });
  m_Info = InfoOfFile(*m_IO);
  m_Storage = Storage::Of(*m_IO, m_Info);
  m_Storage.CheckLength();
  if (!IsWhole(*m_IO))
  {
    throw std::runtime_error("it is cut short.");
  }
  m_CanStream = m_Storage.Direct ? m_Storage.HasSlabs()
                                 : FormatOf(*m_IO) != "Nifti" && m_Storage.Kind != Storage::Deflated &&
                                     m_IO->CanStreamRead() && m_IO->GetNumberOfDimensions() == m_Info.Dimension;
}

void Reader::ReadWithLibrary(const Box & slab, char * pixels) const
{
  if (m_Storage.Kind == Storage::Deflated)
  {
    m_Storage.Inflate(nullptr, m_IsAbandoned);
  }
  itk::ImageIORegion region(m_IO->GetNumberOfDimensions());
  for (unsigned int axis = 0; axis < region.GetImageDimension(); ++axis)
  {
    region.SetIndex(axis, axis < Axes ? slab.Index[axis] : 0);
    region.SetSize(axis, axis < Axes ? slab.Size[axis] : 1);
  }
  m_IO->SetUseStreamedReading(slab != m_Info.Largest);
  m_IO->SetIORegion(region);
  ReadCompletely(*m_IO, pixels, m_Info.Pixel.Bytes(slab));
}

void Reader::Read(const Box & slab, char * pixels)
{
  const Stopwatch watch;
  if (!m_Grey.empty())
  {
    std::copy(m_Grey.begin(), m_Grey.end(), pixels);
  }
  else if (m_Storage.Direct)
  {
    TakePages(pixels, m_Info.Pixel.Bytes(slab));
    NamingTheFile(m_Path, [&] { m_Storage.Read(m_Info, slab, pixels, m_IsAbandoned); });
  }
  else
  {
    Guarding(m_Path, [&] { m_Series ? m_Series->Read(slab, pixels) : this->ReadWithLibrary(slab, pixels); });
  }
  m_Milliseconds += watch.Milliseconds();
}

void Reader::ReadAhead()
{
  if (m_Storage.Direct)
  {
    m_Ahead = std::async(std::launch::async,
                         [this, image = AnyImage::Allocated(m_Info)]() mutable
                         {
                           this->Read(m_Info.Largest, PixelsOf(*image));
                           return std::move(image);
                         });
  }
}

bool Reader::IsColour() const
{
  return m_Info.Pixel.Components >= 3 &&
         (this->PixelKind() == itk::IOPixelEnum::RGB || this->PixelKind() == itk::IOPixelEnum::RGBA);
}

bool Reader::TakeAsGrey()
{
  const PixelFormat colour = m_Info.Pixel;
  const bool isGreyAndAlpha = colour.Components == 2 && m_IO && FormatOf(*m_IO) == "PNG";
  if (!isGreyAndAlpha && !this->IsColour())
  {
    return false;
  }
  std::vector<char> bytes(colour.Bytes(m_Info.Largest));
  this->Read(m_Info.Largest, bytes.data());
  const std::size_t size = SizeOf(colour.Type);
  std::vector<char> grey;
  for (const char * pixel = bytes.data(); pixel < bytes.data() + bytes.size(); pixel += colour.Size())
  {
    if (!isGreyAndAlpha && std::memcmp(pixel, pixel + size, 2 * size) != 0)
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
  if (m_Ahead.valid())
  {
    image->SetPixelContainer(m_Ahead.get()->GetPixelContainer());
    image->SetBufferedRegion(image->GetLargestPossibleRegion());
    return;
  }
  this->AllocateOutputs();
  this->Read(Box::Of(image->GetBufferedRegion()), PixelsOf(*image));
}
} // namespace itkcl
