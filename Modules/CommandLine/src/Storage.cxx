#include "Storage.h"

#include "NiftiHeader.h"
#include "itkByteSwapper.h"
#include "itkOpenCLText.h"
#include "itk_zlib.h"

#include <fstream>

namespace itkcl
{
namespace
{
namespace fs = std::filesystem;

/** The most that deflate shrinks anything. */
constexpr std::uint64_t BestDeflation = 1032;

/** The fields of a text header, by their names in lower case. `end` is the offset after its last line. */
std::map<std::string, std::string> Fields(const std::string & file, char separator, std::uint64_t & end)
{
  std::map<std::string, std::string> fields;
  std::ifstream stream(file, std::ios::binary);
  for (std::string line; fields.count("elementdatafile") == 0 && std::getline(stream, line);)
  {
    end += line.size() + 1;
    line.erase(line.find_last_not_of(" \t\r") + 1);
    if (line.empty() && separator == ':')
    {
      break;
    }
    if (const std::size_t at = line.find(separator); at != std::string::npos)
    {
      const std::size_t value = std::min(line.find_first_not_of(" \t", at + 1), line.size());
      fields[Lowercase(Join(Words(line.substr(0, at)), ""))] = line.substr(value);
    }
  }
  return fields;
}

bool NamesSeveralFiles(const std::string & name)
{
  return name.rfind("LIST", 0) == 0 || name.find('%') != std::string::npos;
}

bool IsSwapped(bool isBigEndian)
{
  return isBigEndian != itk::ByteSwapper<int>::SystemIsBigEndian();
}

void DescribeMetaImage(Storage & storage)
{
  std::uint64_t end = 0;
  auto fields = Fields(storage.File.string(), '=', end);
  const auto isOn = [&](const char * name) { return fields[name].find_first_of("Tt1") == 0; };
  const std::string name = fields["elementdatafile"];
  if (NamesSeveralFiles(name) || (!fields["binarydata"].empty() && !isOn("binarydata")))
  {
    return;
  }
  const bool isLocal = Lowercase(name) == "local";
  storage.File = isLocal ? storage.File : storage.File.parent_path() / name;
  storage.Start = isLocal ? end : 0;
  storage.Kind = isOn("compresseddata") ? Storage::Deflated : Storage::Plain;
  if (!fs::exists(storage.File) && fs::exists(storage.File.string() + ".gz"))
  {
    storage.File += ".gz";
    storage.Kind = Storage::Deflated;
  }
  if (const auto skipped = Scalar::Parse(fields["headersize"]); skipped && skipped->As<double>() != 0)
  {
    storage.Start = std::max<std::int64_t>(skipped->As<std::int64_t>(), 0);
    storage.Kind = storage.Kind == Storage::Plain ? Storage::Plain : Storage::Coded;
  }
  storage.IsVerbatim = !IsSwapped(isOn("binarydatabyteordermsb") || isOn("elementbyteordermsb"));
}

void DescribeNrrd(Storage & storage, const ImageInfo & info)
{
  std::uint64_t end = 0;
  auto fields = Fields(storage.File.string(), ':', end);
  const std::string name = fields["datafile"];
  const std::string encoding = Lowercase(fields["encoding"]);
  if (NamesSeveralFiles(name) || (encoding != "raw" && encoding != "gzip" && encoding != "gz"))
  {
    return;
  }
  const bool skips = fields.count("lineskip") + fields.count("byteskip") > 0;
  storage.File = name.empty() ? storage.File : storage.File.parent_path() / name;
  storage.Start = name.empty() ? end : 0;
  storage.Kind = encoding == "raw" ? Storage::Plain : skips ? Storage::Coded : Storage::Deflated;
  storage.IsVerbatim = info.Pixel.Components == 1 && !IsSwapped(Lowercase(fields["endian"]) == "big");
}

void DescribeNifti(Storage & storage, const ImageInfo & info)
{
  const auto header = NiftiHeader::Read(storage.File);
  if (!header)
  {
    return;
  }
  for (unsigned int axis = 0; axis < std::min(info.Dimension, 3U); ++axis)
  {
    // ITK makes it 1.
    if (header->Spacing(axis) == 0 && info.Largest.Size[axis] > 1)
    {
      throw std::runtime_error(Text("axis ", axis, " has a spacing of 0."));
    }
  }
  storage.File = header->PixelFile();
  storage.Kind = IsGzip(storage.File) ? Storage::Deflated : Storage::Plain;
  storage.Offset = header->PixelOffset();
  storage.IsVerbatim = header->IsVerbatim() && info.Pixel.Components == 1;
  storage.Bytes = header->IsScaled()
                    ? storage.Bytes / SizeOf(info.Pixel.Type) * header->ComponentSize(info.Pixel.Components)
                    : storage.Bytes;
}

std::string Content(const std::string & file)
{
  std::ostringstream content;
  content << std::ifstream(file, std::ios::binary).rdbuf();
  return content.str();
}

std::uint64_t LittleEndian(const std::string & bytes, std::size_t at)
{
  std::uint64_t value = 0;
  for (std::size_t i = std::min(at + 4, bytes.size()); i > at; --i)
  {
    value = value << 8 | static_cast<unsigned char>(bytes[i - 1]);
  }
  return value;
}

bool IsWholeJpeg(const std::string & bytes)
{
  // A thumbnail has an end mark of its own, so the segments before the pixels are stepped over.
  std::size_t at = 2;
  const auto byte = [&](std::size_t offset) { return static_cast<unsigned char>(bytes[at + offset]); };
  while (at + 4 <= bytes.size() && byte(0) == 0xFF && byte(1) != 0xDA)
  {
    at += byte(1) == 0xFF ? 1 : 2 + 256 * byte(2) + byte(3);
  }
  return bytes.find("\xFF\xD9", at) != std::string::npos;
}

bool IsWholeDicom(const std::string & bytes, std::uint64_t pixels)
{
  using namespace std::string_literals;
  const std::string tag = "\xE0\x7F\x10\x00"s;
  for (std::size_t at = bytes.find(tag); at != std::string::npos; at = bytes.find(tag, at + 1))
  {
    const bool hasType = bytes.compare(at + 4, 4, "OW\0\0"s) == 0 || bytes.compare(at + 4, 4, "OB\0\0"s) == 0;
    const std::size_t start = at + (hasType ? 12 : 8);
    const std::uint64_t length = LittleEndian(bytes, start - 4);
    if (length == 0xFFFFFFFF)
    {
      return bytes.find("\xFE\xFF\xDD\xE0", start) != std::string::npos;
    }
    // Any other length is an icon's, or these bytes were no tag.
    if (length >= pixels && length <= 8 * pixels)
    {
      return start + length <= bytes.size();
    }
  }
  return true;
}
} // namespace

Storage Storage::Of(const itk::ImageIOBase & io, const ImageInfo & info)
{
  Storage storage;
  storage.File = io.GetFileName();
  storage.SizeText = itk::ocl::detail::SizeText(info.Largest, info.Dimension);
  storage.Bytes = info.Pixel.Bytes(info.Largest);
  const std::string format = FormatOf(io);
  if (format == "Meta")
  {
    DescribeMetaImage(storage);
  }
  else if (format == "Nrrd")
  {
    DescribeNrrd(storage, info);
  }
  else if (format == "Nifti")
  {
    DescribeNifti(storage, info);
  }
  else if (format == "Gipl" || format == "MRC" || (format == "VTK" && io.GetFileType() != itk::IOFileEnum::ASCII))
  {
    storage.Kind = format == "Gipl" && IsGzip(storage.File) ? Deflated : Plain;
    storage.Offset = format == "Gipl" ? 256 : format == "MRC" ? 1024 : 0;
  }
  else if (format == "PNG")
  {
    // A pixel may be stored as one bit.
    storage.Kind = Coded;
    storage.Bytes = static_cast<std::uint64_t>(info.Largest.Pixels()) / 8;
  }
  return storage;
}

void Storage::CheckLength() const
{
  std::error_code error;
  const std::uint64_t length = fs::file_size(File, error);
  if (error)
  {
    throw std::runtime_error(Text("the file of its pixels, ", File.filename().string(), ", is missing."));
  }
  const std::uint64_t stored = length - std::min(length, Start);
  if (Kind != Unknown && (Offset + Bytes) / (Kind == Plain ? 1 : BestDeflation) > stored)
  {
    throw std::runtime_error(Text("it is too short for its ", SizeText, " pixels."));
  }
}

void Storage::Inflate(char * pixels) const
{
  constexpr int zlibOrGzip = 47;
  constexpr std::uint64_t chunk = 1 << 20;
  std::ifstream file(File, std::ios::binary);
  file.seekg(static_cast<std::streamoff>(Start));
  z_stream stream{};
  if (inflateInit2(&stream, zlibOrGzip) != Z_OK)
  {
    throw std::bad_alloc();
  }
  std::vector<char> input(chunk);
  std::vector<char> unwanted(chunk);
  std::uint64_t done = 0;
  int status = Z_OK;
  // It goes on past the pixels, to the checksum. Parallel packers write several streams in a row.
  while (status == Z_OK || (status == Z_STREAM_END && done < Offset + Bytes && inflateReset(&stream) == Z_OK))
  {
    if (stream.avail_in == 0)
    {
      stream.next_in = reinterpret_cast<Bytef *>(input.data());
      stream.avail_in = static_cast<uInt>(file.read(input.data(), chunk).gcount());
    }
    const bool isWanted = pixels != nullptr && done >= Offset && done < Offset + Bytes;
    const std::uint64_t room = std::min(chunk,
                                        isWanted        ? Offset + Bytes - done
                                        : done < Offset ? Offset - done
                                                        : chunk);
    stream.next_out = reinterpret_cast<Bytef *>(isWanted ? pixels + (done - Offset) : unwanted.data());
    stream.avail_out = static_cast<uInt>(room);
    status = inflate(&stream, Z_NO_FLUSH);
    done += room - stream.avail_out;
  }
  inflateEnd(&stream);
  if (status != Z_STREAM_END)
  {
    throw std::runtime_error(status == Z_BUF_ERROR ? Text("it is too short for its ", SizeText, " pixels, or damaged.")
                                                   : "its compressed pixels are damaged.");
  }
}

void CheckDecimalPoints(const std::string & metaImage)
{
  std::uint64_t end = 0;
  auto fields = Fields(metaImage, '=', end);
  for (const char * name : { "elementspacing", "elementsize", "offset", "origin", "position", "transformmatrix" })
  {
    if (fields[name].find(',') != std::string::npos)
    {
      throw std::runtime_error(
        Text("its header has the numbers \"", fields[name], "\". Write a decimal point, not a decimal comma."));
    }
  }
}

bool IsWhole(const itk::ImageIOBase & io)
{
  const std::string format = FormatOf(io);
  if (format != "JPEG" && format != "BMP" && format != "GDCM")
  {
    return true;
  }
  const std::string bytes = Content(io.GetFileName());
  return format == "JPEG"  ? IsWholeJpeg(bytes)
         : format == "BMP" ? LittleEndian(bytes, 2) <= bytes.size()
                           : IsWholeDicom(bytes, io.GetImageSizeInComponents());
}
} // namespace itkcl
