#include "Endings.h"

#include "ImageFormats.h"
#include "Unpacking.h"

namespace itkcl
{
namespace
{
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
