// Some of ITK's writers drop slices, geometry or the type without a word, so a small sample is written and read back.

#include "ItkHeader.h"
#include "Messages.h"
#include "RawPixels.h"
#include "TextHeader.h"
#include "itkOpenCLSameGrid.h"

#include <cerrno>
#include <set>

namespace itkcl
{
namespace
{
std::int64_t LongestAxis(const std::string & format)
{
  const std::map<std::string, std::int64_t> limits{
    { "Gipl", 65535 }, { "GDCM", 65535 }, { "JPEG", 65500 }, { "PNG", 1000000 }
  };
  return limits.count(format) > 0 ? limits.at(format) : std::numeric_limits<int>::max();
}

bool IsPicture(const std::string & format)
{
  return format == "PNG" || format == "JPEG" || format == "BMP" || format == "JPEG2000";
}

class ItkEncoder : public Encoder
{
public:
  ItkEncoder(const AtomicFile & file, const ImageInfo & image, itk::IOPixelEnum kind)
    : m_File(file)
    , m_Image(image)
    , m_Kind(kind)
  {
    const auto lock = LockItk();
    const auto io = WriterFor(file.Path());
    m_Format = FormatOf(*io);
    const ImageInfo sample = this->TrySample();
    io->SetUseStreamedWriting(true);
    CanStream = io->CanStreamWrite();
    if (!IsPicture(m_Format))
    {
      this->CheckGeometry(sample);
    }
  }

  void Write(const Box & slab, const char * pixels) override
  {
    slab.Index == Extent{} ? this->Start(m_Image) : void();
    this->WriteSlab(m_Image, slab, pixels);
  }

private:
  void Start(const ImageInfo & image) const
  {
    const std::set<std::string> fragile{ "GDCM", "HDF5", "JPEG", "JPEG2000", "MINC", "PNG" };
    fragile.count(m_Format) > 0 ? m_File.CheckRoom(image.Pixel.Bytes(image.Largest)) : m_File.Clear();
  }

  void WriteSlab(ImageInfo image, const Box & slab, const char * pixels) const
  {
    const auto lock = LockItk();
    for (unsigned int row = 0; m_Format == "MINC" && row < 2; ++row)
    {
      ReverseSpace(image, row);
    }
    errno = 0;
    try
    {
      const auto io = WriterFor(m_File.Path());
      io->SetFileName(m_File.Path());
      DescribeFile(image, m_Kind, *io);
      io->SetUseStreamedWriting(slab != image.Largest);
      io->SetIORegion(FileRegion(slab, image.Dimension));
      io->Write(pixels);
    }
    catch (const std::exception &)
    {
      CheckDisk();
      throw;
    }
    CheckDisk();
  }

  /** What is read back. */
  ImageInfo TrySample() const
  try
  {
    ImageInfo sample = m_Image;
    for (std::int64_t & length : sample.Largest.Size)
    {
      length > LongestAxis(m_Format) ? Refuse("an axis can have ", LongestAxis(m_Format), " pixels") : void();
      length = std::min<std::int64_t>(length, 2);
    }
    this->Start(sample);
    this->WriteSlab(sample, sample.Largest, std::vector<char>(sample.Pixel.Bytes(sample.Largest)).data());
    ImageInfo read = OpenFile(m_File.Path(), {})->Header.Image;
    if (read.Largest != sample.Largest || read.Pixel.Type != sample.Pixel.Type ||
        read.Pixel.Components < sample.Pixel.Components)
    {
      Refuse(read.Largest != sample.Largest ? "it has fewer dimensions" : "it would change the pixel type");
    }
    return read;
  }
  catch (const fs::filesystem_error &)
  {
    throw;
  }
  catch (const std::exception & error)
  {
    const PixelFormat pixel = m_Image.Pixel;
    Refuse("its format does not take ",
           SizeText(m_Image.Largest, m_Image.Dimension),
           " pixels of ",
           pixel.Components > 1 ? Text(pixel.Components, " x ") : "",
           UserName(pixel.Type),
           " (",
           MessageOf(error),
           "). Use .mha, which takes any, or change the type with Type=.");
  }

