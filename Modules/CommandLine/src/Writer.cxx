#include "Writer.h"

#include "Console.h"
#include "itkImageIOFactory.h"
#include "itkOpenCLText.h"

#include <cerrno>
#include <cstring>
#include <fstream>

namespace itkcl
{
namespace
{
constexpr std::int64_t LongestNiftiAxis = 32767;

ImageInfo ReadBack(const std::string & file)
{
  const auto io = itk::ImageIOFactory::CreateImageIO(file.c_str(), itk::IOFileModeEnum::ReadMode);
  if (!io)
  {
    throw std::runtime_error("what was written cannot be read back.");
  }
  io->SetFileName(file);
  io->ReadImageInformation();
  return InfoOfFile(*io);
}
} // namespace

Writer::Writer(const std::string & path, const ImageInfo & info, itk::IOPixelEnum kind)
  : m_Draft(path)
  , m_Info(info)
  , m_Kind(kind)
{
  const auto io = this->NewIO(info);
  const auto & size = info.Largest.Size;
  try
  {
    if (std::string(io->GetNameOfClass()) == "NiftiImageIO" &&
        *std::max_element(size.begin(), size.end()) > LongestNiftiAxis)
    {
      throw std::runtime_error(Text("An axis can have ", LongestNiftiAxis, " pixels."));
    }
    this->TrySample();
  }
  catch (const std::exception & error)
  {
    throw std::runtime_error(Text("Cannot write ",
                                  path,
                                  ": its format does not take ",
                                  SizeText(info.Largest, info.Dimension),
                                  " pixels of ",
                                  info.Pixel.Components > 1 ? Text(info.Pixel.Components, " x ") : "",
                                  UserName(info.Pixel.Type),
                                  " (",
                                  MessageOf(error),
                                  "). Use .mha, which takes any, or change the type with Type=."));
  }
  io->SetUseStreamedWriting(true);
  m_Mode = info.Pixel.Components == 1 && PlainNiftiOffset(m_Draft.Path()) ? Mode::Appended
           : io->CanStreamWrite()                                         ? Mode::Streamed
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
void Writer::TrySample()
{
  ImageInfo sample = m_Info;
  for (std::int64_t & length : sample.Largest.Size)
  {
    length = std::min<std::int64_t>(length, 2);
  }
  const std::vector<char> pixels(sample.Pixel.Bytes(sample.Largest));
  this->NewIO(sample)->Write(pixels.data());
  const ImageInfo read = ReadBack(m_Draft.Path());
  if (read.Largest.Size != sample.Largest.Size || read.Pixel.Type != sample.Pixel.Type ||
      read.Pixel.Components < sample.Pixel.Components)
  {
    throw std::runtime_error(read.Largest.Size != sample.Largest.Size ? "it has fewer dimensions"
                                                                      : "it would change the pixel type");
  }
}

void Writer::Write(const Box & slab, const char * pixels)
{
  // Several of ITK's writers ignore a failed write, which then shows only in errno.
  errno = 0;
  std::string failure;
  try
  {
    this->WriteSlab(slab, pixels);
  }
  catch (const std::exception & error)
  {
    failure = MessageOf(error);
  }
  if (errno == ENOSPC || errno == EFBIG || errno == EDQUOT || errno == EIO)
  {
    failure = Text(std::strerror(errno), ".");
  }
  if (!failure.empty())
  {
    throw std::runtime_error(Text("Cannot write ", m_Draft.Target(), ": ", failure));
  }
}

void Writer::WriteSlab(const Box & slab, const char * pixels)
{
  const std::size_t bytes = m_Info.Pixel.Bytes(slab);
  if (slab == m_Info.Largest)
  {
    this->NewIO(m_Info)->Write(pixels);
  }
  else if (m_Mode == Mode::Streamed)
  {
    const auto io = this->NewIO(m_Info);
    io->SetUseStreamedWriting(true);
    io->SetIORegion(FileRegion(slab, m_Info));
    io->Write(pixels);
  }
  else if (m_Mode == Mode::Whole)
  {
    m_Gathered.reserve(m_Info.Pixel.Bytes(m_Info.Largest));
    m_Gathered.insert(m_Gathered.end(), pixels, pixels + bytes);
    if (m_Gathered.size() == m_Info.Pixel.Bytes(m_Info.Largest))
    {
      this->WriteSlab(m_Info.Largest, m_Gathered.data());
    }
  }
  else
  {
    if (slab.Index == m_Info.Largest.Index)
    {
      this->WriteNiftiHeader();
    }
    std::ofstream stream(m_Draft.Path(), std::ios::binary | std::ios::app);
    stream.exceptions(std::ios::failbit | std::ios::badbit);
    stream.write(pixels, static_cast<std::streamsize>(bytes)).flush();
  }
}

/** ITK writes the sample's header, which differs from the image's only in the lengths. */
void Writer::WriteNiftiHeader()
{
  this->TrySample();
  std::filesystem::resize_file(m_Draft.Path(), PlainNiftiOffset(m_Draft.Path()).value());
  for (unsigned int axis = 0; axis < m_Info.Dimension; ++axis)
  {
    SetNiftiLength(m_Draft.Path(), axis, m_Info.Largest.Size[axis]);
  }
}
} // namespace itkcl
