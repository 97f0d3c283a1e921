#include "ImageReader.h"

#include "Formats.h"
#include "Messages.h"
#include "PixelEncoding.h"
#include "Threads.h"

#include <cstring>

namespace itkcl
{
namespace
{
template <typename TAction>
void NamingTheFile(const std::string & path, const TAction & action)
{
  const std::string start = Text("Cannot read ", path, ": ");
  try
  {
    action();
  }
  catch (const SeveralSeries & error)
  {
    throw SeveralSeries(start + error.what(), error.All);
  }
  catch (const std::exception & error)
  {
    Refuse(start, MessageOf(error));
  }
}

/** The first component of each pixel. */
class GreyOfColour : public Decoder
{
public:
  explicit GreyOfColour(DecoderPointer colour)
    : m_Colour(std::move(colour))
  {
    Header = m_Colour->Header;
    Header.Image.Pixel.Components = 1;
  }

  void Read(const Box & slab, char * pixels) override
  {
    const PixelFormat colour = m_Colour->Header.Image.Pixel;
    std::vector<char> bytes(colour.Bytes(slab));
    m_Colour->Read(slab, bytes.data());
    CopyValues(colour.Type, slab.Pixels(), bytes.data(), colour.Components, pixels, 1);
  }

private:
  DecoderPointer m_Colour;
};

bool HasOnlyGreys(Decoder & decoder)
{
  constexpr std::int64_t slabBytes = 16 << 20;
  const ImageInfo & image = decoder.Header.Image;
  const std::int64_t wanted = DivideUp(static_cast<std::int64_t>(image.Pixel.Bytes(image.Largest)), slabBytes);
  const std::int64_t count =
    decoder.Header.CanStream ? std::min(wanted, image.Largest.Size[SlabAxis(image.Largest)]) : 1;
  const std::size_t size = SizeOf(image.Pixel.Type);
  for (std::int64_t number = 0; number < count; ++number)
  {
    const Box slab = SlabOf(image.Largest, number, count);
    std::vector<char> bytes(image.Pixel.Bytes(slab));
    decoder.Read(slab, bytes.data());
    for (std::size_t at = 0; at < bytes.size(); at += image.Pixel.Size())
    {
      if (std::memcmp(&bytes[at], &bytes[at + size], 2 * size) != 0)
      {
        return false;
      }
    }
  }
  return true;
}
} // namespace

ImageReader::ImageReader(std::string path, const std::vector<std::string> & choices)
  : m_Path(std::move(path))
{
  NamingTheFile(m_Path, [&] { m_Decoder = OpenFile(m_Path, choices); });
}

ImageReader::~ImageReader() = default;

const FileHeader & ImageReader::Header() const
{
  return m_Decoder->Header;
}

void ImageReader::Read(const Box & slab, char * pixels)
{
  TakePages(pixels, this->Info().Pixel.Bytes(slab));
  NamingTheFile(m_Path, [&] { m_Decoder->Read(slab, pixels); });
}

void ImageReader::Abandon()
{
  m_Decoder->IsAbandoned = true;
}

bool ImageReader::TakeAsGrey()
{
  const unsigned int components = this->Info().Pixel.Components;
  const itk::IOPixelEnum kind = this->Header().Origin.Kind;
  bool isGrey = components == 2 && m_Decoder->HasAlpha;
  if (components >= 3 && (kind == itk::IOPixelEnum::RGB || kind == itk::IOPixelEnum::RGBA))
  {
    NamingTheFile(m_Path, [&] { isGrey = HasOnlyGreys(*m_Decoder); });
  }
  if (isGrey)
  {
    m_Decoder = std::make_unique<GreyOfColour>(std::move(m_Decoder));
  }
  return isGrey;
}

void ImageReader::Correct(const std::array<double, Axes> & spacing, LengthUnit unit)
{
  ImageInfo & image = m_Decoder->Header.Image;
  image = image.InUnit(unit);
  std::copy_n(spacing.begin(), image.Dimension, image.Spacing.begin());
}

void RequireChoiceTaken(const std::vector<const ImageReader *> & readers, const std::vector<std::string> & choices)
{
  const auto isChosen = [](const ImageReader * reader) { return reader->Header().IsChosen; };
  for (const ImageReader * reader : readers)
  {
    const std::vector<Series> & all = reader->Header().AllSeries;
    if (!choices.empty() && !all.empty() && std::none_of(readers.begin(), readers.end(), isChosen))
    {
      throw itk::OpenCLArgumentError(
        Text("Cannot read ", reader->Path(), ": it has no series \"", choices.front(), "\". It holds:", Listing(all)));
    }
  }
}

std::string Listing(const std::vector<Series> & all)
{
  std::string listing;
  for (const Series & series : all)
  {
    listing += Text("\n  ", series.Number, "  \"", series.Description, "\"  ", series.Size);
    for (const std::string & more : { series.Uid, series.File })
    {
      listing += more.empty() ? "" : "  " + more;
    }
  }
  return listing;
}
} // namespace itkcl