  void CheckGeometry(ImageInfo read) const
  {
    read.Largest = m_Image.Largest;
    read.Dimension = m_Image.Dimension;
    std::vector<std::string> lost;
    const auto check = [&](const char * name, auto member)
    {
      ImageInfo changed = m_Image;
      changed.*member = read.*member;
      HaveSameGrid(m_Image, changed) ? void() : lost.push_back(name);
    };
    check("spacing", &ImageInfo::Spacing);
    check("origin", &ImageInfo::Origin);
    check("direction", &ImageInfo::Direction);
    if (!lost.empty())
    {
      Refuse("its format would lose the image's ", Join(lost, " and "), ". Use .nii.gz, .nrrd, .mha or .tif.");
    }
  }

  const AtomicFile & m_File;
  ImageInfo m_Image;
  itk::IOPixelEnum m_Kind;
  std::string m_Format;
};

/** The sample's header differs from the image's only in the lengths, and the pixels follow as they are. ITK writes NRRD
 * only whole. MetaIO could stream, but it then writes into any file in the working folder that has the pixels' name. */
EncoderPointer AfterTextHeader(const AtomicFile & file, const ImageInfo & image, bool isMeta)
{
  TextHeader text(file.Path(),
                  [&](const std::string & line)
                  { return isMeta ? line.rfind("ElementDataFile", 0) == 0 : line.empty(); });
  const std::string lengths = Join(Split(SizeText(image.Largest, image.Dimension), 'x'), " ");
  std::vector<std::string> units(image.SpaceAxes(), Text('"', UnitName(image.Unit), '"'));
  units.resize(image.Dimension, "\"s\"");
  fs::path pixels = file.Path();
  for (std::string & line : text.Lines)
  {
    const auto starts = [&](const char * word) { return line.rfind(word, 0) == 0; };
    if (starts("DimSize ="))
    {
      line = Text("DimSize = ", lengths, image.HasTime ? "\nTimeAxis = 3" : "");
    }
    else if (starts("sizes:"))
    {
      line = Text("sizes: ", image.Pixel.Components > 1 ? Text(image.Pixel.Components, ' ') : "", lengths);
    }
    else if (starts("space dimension:") && image.HasTime)
    {
      line = "space: left-posterior-superior-time";
    }
    else if (starts("space origin:") && image.Unit != LengthUnit::Unknown)
    {
      line += "\nspace units: " + Join(units, " ");
    }
    else if (starts("data file:") || (starts("ElementDataFile =") && line != "ElementDataFile = LOCAL"))
    {
      pixels.replace_filename(fs::path(Trimmed(line.substr(line.find_first_of("=:") + 1))).filename());
    }
  }
  const std::string header = Join(text.Lines, "\n") + '\n';
  WriteBytes(file.Path(), header);
  return CreateRawPixels(pixels, pixels == file.Path() ? header : "", image);
}
} // namespace

EncoderPointer CreateWithItk(const AtomicFile & file, const ImageInfo & image, const Provenance & origin)
{
  const auto io = WriterFor(file.Path());
  if (!io)
  {
    throw itk::OpenCLArgumentError(
      "there is no format with that extension. Use .nii.gz, .nii, .mha, .nrrd, .tif, .ome.tif or .png.");
  }
  const std::string format = FormatOf(*io);
  const fs::path name = fs::path(file.Path()).filename();
  if ((name.extension() == ".mhd" || name.extension() == ".nhdr") && NamesSeveralFiles(name.string()))
  {
    Refuse("this format takes a name with % in it, or LIST at its start, for a series of files. Choose another.");
  }
  const itk::IOPixelEnum kind = origin.KindOf(image.Pixel);
  // Only NRRD, of these, has a unit that other programs heed.
  const ImageInfo stored = format == "Nrrd" ? image : image.InUnit(LengthUnit::Millimetre);
  if (stored.Spacing != image.Spacing && kind == itk::IOPixelEnum::VECTOR && IsReal(image.Pixel.Type) &&
      image.Pixel.Components == image.Dimension)
  {
    Refuse(
      "its format is in millimetres, but these vectors may be in micrometres, as the grid is. Use .nii.gz or .nrrd.");
  }
  auto encoder = std::make_unique<ItkEncoder>(file, stored, kind);
  return format == "Meta" || format == "Nrrd" ? AfterTextHeader(file, stored, format == "Meta")
                                              : EncoderPointer(std::move(encoder));
}
} // namespace itkcl
