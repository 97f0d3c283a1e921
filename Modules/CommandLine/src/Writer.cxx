#include "Writer.h"

#include "Complaints.h"
#include "Console.h"
#include "NiftiHeader.h"
#include "Unpacking.h"
#include "itkImageIOFactory.h"
#include "itkOpenCLText.h"

#include <cerrno>
#include <fstream>

namespace itkcl
{
namespace
{
std::int64_t LongestAxis(const std::string & format)
{
  const std::map<std::string, std::int64_t> limits{
    { "Nifti", 32767 }, { "Gipl", 65535 }, { "GDCM", 65535 }, { "JPEG", 65500 }, { "PNG", 1000000 }
  };
  return limits.count(format) > 0 ? limits.at(format) : std::numeric_limits<int>::max();
}

itk::ImageIOBase::Pointer ReadBack(itk::ImageIOBase::Pointer writer)
{
  itk::ImageIOBase::Pointer io = dynamic_cast<itk::ImageIOBase *>(writer->CreateAnother().GetPointer());
  io->SetFileName(writer->GetFileName());
  // Some close their file only now.
  writer = nullptr;
  io->ReadImageInformation();
  return io;
}

void WriteBytes(const std::filesystem::path & file, std::ios::openmode mode, std::string_view bytes)
{
  std::ofstream stream(file, std::ios::binary | mode);
  stream.exceptions(std::ios::failbit | std::ios::badbit);
  stream.write(bytes.data(), static_cast<std::streamsize>(bytes.size()));
  stream.close();
}
} // namespace

Writer::Writer(const std::string & path, const ImageInfo & info, itk::IOPixelEnum kind)
  : m_Draft(path)
  , m_Info(info)
  , m_Kind(kind)
{
  const auto io = this->NewIO(info);
  const auto & size = info.Largest.Size;
  const std::filesystem::path name = WithLowercaseExtension(path).filename();
  if ((name.extension() == ".mhd" || name.extension() == ".nhdr") && NamesSeveralFiles(name.string()))
  {
    throw std::runtime_error(
      Text("Cannot write ",
           path,
           ": this format takes a name with % in it, or LIST at its start, for a series of files. Choose another."));
  }
  errno = 0;
  try
  {
    if (*std::max_element(size.begin(), size.end()) > LongestAxis(FormatOf(*io)))
    {
      throw std::runtime_error(Text("an axis can have ", LongestAxis(FormatOf(*io)), " pixels"));
    }
    m_Storage = this->TrySample();
  }
  catch (const std::exception & error)
  {
    m_Draft.CheckDisk();
    throw std::runtime_error(Text("Cannot write ",
                                  path,
                                  ": its format does not take ",
                                  SizeText(info.Largest, info.Dimension),
                                  " pixels of ",
                                  info.Pixel.Components > 1 ? Text(info.Pixel.Components, " x ") : "",
                                  UserName(info.Pixel.Type),
                                  " (",
                                  m_Draft.Renamed(MessageOf(error)),
                                  "). Use .mha, which takes any, or change the type with Type=."));
  }
  io->SetUseStreamedWriting(true);
  m_Draft.CheckCompanions();
  const bool isDirectNifti = FormatOf(*io) == "Nifti" && m_Storage.Direct;
  m_IsPlanar = isDirectNifti && m_Storage.Direct->IsPlanar;
  m_Mode = isDirectNifti && IsGzip(name)              ? Mode::Packed
           : isDirectNifti || FormatOf(*io) == "Meta" ? Mode::Appended
           : io->CanStreamWrite()                     ? Mode::Streamed
                                                      : Mode::Whole;
  m_Draft.Clear();
}

itk::ImageIOBase::Pointer Writer::NewIO(const ImageInfo & info) const
{
  auto io = itk::ImageIOFactory::CreateImageIO(m_Draft.Path().c_str(), itk::IOFileModeEnum::WriteMode);
  if (!io)
  {
    throw itk::OpenCLArgumentError(
      Text("Cannot write ",
           m_Draft.Target(),
           ": ITK knows no format with that extension. Use .nii.gz, .nii, .mha, .nrrd, .tif or .png."));
  }
  io->SetFileName(m_Draft.Path());
  DescribeFile(info, m_Kind, *io);
  return io;
}

/** Some of ITK's writers drop slices or change the type without a word, so a small sample is written and read back. */
Storage Writer::TrySample()
{
  const Complaints ignored;
  ImageInfo sample = m_Info;
  for (std::int64_t & length : sample.Largest.Size)
  {
    length = std::min<std::int64_t>(length, 2);
  }
  const std::vector<char> pixels(sample.Pixel.Bytes(sample.Largest));
  auto io = this->NewIO(sample);
  io->Write(pixels.data());
  io = ReadBack(std::move(io));
  const ImageInfo read = InfoOfFile(*io);
  if (read.Largest.Size != sample.Largest.Size || read.Pixel.Type != sample.Pixel.Type ||
      read.Pixel.Components < sample.Pixel.Components)
  {
    throw std::runtime_error(read.Largest.Size != sample.Largest.Size ? "it has fewer dimensions"
                                                                      : "it would change the pixel type");
  }
  return Storage::Of(*io, read);
}

void Writer::Write(const Box & slab, const char * pixels)
{
  const Complaints ignored;
  errno = 0;
  try
  {
    this->WriteSlab(slab, pixels);
  }
  catch (const std::exception & error)
  {
    m_Draft.CheckDisk();
    throw std::runtime_error(Text("Cannot write ", m_Draft.Target(), ": ", m_Draft.Renamed(MessageOf(error))));
  }
  m_Draft.CheckDisk();
}

void Writer::WriteSlab(const Box & slab, const char * pixels)
{
  const std::size_t bytes = m_Info.Pixel.Bytes(slab);
  if (!this->CanStream() && slab != m_Info.Largest)
  {
    m_Gathered.reserve(m_Info.Pixel.Bytes(m_Info.Largest));
    m_Gathered.insert(m_Gathered.end(), pixels, pixels + bytes);
    if (m_Gathered.size() == m_Info.Pixel.Bytes(m_Info.Largest))
    {
      this->WriteSlab(m_Info.Largest, m_Gathered.data());
    }
  }
  else if (m_Mode == Mode::Appended || m_Mode == Mode::Packed)
  {
    if (slab.Index == m_Info.Largest.Index)
    {
      this->WriteHeader();
    }
    m_IsPlanar ? this->AppendPlanes(pixels) : this->Append({ pixels, bytes });
  }
  else
  {
    const auto io = this->NewIO(m_Info);
    if (const std::string format = FormatOf(*io); format == "PNG" || format == "JPEG" || format == "GDCM")
    {
      m_Draft.CheckRoom(bytes);
    }
    io->SetUseStreamedWriting(slab != m_Info.Largest);
    io->SetIORegion(FileRegion(slab, m_Info));
    io->Write(pixels);
  }
}

/** ITK writes the sample's header, which differs from the image's only in the lengths. MetaIO could stream, but it
 * then writes into any file in the working folder that has the name of the pixels' own. */
void Writer::WriteHeader()
{
  m_Storage = this->TrySample();
  std::string header;
  if (m_Mode == Mode::Packed)
  {
    header.resize(m_Storage.Offset);
    if (PackedBytes{ m_Storage.File, 0, 0, header.size() }.Unpack(header.data(), false) != PackedBytes::Whole)
    {
      throw std::runtime_error("its header could not be written.");
    }
  }
  else
  {
    std::filesystem::resize_file(m_Storage.File, m_Storage.Start + m_Storage.Offset);
    header = Content(m_Draft.Path());
  }
  if (FormatOf(*this->NewIO(m_Info)) == "Meta")
  {
    const std::size_t start = header.find("\nDimSize =") + 1;
    const std::string lengths = Join(Split(SizeText(m_Info.Largest, m_Info.Dimension), 'x'), " ");
    header.replace(start, header.find('\n', start) - start, "DimSize = " + lengths);
  }
  else
  {
    for (unsigned int axis = 0; axis < m_Info.Dimension; ++axis)
    {
      NiftiHeader::SetLength(header, axis, m_Info.Largest.Size[axis]);
    }
  }
  if (m_Mode == Mode::Packed)
  {
    m_Gzip.emplace(m_Storage.File, header.size() + m_Info.Pixel.Bytes(m_Info.Largest)).Append(header);
  }
  else
  {
    WriteBytes(m_Draft.Path(), std::ios::trunc, header);
  }
}

void Writer::Append(std::string_view bytes)
{
  m_Gzip ? m_Gzip->Append(bytes) : WriteBytes(m_Storage.File, std::ios::app, bytes);
}

void Writer::AppendPlanes(const char * pixels)
{
  constexpr std::size_t mostAtOnce = std::size_t{ 1 } << 25;
  const auto count = static_cast<std::size_t>(m_Info.Largest.Pixels());
  const std::size_t size = SizeOf(m_Info.Pixel.Type);
  std::vector<char> part(std::min(count, mostAtOnce) * size);
  for (unsigned int component = 0; component < m_Info.Pixel.Components; ++component)
  {
    for (std::size_t first = 0; first < count; first += mostAtOnce)
    {
      const std::size_t length = std::min(mostAtOnce, count - first);
      const char * const source = pixels + first * m_Info.Pixel.Size() + component * size;
      CopyValues(m_Info.Pixel.Type, length, source, m_Info.Pixel.Components, part.data(), 1);
      this->Append({ part.data(), length * size });
    }
  }
}
} // namespace itkcl
