#include "DicomImage.h"
#include "Gzip/ParallelInflate.h"
#include "PixelEncoding.h"
#include "gdcmBitmap.h"
#include "gdcmSequenceOfFragments.h"

namespace itkcl
{
namespace
{
constexpr std::uint32_t PixelData = 0x7FE00010;
constexpr std::uint32_t PlanarConfiguration = 0x00280006;
constexpr std::uint32_t HighBit = 0x00280102;

/** The values as they come out of a file, before they are all of one form. */
struct Stored
{
  std::vector<char> Bytes;
  bool IsPlanar;
  bool IsYbr;
};

void Unpack(const DicomImage & image, const DicomFile & file, Stored & stored)
{
  const SliceShape & shape = image.Frames[0].Shape;
  const auto named = gdcm::PhotometricInterpretation::GetPIType(image.Photometric.c_str());
  const bool isColour = shape.Samples > 1;
  gdcm::Bitmap bitmap;
  bitmap.SetNumberOfDimensions(image.Frames.size() > 1 ? 3 : 2);
  bitmap.SetDimension(0, shape.Columns);
  bitmap.SetDimension(1, shape.Rows);
  image.Frames.size() > 1 ? bitmap.SetDimension(2, image.Frames.size()) : void();
  bitmap.SetPixelFormat(gdcm::PixelFormat(
    shape.Samples, 8 * SizeOf(image.Type()), image.BitsStored, image.BitsStored - 1, image.IsSigned ? 1 : 0));
  bitmap.SetPhotometricInterpretation(!isColour ? gdcm::PhotometricInterpretation::MONOCHROME2
                                      : stored.IsYbr || image.Photometric.rfind("YBR", 0) == 0
                                        ? named
                                        : gdcm::PhotometricInterpretation::RGB);
  bitmap.SetTransferSyntax(gdcm::TransferSyntax::GetTSType(file.TransferSyntax.c_str()));
  bitmap.SetDataElement(file.Data.Element(PixelData));
  const std::size_t length = stored.Bytes.size();
  // A codec that finds another depth in the stream changes the bitmap, and writes that much.
  stored.Bytes.resize(std::max<std::size_t>(length, 2 * length / SizeOf(image.Type())) + 2);
  if (!bitmap.GetBuffer(stored.Bytes.data()) || bitmap.GetBufferLength() != length)
  {
    Refuse("has compressed pixels that GDCM cannot unpack: they are damaged, or do not fit its header.");
  }
  stored.Bytes.resize(length);
  stored.IsPlanar = bitmap.GetPlanarConfiguration() != 0;
}

/** PS3.5, annex G: a frame has a PackBits segment for each byte of each sample, the highest first. GDCM mixes up the
 * bytes of colours that have more than one. */
void UnpackRle(const DicomImage & image, const gdcm::SequenceOfFragments & fragments, Stored & stored)
{
  const std::size_t size = SizeOf(image.Type());
  const std::size_t segments = image.Frames[0].Shape.Samples * size;
  const std::size_t pixels = stored.Bytes.size() / image.Frames.size() / segments;
  const auto check = [](bool isSound)
  { isSound ? void() : Refuse("has run-length coded pixels that are cut short or damaged."); };
  image.BitsAllocated == 1 ? Refuse("has single bits that are run-length coded, and those are not supported.") : void();
  check(fragments.GetNumberOfFragments() >= image.Frames.size());
  for (std::size_t i = 0; i < image.Frames.size() * segments; ++i)
  {
    const gdcm::ByteValue * const value = fragments.GetFragment(i / segments).GetByteValue();
    const std::string_view bytes = value != nullptr ? std::string_view(value->GetPointer(), value->GetLength()) : "";
    const std::size_t segment = i % segments;
    check(LittleEndian(bytes, 0) == segments);
    char * const target = &stored.Bytes[(i - segment) * pixels + (IsBigEndian() ? segment : segment ^ (size - 1))];
    for (std::size_t at = LittleEndian(bytes, 4 + 4 * segment), done = 0; done < pixels;)
    {
      check(at + 1 < bytes.size());
      const int code = static_cast<signed char>(bytes[at++]);
      const std::size_t count = code == -128 ? 0 : std::min<std::size_t>(std::abs(code) + 1, pixels - done);
      check(code < 0 || at + count <= bytes.size());
      for (std::size_t j = 0; j < count; ++j)
      {
        target[done++ * segments] = bytes[code < 0 ? at : at + j];
      }
      at += code < 0 ? std::min<std::size_t>(count, 1) : count;
    }
  }
  stored.IsPlanar = false;
}

void Copy(const DicomImage & image, std::string_view bytes, Stored & stored)
{
  const bool isHalved = image.Photometric == "YBR_FULL_422" && bytes.size() < stored.Bytes.size();
  const std::size_t count = stored.Bytes.size();
  if (bytes.size() < (image.BitsAllocated == 1 ? (count + 7) / 8 : isHalved ? (count + 5) / 6 * 4 : count))
  {
    Refuse("is cut short: it has fewer pixels than its header says.");
  }
  if (image.BitsAllocated > 1 && !isHalved)
  {
    bytes.copy(stored.Bytes.data(), count);
    return;
  }
  for (std::size_t i = 0; i < count; ++i)
  {
    // Two pixels share their colour: Y, Y, Cb, Cr.
    stored.Bytes[i] =
      isHalved ? bytes[i / 6 * 4 + (i % 3 == 0 ? i % 6 / 3 : 1 + i % 3)] : static_cast<char>(bytes[i / 8] >> i % 8 & 1);
  }
}

/** The other bits may hold an overlay, or anything. */
void KeepStoredBits(const DicomImage & image, unsigned int highBit, std::vector<char> & bytes)
{
  WithType(image.Type(),
           [&](auto zero)
           {
             using T = decltype(zero);
             if constexpr (std::is_integral_v<T>)
             {
               const unsigned int above = 8 * sizeof(T) - 1 - highBit;
               const unsigned int unused = 8 * sizeof(T) - image.BitsStored;
               auto * const values = reinterpret_cast<T *>(bytes.data());
               std::transform(values,
                              values + bytes.size() / sizeof(T),
                              values,
                              [&](T value) {
                                return static_cast<T>(
                                  static_cast<T>(static_cast<std::make_unsigned_t<T>>(value) << above) >> unused);
                              });
             }
           });
}

/** PS3.3, C.7.6.3.1.2. */
void YbrToRgb(std::vector<char> & bytes)
{
  auto * const values = reinterpret_cast<unsigned char *>(bytes.data());
  for (std::size_t i = 0; i < bytes.size(); i += 3)
  {
    const double y = values[i];
    const double blue = values[i + 1] - 128;
    const double red = values[i + 2] - 128;
    const double colour[] = { y + 1.402 * red,
                              y - (0.114 * 1.772 * blue + 0.299 * 1.402 * red) / 0.587,
                              y + 1.772 * blue };
    std::transform(colour,
                   colour + 3,
                   values + i,
                   [](double value) { return static_cast<unsigned char>(std::clamp(value + 0.5, 0.0, 255.0)); });
  }
}
} // namespace

std::vector<char> ReadStoredValues(const DicomImage & image)
{
  const DicomFile file(image.File, true);
  const Attributes & data = file.Data;
  const std::uint32_t tag = !image.IsReal ? PixelData : image.BitsAllocated == 32 ? 0x7FE00008 : 0x7FE00009;
  if (!file.Fault.empty() || !data.Has(tag))
  {
    Refuse(file.Fault.empty() ? "has no pixels." : file.Fault);
  }
  const SliceShape & shape = image.Frames[0].Shape;
  const std::size_t pixels = shape.Columns * shape.Rows;
  const std::size_t size = SizeOf(image.Type());
  const bool isColour = shape.Samples > 1;
  Stored stored{ std::vector<char>(image.Frames.size() * pixels * shape.Samples * size),
                 data.Value<std::uint16_t>(PlanarConfiguration) != 0,
                 isColour && image.Photometric.rfind("YBR_FULL", 0) == 0 };
  if ((stored.IsYbr && size > 1) || image.Photometric.rfind("YBR_PARTIAL", 0) == 0)
  {
    Refuse("has colours in ", image.Photometric, " of ", image.BitsAllocated, " bits, which are not supported.");
  }
  const gdcm::SequenceOfFragments * const fragments = data.Element(tag).GetSequenceOfFragments();
  const bool isEncapsulated = fragments != nullptr;
  !isEncapsulated                    ? Copy(image, data.Bytes(tag), stored)
  : file.TransferSyntax == RleSyntax ? UnpackRle(image, *fragments, stored)
                                     : Unpack(image, file, stored);
  if (file.IsBigEndian && size > 2 && data.Element(tag).GetVR() == gdcm::VR::OW)
  {
    // GDCM has swapped them as words of two bytes.
    SwapBytes(stored.Bytes.data(), stored.Bytes.size() / 2, 2);
    SwapBytes(stored.Bytes.data(), stored.Bytes.size() / size, size);
  }
  if (!image.IsReal && image.BitsStored < image.BitsAllocated)
  {
    const unsigned int stated = isEncapsulated ? 0 : data.Value<std::uint16_t>(HighBit);
    KeepStoredBits(image, std::clamp(stated, image.BitsStored - 1, image.BitsAllocated - 1), stored.Bytes);
  }
  if (isColour && stored.IsPlanar)
  {
    const std::vector<char> planes = stored.Bytes;
    for (std::size_t plane = 0; plane < 3 * image.Frames.size(); ++plane)
    {
      CopyValues(image.Type(),
                 pixels,
                 &planes[plane * pixels * size],
                 1,
                 &stored.Bytes[(plane / 3 * 3 * pixels + plane % 3) * size],
                 3);
    }
  }
  stored.IsYbr ? YbrToRgb(stored.Bytes) : void();
  return std::move(stored.Bytes);
}
} // namespace itkcl
