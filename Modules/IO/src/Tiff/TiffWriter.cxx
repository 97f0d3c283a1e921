// ImageJ reads only the first directory of an uncompressed stack, and takes the other planes to follow the first one
// with no gap. So all directories are written first, and the pixels are added to them afterwards.

#include "PixelEncoding.h"
#include "TiffSeries.h"

namespace itkcl
{
namespace
{
class TiffEncoder : public Encoder
{
public:
  TiffEncoder(const fs::path & file, const ImageInfo & image, itk::IOPixelEnum kind)
    : m_Image(image)
    , m_Samples(kind == itk::IOPixelEnum::RGB || kind == itk::IOPixelEnum::RGBA ? image.Pixel.Components : 1)
    , m_Channels(image.Pixel.Components / m_Samples)
    , m_Pages(m_Channels * image.Largest.Size[2] * image.Largest.Size[3])
  {
    const bool isOme = Lowercase(file.stem().extension().string()) == ".ome";
    const std::string description = (isOme ? OmeDescription : ImageJDescription)(image, m_Samples);
    const auto isRational = [](double spacing) { return spacing > 1e-7 && spacing < 1e7; };
    if (!isOme && !(isRational(image.Spacing[0]) && isRational(image.Spacing[1])))
    {
      Refuse("its format would lose the image's spacing. Use .ome.tif, .nrrd or .mha.");
    }
    constexpr std::uint64_t directoryBytes = 400;
    const bool isBig = image.Pixel.Bytes(image.Largest) + m_Pages * directoryBytes + description.size() >
                       std::numeric_limits<std::uint32_t>::max();
    m_Tiff.emplace(file, isBig || file.extension() == ".btf" || file.extension() == ".tf8" ? "w8" : "w");
    for (std::int64_t page = 0; page < m_Pages; ++page)
    {
      this->WriteDirectory(page == 0 ? description : "", isOme);
    }
    m_Tiff->Check(TIFFSetDirectory(*m_Tiff, 0) != 0);
    // The channels of one picture follow each other.
    CanStream = SlabAxis(image.Largest) > 1 || m_Channels == 1;
  }

  void Write(const Box & slab, const char * pixels) override
  {
    errno = 0;
    const std::int64_t count = slab.Size[0] * slab.Size[1];
    const std::size_t size = SizeOf(m_Image.Pixel.Type);
    const auto bytes = static_cast<tmsize_t>(count * m_Samples * size);
    std::vector<char> plane(m_Channels > 1 ? bytes : 0);
    for (std::int64_t page = 0; page < m_Channels * slab.Size[2] * slab.Size[3]; ++page)
    {
      const char * values = pixels + page / m_Channels * m_Channels * bytes + page % m_Channels * size;
      if (m_Channels > 1)
      {
        CopyValues(m_Image.Pixel.Type, count, std::exchange(values, plane.data()), m_Channels, plane.data(), 1);
      }
      // A page is one strip, which this adds to.
      m_Tiff->Check(TIFFWriteRawStrip(*m_Tiff, 0, const_cast<char *>(values), bytes) == bytes);
      if (slab.End(0) == m_Image.Largest.End(0) && slab.End(1) == m_Image.Largest.End(1))
      {
        m_Tiff->Check(TIFFForceStrileArrayWriting(*m_Tiff) != 0 && (--m_Pages == 0 || TIFFReadDirectory(*m_Tiff) != 0));
      }
    }
    if (m_Pages == 0)
    {
      m_Tiff.reset();
      CheckDisk();
    }
  }

private:
  void WriteDirectory(const std::string & description, bool isOme)
  {
    const TiffFile & tiff = *m_Tiff;
    const auto set = [&](std::uint32_t tag, auto... values) { tiff.Check(TIFFSetField(tiff, tag, values...) != 0); };
    const ScalarType type = m_Image.Pixel.Type;
    set(TIFFTAG_IMAGEWIDTH, static_cast<std::uint32_t>(m_Image.Largest.Size[0]));
    set(TIFFTAG_IMAGELENGTH, static_cast<std::uint32_t>(m_Image.Largest.Size[1]));
    set(TIFFTAG_ROWSPERSTRIP, static_cast<std::uint32_t>(m_Image.Largest.Size[1]));
    set(TIFFTAG_BITSPERSAMPLE, static_cast<int>(8 * SizeOf(type)));
    set(TIFFTAG_SAMPLEFORMAT,
        IsReal(type)     ? SAMPLEFORMAT_IEEEFP
        : IsSigned(type) ? SAMPLEFORMAT_INT
                         : SAMPLEFORMAT_UINT);
    set(TIFFTAG_SAMPLESPERPIXEL, m_Samples);
    set(TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    set(TIFFTAG_PHOTOMETRIC, m_Samples > 1 ? PHOTOMETRIC_RGB : PHOTOMETRIC_MINISBLACK);
    const std::uint16_t alpha = EXTRASAMPLE_UNASSALPHA;
    m_Samples == 4 ? set(TIFFTAG_EXTRASAMPLES, 1, &alpha) : void();
    description.empty() ? void() : set(TIFFTAG_IMAGEDESCRIPTION, description.c_str());

    // Programs that know neither description take the spacing from here. ImageJ needs it in the description's unit.
    const bool isMetric = isOme && m_Image.Unit != LengthUnit::Unknown;
    const double length = isMetric ? 10 * Ratio(LengthUnit::Millimetre, m_Image.Unit) : 1;
    set(TIFFTAG_RESOLUTIONUNIT, isMetric ? RESUNIT_CENTIMETER : RESUNIT_NONE);
    set(TIFFTAG_XRESOLUTION, std::clamp(length / m_Image.Spacing[0], 1e-9, 1e9));
    set(TIFFTAG_YRESOLUTION, std::clamp(length / m_Image.Spacing[1], 1e-9, 1e9));
    tiff.Check(TIFFDeferStrileArrayWriting(tiff) != 0 && TIFFWriteCheck(tiff, 0, "") != 0 &&
               TIFFWriteDirectory(tiff) != 0);
  }

  ImageInfo m_Image;
  int m_Samples;
  std::int64_t m_Channels;

  /** Those that are still to be filled. */
  std::int64_t m_Pages;
  std::optional<TiffFile> m_Tiff;
};
} // namespace

EncoderPointer CreateTiff(const AtomicFile & file, const ImageInfo & image, const Provenance & origin)
{
  return std::make_unique<TiffEncoder>(file.Path(), image, origin.KindOf(image.Pixel));
}
} // namespace itkcl
