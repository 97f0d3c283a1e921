#include "Formats.h"

#include "ImageReader.h"
#include "itkOpenCLSmallMatrix.h"

#include <cmath>
#include <cstring>
#include <fstream>
#include <iterator>
#include <map>

namespace itkcl
{
namespace
{
using namespace std::string_view_literals;

/** No file system holds more bytes, and no count of them overflows. */
constexpr double LargestFile = 0x1p60;

void CheckGrid(ImageInfo & image)
{
  auto bytes = static_cast<double>(image.Pixel.Size());
  for (unsigned int axis = 0; axis < image.Dimension; ++axis)
  {
    const std::int64_t length = image.Largest.Size[axis];
    bytes *= static_cast<double>(length);
    if (bytes > LargestFile || length < 0)
    {
      Refuse("it is too short for the number of pixels that its header claims.");
    }
    if (!std::isfinite(image.Origin[axis]))
    {
      Refuse("axis ", axis, " has an origin of ", image.Origin[axis], ".");
    }
    const double spacing = image.Spacing[axis];
    if (spacing == 0 || !std::isfinite(spacing) || bytes == 0)
    {
      Refuse("axis ", axis, " has ", length, " pixels and a spacing of ", spacing, ".");
    }
    image.Spacing[axis] = std::abs(spacing);
    for (auto & row : image.Direction)
    {
      row[axis] = (spacing < 0 ? -row[axis] : row[axis]) + 0.0;
    }
  }
  if (!(std::abs(Determinant(image.Direction)) > 1e-6))
  {
    Refuse("its direction matrix is singular: the axes do not span the space.");
  }
}

[[noreturn]] void RefuseUnknown(const std::string & extension)
{
  const std::map<std::string, const char *> others{ { "AFNI", " .brik .brik.gz .head " },
                                                    { "ECAT", " .v " },
                                                    { "GIF", " .gif " },
                                                    { "Leica LIF", " .lif " },
                                                    { "MGH", " .mgh .mgz " },
                                                    { "Nikon ND2", " .nd2 " },
                                                    { "NumPy", " .npy .npz " },
                                                    { "Olympus", " .oib .oif .oir .vsi " },
                                                    { "PAR/REC", " .par .rec " },
                                                    { "WebP", " .webp " },
                                                    { "Zeiss CZI", " .czi " },
                                                    { "Imaris", " .ims " } };
  const auto isAmong = [&](std::string_view list) { return list.find(' ' + extension + ' ') != std::string::npos; };
  for (const auto & [name, extensions] : others)
  {
    if (isAmong(extensions))
    {
      Refuse("the ", name, " format is not supported. Convert it to OME-TIFF, NIfTI or NRRD.");
    }
  }
  if (isAmong(" .zip .bz2 .zst .xz .7z .tar .gz ") ||
      (fs::path(extension).extension() == ".gz" && extension != ".gipl.gz"))
  {
    Refuse("it is an archive, or packed in a way that is not supported for its format. Unpack it first.");
  }
  Refuse(isAmong(" .tif .tiff .png .jpg .jpeg .bmp .dcm .nrrd .nhdr .vtk .gipl .gipl.gz .mrc .mnc .h5 ")
           ? Text("it does not start as a ", extension, " file does, so it is cut short, damaged or in another format.")
           : "it is in no supported image format.");
}

DecoderPointer OpenByFormat(const fs::path & file, const Choices & choices)
{
  const std::string start = FirstBytes(file, 132);
  const std::string extension = ExtensionOf(file);
  const auto startsWith = [&](auto... marks) { return (... || (start.rfind(marks, 0) == 0)); };
  const auto isNamed = [&](auto... names) { return (... || (extension == names)); };
  if (start.size() == 132 && start.substr(128) == "DICM")
  {
    return OpenDicom(file, choices);
  }
  // MRC has this extension too.
  if (isNamed(".rec") &&
      (fs::exists(fs::path(file).replace_extension("PAR")) || fs::exists(fs::path(file).replace_extension("par"))))
  {
    RefuseUnknown(extension);
  }
  // The pixels of a pair may start with anything.
  if (isNamed(".nii", ".nii.gz", ".hdr", ".hdr.gz", ".img", ".img.gz"))
  {
    return OpenNifti(file);
  }
  if (startsWith("\xFF\xFE"sv, "\xFE\xFF"sv) && isNamed(".mha", ".mhd", ".nrrd", ".nhdr", ".vtk"))
  {
    Refuse("its text is in UTF-16. Save it as UTF-8.");
  }
  DecoderPointer decoder = startsWith("II*\0"sv, "MM\0*"sv, "II+\0"sv, "MM\0+"sv) ? OpenTiff(file, choices)
                           : startsWith("\x89PNG"sv)                              ? OpenPng(file)
                           : startsWith("\xFF\xD8\xFF"sv)                         ? OpenJpeg(file)
                           : startsWith("NRRD"sv, "\xEF\xBB\xBFNRRD"sv)           ? OpenNrrd(file)
                           : isNamed(".mha", ".mhd")                              ? OpenMetaImage(file)
                                                                                  : OpenWithItk(file);
  decoder = !decoder && LooksLikeDicom(start) ? OpenDicom(file, choices) : std::move(decoder);
  if (!decoder)
  {
    RefuseUnknown(extension);
  }
  return decoder;
}
} // namespace

DecoderPointer OpenFile(const fs::path & file, const Choices & choices)
{
  DecoderPointer decoder;
  if (fs::is_directory(file))
  {
    if (!(decoder = OpenDicom(file, choices)) && !(decoder = OpenNumberedSlices(file, choices)))
    {
      Refuse("it is a folder with no DICOM images and no numbered slices.");
    }
  }
  else if (fs::is_other(file))
  {
    Refuse("it is not a regular file.");
  }
  else if (!std::ifstream(file))
  {
    Refuse(std::generic_category().message(errno), ".");
  }
  else if (fs::file_size(file) == 0)
  {
    Refuse("it is empty.");
  }
  else
  {
    decoder = OpenByFormat(file, choices);
  }
  CheckGrid(decoder->Header.Image);
  PixelFormat & pixel = decoder->Header.Image.Pixel;
  pixel.Kind = pixel.Components > 1 ? KindNamed(decoder->Header.Origin.Kind) : PixelKind::Plain;
  return decoder;
}

std::size_t Decoder::Choose(std::vector<Series> all, const Choices & choices, std::optional<std::size_t> usual)
{
  std::vector<std::size_t> chosen;
  for (std::size_t i = 0; i < all.size(); ++i)
  {
    const auto names = [&series = all[i]](const std::string & choice)
    {
      return !choice.empty() &&
             (choice == series.Number || choice == series.Uid || Lowercase(choice) == Lowercase(series.Description));
    };
    if (std::any_of(choices.begin(), choices.end(), names))
    {
      chosen.push_back(i);
    }
  }
  Header.IsChosen = chosen.size() == 1;
  if (!Header.IsChosen && all.size() > 1 && !(usual && chosen.empty()))
  {
    throw SeveralSeries(Text("it holds ",
                             all.size(),
                             " series. Give --series, or series= in Python, the number, description or UID of one:",
                             Listing(all)),
                        all);
  }
  Header.AllSeries = std::move(all);
  return Header.IsChosen ? chosen.front() : usual.value_or(0);
}

std::string ExtensionOf(const fs::path & file)
{
  const std::string last = Lowercase(file.extension().string());
  return last == ".gz" ? Lowercase(file.stem().extension().string()) + last : last;
}

std::string FirstBytes(const fs::path & file, std::size_t count)
{
  std::string bytes(count, '\0');
  std::ifstream stream(file, std::ios::binary);
  bytes.resize(stream.read(bytes.data(), static_cast<std::streamsize>(count)).gcount());
  return bytes;
}

fs::path Beside(const fs::path & header, const fs::path & name)
{
  const fs::path plain = header.parent_path() / name;
  const fs::path linked = fs::weakly_canonical(header).parent_path() / name;
  return !fs::exists(plain) && fs::exists(linked) ? linked : plain;
}

void SetUnit(ImageInfo & image, std::pair<LengthUnit, double> unit)
{
  image.Unit = unit.first;
  for (unsigned int axis = 0; axis < image.SpaceAxes(); ++axis)
  {
    image.Spacing[axis] *= unit.second;
    image.Origin[axis] *= unit.second;
  }
}

double Ratio(LengthUnit from, LengthUnit to)
{
  return from == to || from == LengthUnit::Unknown || to == LengthUnit::Unknown ? 1
         : from == LengthUnit::Micrometre                                       ? 1e-3
                                                                                : 1e3;
}

double SecondsIn(const std::string & unit)
{
  const std::map<std::string, double> seconds{ { "ns", 1e-9 },   { "us", 1e-6 }, { "\xC2\xB5s", 1e-6 }, { "ms", 1e-3 },
                                               { "msec", 1e-3 }, { "min", 60 },  { "h", 3600 },         { "hr", 3600 },
                                               { "hour", 3600 }, { "d", 86400 } };
  return seconds.count(unit) > 0 ? seconds.at(unit) : 1;
}

std::string NumbersText(const std::vector<double> & numbers)
{
  std::vector<std::string> words(numbers.size());
  std::transform(
    numbers.begin(), numbers.end(), words.begin(), [](double number) { return Scalar(number + 0.0).ToString(); });
  return Join(words, " ");
}

std::vector<double> NumbersIn(const std::string & text)
{
  std::istringstream stream(text);
  stream.imbue(std::locale::classic());
  return { std::istream_iterator<double>(stream), {} };
}
} // namespace itkcl
