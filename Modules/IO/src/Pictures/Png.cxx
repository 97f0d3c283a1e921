// Through the libpng that ITK has. On a damaged file, ITK's own reader jumps into a function that has returned.

#include "PixelEncoding.h"
#include "RawPixels.h"
#include "itk_png.h"

#include <fstream>

namespace itkcl
{
namespace
{
/** One pass over a file. */
class PngStream
{
public:
  explicit PngStream(const fs::path & file)
    : m_Stream(file, std::ios::binary)
  {
    const auto fail = [](png_structp png, png_const_charp message)
    {
      *static_cast<std::string *>(png_get_error_ptr(png)) = message;
      longjmp(png_jmpbuf(png), 1);
    };
    const auto read = [](png_structp png, png_bytep bytes, png_size_t count)
    {
      if (!static_cast<std::ifstream *>(png_get_io_ptr(png))->read(reinterpret_cast<char *>(bytes), count))
      {
        png_error(png, "it ends too soon");
      }
    };
    Png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &m_Error, fail, [](png_structp, png_const_charp) {});
    Info = png_create_info_struct(Png);
    png_set_read_fn(Png, &m_Stream, read);
  }

  ~PngStream() { png_destroy_read_struct(&Png, &Info, nullptr); }

  /** `calls` must hold nothing that has a destructor. */
  template <typename TCalls>
  void Run(const TCalls & calls)
  {
    if (setjmp(png_jmpbuf(Png)) != 0)
    {
      Refuse("it is cut short or damaged (", m_Error, ").");
    }
    calls();
  }

  /** Afterwards a value has 8 or 16 bits, and a palette's are its indices. */
  void ReadHeader()
  {
    this->Run(
      [&]
      {
        png_read_info(Png, Info);
        png_get_color_type(Png, Info) == PNG_COLOR_TYPE_GRAY ? png_set_expand_gray_1_2_4_to_8(Png)
                                                             : png_set_packing(Png);
        IsBigEndian() ? void() : png_set_swap(Png);
        png_set_interlace_handling(Png);
        png_read_update_info(Png, Info);
      });
  }

  png_structp Png;
  png_infop Info;

private:
  std::ifstream m_Stream;
  std::string m_Error;
};

class PngDecoder : public Decoder
{
public:
  explicit PngDecoder(fs::path file)
    : m_File(std::move(file))
  {
    PngStream stream(m_File);
    stream.ReadHeader();
    const auto [png, info] = std::pair(stream.Png, stream.Info);
    ImageInfo & image = Header.Image;
    image.Dimension = 2;
    image.Largest.Size = { png_get_image_width(png, info), png_get_image_height(png, info), 1, 1 };
    image.Pixel = { png_get_bit_depth(png, info) == 16 ? ScalarType::UInt16 : ScalarType::UInt8,
                    png_get_channels(png, info) };
    Header.Format = "PNG";
    Header.Origin.Kind = image.Pixel.Components == 3   ? itk::IOPixelEnum::RGB
                         : image.Pixel.Components == 4 ? itk::IOPixelEnum::RGBA
                                                       : Channels;
    HasAlpha = image.Pixel.Components % 2 == 0;
    // A pixel may be one bit, and deflate shrinks nothing more than 1032 times.
    if (static_cast<std::uint64_t>(image.Largest.Pixels()) / 8 / 1032 > fs::file_size(m_File))
    {
      Refuse("it is too short for its ", SizeText(image.Largest, 2), " pixels.");
    }

    // ITK writes millimetres here, whatever unit it names.
    int unit = 0;
    char * width = nullptr;
    char * height = nullptr;
    if (png_get_sCAL_s(png, info, &unit, &width, &height) != 0)
    {
      const std::vector<double> spacing = NumbersIn(Text(width, ' ', height));
      std::copy(spacing.begin(), spacing.end(), image.Spacing.begin());
      image.Unit = image.Spacing == ImageInfo().Spacing ? LengthUnit::Unknown : LengthUnit::Millimetre;
    }

    // Optimisers give a grey picture a palette in any order.
    png_colorp colours = nullptr;
    int count = 0;
    if (png_get_color_type(png, info) == PNG_COLOR_TYPE_PALETTE && png_get_PLTE(png, info, &colours, &count) != 0 &&
        std::all_of(colours, colours + count, [](png_color c) { return c.red == c.green && c.red == c.blue; }))
    {
      m_Greys.resize(256);
      std::transform(colours, colours + count, m_Greys.begin(), [](png_color colour) { return colour.red; });
    }
  }

  void Read(const Box & slab, char * pixels) override
  {
    PngStream stream(m_File);
    stream.ReadHeader();
    auto * const bytes = reinterpret_cast<png_bytep>(pixels);
    const std::size_t rowBytes = Header.Image.Pixel.Size() * slab.Size[0];
    if (png_get_rowbytes(stream.Png, stream.Info) != rowBytes ||
        png_get_image_height(stream.Png, stream.Info) != slab.Size[1])
    {
      Refuse("it has changed since it was opened.");
    }
    std::vector<png_bytep> rows;
    for (std::int64_t y = 0; y < slab.Size[1]; ++y)
    {
      rows.push_back(bytes + y * rowBytes);
    }
    stream.Run(
      [&]
      {
        png_read_image(stream.Png, rows.data());
        png_read_end(stream.Png, nullptr);
      });
    std::transform(
      bytes, m_Greys.empty() ? bytes : bytes + slab.Pixels(), bytes, [&](png_byte index) { return m_Greys[index]; });
  }

private:
  fs::path m_File;
  std::vector<png_byte> m_Greys;
};
} // namespace

DecoderPointer OpenPng(const fs::path & file)
{
  return std::make_unique<PngDecoder>(file);
}
} // namespace itkcl
