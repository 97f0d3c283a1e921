#include "Storage.h"

#include "NiftiHeader.h"
#include "Threads.h"
#include "Unpacking.h"
#include "itkByteSwapper.h"
#include "itkOpenCLText.h"

#include <fstream>
#include <memory>

#if __has_include(<sys/mman.h>)
#include <sys/mman.h>
#endif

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

Coding InByteOrder(const ImageInfo & info, bool isBigEndian)
{
  return { info.Pixel.Type, isBigEndian != itk::ByteSwapper<int>::SystemIsBigEndian() };
}

void DescribeMetaImage(Storage & storage, const ImageInfo & info)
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
    return;
  }
  const char * order = fields.count("binarydatabyteordermsb") > 0 ? "binarydatabyteordermsb" : "elementbyteordermsb";
  storage.Direct = InByteOrder(info, isOn(order));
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
  if (!skips && info.Pixel.Components == 1)
  {
    storage.Direct = InByteOrder(info, Lowercase(fields["endian"]) == "big");
  }
}

std::optional<Coding> CodingOfNifti(const NiftiHeader & header, const ImageInfo & info)
{
  const std::optional<ScalarType> type = header.StoredType();
  const bool isPlanar = type && info.Pixel.Components > 1;
  const PixelFormat scaled{ type == ScalarType::Double ? ScalarType::Double : ScalarType::Float };
  if (!header.IsOneFile() || (isPlanar && !header.HasPlainVectors()) ||
      (header.IsScaled() && !(type && info.Pixel == scaled)))
  {
    return std::nullopt;
  }
  Coding coding{ header.IsScaled() ? *type : info.Pixel.Type, header.IsSwapped(), isPlanar };
  coding.ClearsNonFinite = true;
  coding.IsScaled = header.IsScaled();
  coding.Slope = header.Slope();
  coding.Intercept = header.Intercept();
  return coding;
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
  storage.Direct = CodingOfNifti(*header, info);
  if (header->IsScaled())
  {
    const std::size_t size =
      storage.Direct ? SizeOf(storage.Direct->Type) : header->ComponentSize(info.Pixel.Components);
    storage.Bytes = storage.Bytes / SizeOf(info.Pixel.Type) * size;
  }
}

void ReadPlain(const fs::path & file, std::uint64_t start, std::size_t bytes, char * stored)
{
  InStretches(bytes,
              [&](std::size_t first, std::size_t length)
              {
                std::ifstream stream(file, std::ios::binary);
                stream.seekg(static_cast<std::streamoff>(start + first));
                if (!stream.read(stored + first, static_cast<std::streamsize>(length)))
                {
                  throw std::runtime_error("it is cut short, or its disk has failed.");
                }
              });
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
    DescribeMetaImage(storage, info);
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

void Storage::Inflate(char * stored, const std::atomic<bool> & stop) const
{
  if (const auto verdict = PackedBytes{ File, Start, Offset, Bytes }.Unpack(stored, stop);
      verdict != PackedBytes::Whole)
  {
    throw std::runtime_error(verdict == PackedBytes::TooShort
                               ? Text("it is too short for its ", SizeText, " pixels, or damaged.")
                               : "its compressed pixels are damaged.");
  }
}

void Storage::Read(const ImageInfo & info, const Box & slab, char * pixels, const std::atomic<bool> & stop) const
{
  const PixelFormat format{ Direct->Type, info.Pixel.Components };
  const std::size_t bytes = format.Bytes(slab);
  const bool isInPlace = format == info.Pixel && !Direct->IsPlanar;
  const std::unique_ptr<char[]> aside(isInPlace ? nullptr : new char[bytes]);
  char * const stored = isInPlace ? pixels : aside.get();
  TakePages(aside.get(), isInPlace ? 0 : bytes);
  Kind == Deflated ? this->Inflate(stored, stop)
                   : ReadPlain(File, Start + Offset + SlabOffset(slab, info.Largest, format), bytes, stored);
  Direct->Decode(stored, static_cast<std::size_t>(slab.Pixels()), info.Pixel, pixels);
}

bool NamesSeveralFiles(const std::string & name)
{
  return name.rfind("LIST", 0) == 0 || name.find('%') != std::string::npos;
}

void TakePages(char * memory, std::size_t bytes)
{
  constexpr std::size_t page = 4096;
#ifdef MADV_HUGEPAGE
  constexpr std::size_t hugePage = std::size_t{ 2 } << 20;
  void * aligned = memory;
  if (std::size_t rest = bytes; std::align(hugePage, hugePage, aligned, rest) != nullptr)
  {
    madvise(aligned, rest - rest % hugePage, MADV_HUGEPAGE);
  }
#endif
  InStretches(bytes,
              [&](std::size_t first, std::size_t length)
              {
                for (std::size_t at = first; at < first + length; at += page)
                {
                  memory[at] = 0;
                }
              });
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
} // namespace itkcl
