#include "TiffPixels.h"

#include "PixelEncoding.h"

#include <cstring>
#include <fstream>
#include <map>

namespace itkcl
{
namespace
{
/** IEEE 754's binary16. */
float FromHalf(std::uint16_t half)
{
  const int exponent = half >> 10 & 31;
  const int fraction = half & 1023;
  const float size = exponent == 31
                       ? (fraction == 0 ? HUGE_VALF : std::nanf(""))
                       : std::ldexp(static_cast<float>(exponent == 0 ? 2 * fraction : 1024 + fraction), exponent - 25);
  return half >> 15 != 0 ? -size : size;
}

/** Samples that do not fill a type's bytes. Integers are packed with their highest bit first, but libtiff has put those
 * of three bytes in the host's order. */
void Widen(const TiffPage & page, const char * row, std::size_t count, char * values)
{
  const auto * const bytes = reinterpret_cast<const unsigned char *>(row);
  WithType(TypeOf(page),
           [&](auto zero)
           {
             auto * const wide = reinterpret_cast<decltype(zero) *>(values);
             for (std::size_t i = 0; page.Format == SAMPLEFORMAT_IEEEFP && i < count; ++i)
             {
               wide[i] = FromHalf(reinterpret_cast<const std::uint16_t *>(row)[i]);
             }
             for (std::size_t i = 0; page.Format != SAMPLEFORMAT_IEEEFP && i < count; ++i)
             {
               const std::size_t end = (i + 1) * page.Bits;
               const std::size_t first = i * page.Bits / 8;
               std::uint64_t window = 0;
               for (std::size_t at = first; 8 * at < end; ++at)
               {
                 window = window << 8 | bytes[page.Bits == 24 && !IsBigEndian() ? 2 * first + 2 - at : at];
               }
               const std::int64_t range = std::int64_t{ 1 } << page.Bits;
               const std::int64_t value = static_cast<std::int64_t>(window >> (8 - end % 8) % 8) & (range - 1);
               wide[i] = page.Format == SAMPLEFORMAT_INT && 2 * value >= range ? value - range : value;
             }
           });
}

/** Colours that are stored with fewer samples than pixels. Only libtiff's slow way puts those together. */
bool IsSubsampled(const TiffPage & page)
{
  return page.Photometric == PHOTOMETRIC_YCBCR && page.Compression != COMPRESSION_JPEG;
}

void ReadAsColours(const TiffFile & file, const TiffPage & page, const TiffRows & rows, char * pixels)
{
  std::vector<std::uint32_t> colours(std::size_t{ page.Width } * page.Height);
  file.CheckPixels(TIFFReadRGBAImageOriented(file, page.Width, page.Height, colours.data(), page.Orientation, 1) != 0);
  for (std::int64_t y = rows.First; y < rows.End; ++y)
  {
    for (std::int64_t i = 0; i < std::int64_t{ 3 } * page.Width; ++i)
    {
      pixels[rows.Start + y * rows.RowStep + i / 3 * rows.PixelStep + i % 3] =
        static_cast<char>(colours[y * page.Width + i / 3] >> 8 * (i % 3));
    }
  }
}

/** Unpacks a strip or a tile of so many bytes. */
void ReadBlock(const TiffFile & file,
               const TiffPage & page,
               std::uint32_t number,
               std::uint64_t earlier,
               char * bytes,
               tmsize_t count)
{
  if (earlier > 0)
  {
    const std::uint64_t plane = static_cast<std::uint64_t>(page.Width) * page.Height * page.Samples * page.Bits / 8;
    std::ifstream stream(TIFFFileName(file), std::ios::binary);
    stream.seekg(static_cast<std::streamoff>(TIFFGetStrileOffset(file, number) + earlier * plane));
    file.Check(stream.read(bytes, count).good() && page.Compression == COMPRESSION_NONE);
    SwapBytes(bytes, TIFFIsByteSwapped(file) != 0 && page.Bits >= 16 ? count / (page.Bits / 8) : 0, page.Bits / 8);
  }
  else if (TIFFGetStrileByteCount(file, number) == 0 && TIFFGetStrileOffset(file, number) == 0 &&
           TIFFIsTiled(file) != 0)
  {
    // A sparse file leaves out its empty tiles.
    file.CheckPixels(true);
    std::fill_n(bytes, count, 0);
  }
  else
  {
    file.CheckPixels(
      (TIFFIsTiled(file) != 0 ? TIFFReadEncodedTile : TIFFReadEncodedStrip)(file, number, bytes, count) == count);
  }
}
} // namespace

ScalarType TypeOf(const TiffPage & page)
{
  if (TIFFIsCODECConfigured(page.Compression) == 0)
  {
    const std::map<int, const char *> names{ { 22610, "JPEG XR" },   { 33003, "JPEG 2000" }, { 33004, "JPEG 2000" },
                                             { 33005, "JPEG 2000" }, { 34712, "JPEG 2000" }, { 34933, "PNG" },
                                             { 34934, "JPEG XR" },   { 50002, "JPEG XL" } };
    const TIFFCodec * const codec = TIFFFindCODEC(page.Compression);
    Refuse("its compression, ",
           names.count(page.Compression) > 0 ? names.at(page.Compression)
           : codec != nullptr                ? codec->name
                                             : Text(page.Compression),
           ", is not supported.");
  }
  if (page.Photometric == PHOTOMETRIC_LOGL || page.Photometric == PHOTOMETRIC_LOGLUV ||
      (IsSubsampled(page) && (page.Bits != 8 || page.Samples != 3)))
  {
    Refuse("its colour space, ", page.Photometric, ", is not supported with such samples.");
  }
  const bool isInteger =
    page.Format == SAMPLEFORMAT_UINT || page.Format == SAMPLEFORMAT_INT || page.Format == SAMPLEFORMAT_VOID;
  if (page.Format == SAMPLEFORMAT_IEEEFP && (page.Bits == 16 || page.Bits == 32 || page.Bits == 64))
  {
    return page.Bits == 64 ? ScalarType::Double : ScalarType::Float;
  }
  if (!isInteger || page.Bits == 0 || (page.Bits > 32 && page.Bits != 64))
  {
    Refuse(isInteger                            ? "integer"
           : page.Format == SAMPLEFORMAT_IEEEFP ? "float"
                                                : "complex",
           " samples of ",
           page.Bits,
           " bits are not supported.");
  }
  return IntegerType(page.Bits <= 8    ? 1
                     : page.Bits <= 16 ? 2
                     : page.Bits <= 32 ? 4
                                       : 8,
                     page.Format == SAMPLEFORMAT_INT);
}

std::int64_t RowsAtOnce(const TiffFile & file)
{
  const auto height = file.Field<std::uint32_t>(TIFFTAG_IMAGELENGTH);
  return IsSubsampled(file.Page()) ? height
         : TIFFIsTiled(file) != 0  ? file.Field<std::uint32_t>(TIFFTAG_TILELENGTH)
                                   : std::clamp(file.Field(TIFFTAG_ROWSPERSTRIP, height), 1U, height);
}

void ReadRows(const TiffFile & file, const TiffRows & rows, char * pixels)
{
  const TiffPage page = file.Page();
  const ScalarType type = TypeOf(page);
  if (IsSubsampled(page))
  {
    return ReadAsColours(file, page, rows, pixels);
  }
  if (page.Photometric == PHOTOMETRIC_YCBCR)
  {
    TIFFSetField(file, TIFFTAG_JPEGCOLORMODE, JPEGCOLORMODE_RGB);
  }
  const bool isTiled = TIFFIsTiled(file) != 0;
  const std::int64_t width = isTiled ? file.Field<std::uint32_t>(TIFFTAG_TILEWIDTH) : page.Width;
  const std::int64_t height = RowsAtOnce(file);
  const int planes = file.Field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE ? page.Samples : 1;
  const int samples = page.Samples / planes;
  const std::int64_t rowBytes = DivideUp(width * samples * page.Bits, 8);
  const auto size = static_cast<std::ptrdiff_t>(SizeOf(type));
  const std::unique_ptr<char[]> block(new char[rowBytes * height]);
  std::vector<char> wide(page.Bits == 8 * size ? 0 : width * samples * size);
  for (int plane = 0; plane < planes; ++plane)
  {
    for (std::int64_t top = rows.First / height * height; top < rows.End; top += height)
    {
      for (std::int64_t left = 0; left < page.Width; left += width)
      {
        const std::uint32_t number =
          isTiled ? TIFFComputeTile(file, left, top, 0, plane) : TIFFComputeStrip(file, top, plane);
        ReadBlock(file,
                  page,
                  number,
                  rows.Earlier,
                  block.get(),
                  rowBytes * (isTiled ? height : std::min(height, page.Height - top)));
        const std::int64_t count = std::min(width, page.Width - left);
        for (std::int64_t y = std::max(top, rows.First); y < std::min(top + height, rows.End); ++y)
        {
          const char * values = &block[(y - top) * rowBytes];
          if (!wide.empty())
          {
            Widen(page, std::exchange(values, wide.data()), count * samples, wide.data());
          }
          char * const target = pixels + (rows.Start + y * rows.RowStep + left * rows.PixelStep + plane) * size;
          rows.PixelStep == samples ? void(std::memcpy(target, values, count * samples * size)) : void();
          for (int sample = 0; rows.PixelStep != samples && sample < samples; ++sample)
          {
            CopyValues(type, count, values + sample * size, samples, target + sample * size, rows.PixelStep);
          }
        }
      }
    }
  }
}
} // namespace itkcl
