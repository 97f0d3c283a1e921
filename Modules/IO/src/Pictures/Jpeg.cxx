// Through the libjpeg that ITK has. ITK's own reader pads a damaged file, or jumps into a function that has returned.

#include "Formats.h"

#include <csetjmp>
#include <cstdio>

#include "itk_jpeg.h"

namespace itkcl
{
namespace
{
/** One pass over a file. */
class JpegStream
{
public:
  explicit JpegStream(const fs::path & file)
    : m_Bytes(FirstBytes(file, fs::file_size(file)))
  {
    Jpeg.err = jpeg_std_error(&m_Errors);
    Jpeg.client_data = this;
    m_Errors.error_exit = [](j_common_ptr jpeg)
    { std::longjmp(static_cast<JpegStream *>(jpeg->client_data)->m_Return, 1); };
    // Among the pixels, a warning means that some have been made up.
    m_Errors.emit_message = [](j_common_ptr jpeg, int level)
    { level < 0 && static_cast<JpegStream *>(jpeg->client_data)->IsStrict ? jpeg->err->error_exit(jpeg) : void(); };
  }

  ~JpegStream() { jpeg_destroy_decompress(&Jpeg); }

  /** Reads the header, and then runs `calls`, which must hold nothing that has a destructor. */
  template <typename TCalls>
  void Run(const TCalls & calls)
  {
    if (setjmp(m_Return) != 0)
    {
      std::array<char, JMSG_LENGTH_MAX> message{};
      m_Errors.format_message(reinterpret_cast<j_common_ptr>(&Jpeg), message.data());
      const bool isUnsupported = std::string_view(message.data()).rfind("Unsupported", 0) == 0;
      Refuse(
        isUnsupported ? "its kind of JPEG is not supported (" : "it is cut short or damaged (", message.data(), ").");
    }
    jpeg_create_decompress(&Jpeg);
    jpeg_mem_src(&Jpeg, reinterpret_cast<unsigned char *>(m_Bytes.data()), m_Bytes.size());
    jpeg_read_header(&Jpeg, TRUE);
    jpeg_calc_output_dimensions(&Jpeg);
    calls();
  }

  jpeg_decompress_struct Jpeg{};
  bool IsStrict = false;

private:
  std::string m_Bytes;
  jpeg_error_mgr m_Errors{};
  std::jmp_buf m_Return{};
};

class JpegDecoder : public Decoder
{
public:
  explicit JpegDecoder(fs::path file)
    : m_File(std::move(file))
  {
    JpegStream stream(m_File);
    stream.Run([] {});
    const jpeg_decompress_struct & jpeg = stream.Jpeg;
    ImageInfo & image = Header.Image;
    image.Dimension = 2;
    image.Largest.Size = { jpeg.output_width, jpeg.output_height, 1, 1 };
    image.Pixel = { ScalarType::UInt8, static_cast<unsigned int>(jpeg.output_components) };
    Header.Format = "JPEG";
    Header.Origin.Kind = image.Pixel.Components == 3 ? itk::IOPixelEnum::RGB : Channels;
    if ((jpeg.density_unit == 1 || jpeg.density_unit == 2) && jpeg.X_density > 0 && jpeg.Y_density > 0)
    {
      const double length = jpeg.density_unit == 1 ? 25.4 : 10;
      image.Spacing = { length / jpeg.X_density, length / jpeg.Y_density, 1, 1 };
      image.Unit = LengthUnit::Millimetre;
    }
  }

  void Read(const Box & slab, char * pixels) override
  {
    JpegStream stream(m_File);
    jpeg_decompress_struct & jpeg = stream.Jpeg;
    const std::size_t rowBytes = Header.Image.Pixel.Size() * slab.Size[0];
    stream.Run(
      [&]
      {
        if (std::size_t{ jpeg.output_width } * jpeg.output_components != rowBytes || jpeg.output_height != slab.Size[1])
        {
          Refuse("it has changed since it was opened.");
        }
        stream.IsStrict = true;
        for (jpeg_start_decompress(&jpeg); jpeg.output_scanline < jpeg.output_height;)
        {
          auto * row = reinterpret_cast<JSAMPROW>(pixels + jpeg.output_scanline * rowBytes);
          jpeg_read_scanlines(&jpeg, &row, 1);
        }
      });
  }

private:
  fs::path m_File;
};
} // namespace

DecoderPointer OpenJpeg(const fs::path & file)
{
  return std::make_unique<JpegDecoder>(file);
}
} // namespace itkcl
