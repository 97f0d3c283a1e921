#include "RawPixels.h"

#include "Gzip/GzipWriter.h"
#include "Gzip/ParallelInflate.h"
#include "Threads.h"

#include <fstream>

namespace itkcl
{
namespace
{
/** The most that deflate shrinks anything. */
constexpr std::uint64_t BestDeflation = 1032;

void ReadPlain(const fs::path & file, std::uint64_t start, std::size_t bytes, char * stored)
{
  ParallelFor(bytes,
              [&](std::size_t first, std::size_t length)
              {
                std::ifstream stream(file, std::ios::binary);
                stream.seekg(static_cast<std::streamoff>(start + first));
                if (!stream.read(stored + first, static_cast<std::streamsize>(length)))
                {
                  Refuse("it is cut short, or its disk has failed.");
                }
              });
}

void WritePlain(const fs::path & file, std::ios::openmode mode, std::string_view bytes)
{
  errno = 0;
  std::ofstream stream(file, std::ios::binary | mode);
  // Windows counts the bytes of a write in an int.
  constexpr std::size_t mostAtOnce = std::size_t{ 1 } << 30;
  for (std::size_t done = 0; done < bytes.size(); done += mostAtOnce)
  {
    stream << bytes.substr(done, mostAtOnce);
  }
  stream.close();
  if (!stream)
  {
    throw fs::filesystem_error("", std::error_code(errno != 0 ? errno : EIO, std::generic_category()));
  }
}

class RawDecoder : public Decoder
{
public:
  RawDecoder(FileHeader header, FileLayout layout, PixelEncoding encoding)
    : m_Layout(std::move(layout))
    , m_Encoding(std::move(encoding))
  {
    Header = std::move(header);
    Header.CanStream = !m_Layout.IsDeflated;
    m_Layout.CheckLength(Header.Image, { m_Encoding.Type, Header.Image.Pixel.Components });
  }

  void Read(const Box & slab, char * pixels) override
  {
    const ImageInfo & image = Header.Image;
    const unsigned int planes = m_Encoding.IsPlanar ? image.Pixel.Components : 1;
    const PixelFormat inPlane{ m_Encoding.Type, image.Pixel.Components / planes };
    const std::size_t bytes = inPlane.Bytes(slab);
    const std::unique_ptr<char[]> aside(m_Encoding.IsInPlace(image.Pixel) ? nullptr : new char[bytes * planes]);
    char * const stored = aside ? aside.get() : pixels;
    TakePages(aside.get(), aside ? bytes * planes : 0);
    if (m_Layout.IsDeflated)
    {
      m_Layout.Inflate(image, bytes * planes, stored, IsAbandoned);
    }
    for (unsigned int plane = 0; !m_Layout.IsDeflated && plane < planes; ++plane)
    {
      const std::uint64_t first = plane * inPlane.Bytes(image.Largest) + SlabOffset(slab, image.Largest, inPlane);
      ReadPlain(m_Layout.File, m_Layout.Start + m_Layout.Offset + first, bytes, stored + plane * bytes);
    }
    m_Encoding.Decode(stored, static_cast<std::size_t>(slab.Pixels()), image.Pixel, pixels);
  }

private:
  FileLayout m_Layout;
  PixelEncoding m_Encoding;
};

class RawEncoder : public Encoder
{
public:
  RawEncoder(fs::path file, std::string header, const ImageInfo & image, PixelEncoding encoding)
    : m_File(std::move(file))
    , m_Pixel(image.Pixel)
    , m_Encoding(std::move(encoding))
  {
    CanStream = !m_Encoding.IsPlanar;
    if (m_File.extension() == ".gz")
    {
      m_Gzip.emplace(m_File, header.size() + m_Pixel.Bytes(image.Largest), SizeOf(m_Pixel.Type)).Append(header);
    }
    else
    {
      WriteBytes(m_File, header);
    }
  }

  void Write(const Box & slab, const char * pixels) override
  {
    if (!m_Encoding.IsPlanar)
    {
      return this->Append({ pixels, m_Pixel.Bytes(slab) });
    }
    constexpr std::size_t mostAtOnce = std::size_t{ 1 } << 25;
    const auto count = static_cast<std::size_t>(slab.Pixels());
    const std::size_t size = SizeOf(m_Pixel.Type);
    std::vector<char> part(std::min(count, mostAtOnce) * size);
    for (unsigned int plane = 0; plane < m_Pixel.Components; ++plane)
    {
      const char * const source = pixels + (m_Encoding.Order.empty() ? plane : m_Encoding.Order[plane]) * size;
      for (std::size_t first = 0; first < count; first += mostAtOnce)
      {
        const std::size_t length = std::min(mostAtOnce, count - first);
        CopyValues(m_Pixel.Type, length, source + first * m_Pixel.Size(), m_Pixel.Components, part.data(), 1);
        Negate(m_Pixel.Type, plane < 2 && m_Encoding.IsNegated[plane] ? length : 0, part.data(), 1);
        this->Append({ part.data(), length * size });
      }
    }
  }

private:
  void Append(std::string_view bytes) { m_Gzip ? m_Gzip->Append(bytes) : WritePlain(m_File, std::ios::app, bytes); }

  fs::path m_File;
  PixelFormat m_Pixel;
  PixelEncoding m_Encoding;
  std::optional<GzipWriter> m_Gzip;
};
} // namespace

void FileLayout::CheckLength(const ImageInfo & image, PixelFormat stored) const
{
  std::error_code error;
  const std::uint64_t length = fs::file_size(File, error);
  if (error)
  {
    Refuse("the file of its pixels, ", File.filename().string(), ", is missing.");
  }
  auto bytes = static_cast<double>(stored.Size());
  for (const std::int64_t pixels : image.Largest.Size)
  {
    bytes *= static_cast<double>(static_cast<std::uint64_t>(pixels));
  }
  if ((static_cast<double>(Offset) + bytes) / (IsDeflated ? BestDeflation : 1) >
      static_cast<double>(length - std::min(length, Start)))
  {
    Refuse("it is too short for its ", SizeText(image.Largest, image.Dimension), " pixels.");
  }
}

void FileLayout::Inflate(const ImageInfo & image,
                         std::uint64_t bytes,
                         char * target,
                         const std::atomic<bool> & stop) const
{
  if (const auto verdict = PackedBytes{ File, Start, Offset, bytes }.Unpack(target, stop);
      verdict != PackedBytes::Whole)
  {
    Refuse(verdict == PackedBytes::TooShort
             ? Text("it is too short for its ", SizeText(image.Largest, image.Dimension), " pixels, or damaged.")
             : "its compressed pixels are damaged.");
  }
}

DecoderPointer OpenRawPixels(FileHeader header, FileLayout layout, PixelEncoding encoding)
{
  return std::make_unique<RawDecoder>(std::move(header), std::move(layout), std::move(encoding));
}

EncoderPointer CreateRawPixels(fs::path file, std::string header, const ImageInfo & image, PixelEncoding encoding)
{
  return std::make_unique<RawEncoder>(std::move(file), std::move(header), image, std::move(encoding));
}

void WriteBytes(const fs::path & file, std::string_view bytes)
{
  WritePlain(file, std::ios::trunc, bytes);
}
} // namespace itkcl
