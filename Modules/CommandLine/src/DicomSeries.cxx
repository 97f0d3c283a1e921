#include "DicomSeries.h"

#include "Endings.h"
#include "itkGDCMImageIO.h"
#include "itkGDCMSeriesFileNames.h"
#include "itkImageSeriesReader.h"
#include "itkOpenCLImageAccess.h"
#include "itkOpenCLText.h"

#include <fstream>
#include <utility>

namespace itkcl
{
namespace
{
namespace fs = std::filesystem;

/** An open file may hold all its content. */
constexpr std::uint64_t MostKeptBytes = std::uint64_t{ 512 } << 20;

itk::GDCMImageIO::Pointer Open(const std::string & file)
{
  auto io = itk::GDCMImageIO::New();
  io->SetFileName(file);
  io->ReadImageInformation();
  return io;
}

std::string Tag(itk::GDCMImageIO & io, const std::string & tag)
{
  std::string value;
  io.GetValueFromTag(tag, value);
  return Join(Words(value.substr(0, value.find('\0'))), " ");
}

std::runtime_error Damaged(const fs::path & file)
{
  return std::runtime_error(Text("its file ", file.filename().string(), " is cut short or damaged."));
}

/** The files of the one series in a folder, or of the one that is chosen. */
std::vector<std::string> Choose(itk::GDCMSeriesFileNames & names, const std::vector<std::string> & choices)
{
  const std::vector<std::string> all = names.GetSeriesUIDs();
  if (all.empty())
  {
    throw std::runtime_error("it is a folder with no DICOM images.");
  }
  std::vector<std::string> chosen;
  std::string listing;
  for (const std::string & id : all)
  {
    const std::vector<std::string> files = names.GetFileNames(id);
    const auto io = Open(files.front());
    const std::string number = Tag(*io, "0020|0011");
    const std::string description = Tag(*io, "0008|103e");
    const auto isChoice = [&](const std::string & name)
    {
      return std::any_of(choices.begin(),
                         choices.end(),
                         [&](const std::string & choice) { return Lowercase(choice) == Lowercase(name); });
    };
    if (isChoice(id) || isChoice(Tag(*io, "0020|000e")) || isChoice(number) || isChoice(description))
    {
      chosen.push_back(id);
    }
    listing += Text("\n  ",
                    number,
                    "  \"",
                    description,
                    "\"  ",
                    io->GetDimensions(0),
                    'x',
                    io->GetDimensions(1),
                    'x',
                    files.size() * io->GetDimensions(2),
                    "  ",
                    id);
  }
  if (chosen.size() != 1 && all.size() > 1)
  {
    throw itk::OpenCLArgumentError(
      Text("it holds ", all.size(), " DICOM series. Give --series the number, description or UID of one:", listing));
  }
  return names.GetFileNames(all.size() > 1 ? chosen.front() : all.front());
}

/** GDCM passes over a file that it cannot read. That matters if its header shows it to be a slice of the series. */
void CheckOtherFiles(const std::string & folder, itk::GDCMSeriesFileNames & names, const std::string & slice)
{
  std::set<fs::path> known;
  for (const std::string & id : std::vector(names.GetSeriesUIDs()))
  {
    for (const std::string & file : names.GetFileNames(id))
    {
      known.insert(fs::path(file).filename());
    }
  }
  const auto io = Open(slice);
  const std::string series = Tag(*io, "0020|000e");
  const std::string kind = Tag(*io, "0008|0016");
  for (const auto & entry : fs::directory_iterator(folder))
  {
    if (entry.is_regular_file() && known.count(entry.path().filename()) == 0 && !series.empty() && !kind.empty())
    {
      // The class of what a file holds is named at its very start. Others, such as DICOMDIR, only refer to the series.
      std::string start(1 << 16, '\0');
      std::ifstream(entry.path(), std::ios::binary).read(start.data(), static_cast<std::streamsize>(start.size()));
      if (start.compare(128, 4, "DICM") == 0 && start.find(kind) < 200 && start.find(series) != std::string::npos)
      {
        throw Damaged(entry);
      }
    }
  }
}

/** ITK would spread the slices evenly between the first and the last. */
void CheckPlaces(const std::vector<std::string> & files, const std::vector<ImageInfo> & slices)
{
  const auto gap = [&](std::size_t z)
  {
    const auto & a = slices[z - 1].Origin;
    const auto & b = slices[z].Origin;
    return std::hypot(b[0] - a[0], b[1] - a[1], b[2] - a[2]);
  };
  // Pictures that were only captured have no places at all.
  const bool hasPlaces = std::any_of(
    slices.begin(), slices.end(), [&](const ImageInfo & slice) { return slice.Origin != slices[0].Origin; });
  for (std::size_t z = 1; hasPlaces && z < slices.size(); ++z)
  {
    const auto twin = std::find_if(
      slices.begin() + z, slices.end(), [&](const ImageInfo & slice) { return slice.Origin == slices[z - 1].Origin; });
    if (twin != slices.end())
    {
      throw std::runtime_error(
        Text("its slices ",
             fs::path(files[z - 1]).filename().string(),
             " and ",
             fs::path(files[twin - slices.begin()]).filename().string(),
             " are at the same place. Remove copies, or put each volume in a folder of its own."));
    }
  }
  for (std::size_t z = 2; hasPlaces && z < slices.size(); ++z)
  {
    // Places are often rounded to a tenth of a millimetre.
    if (std::abs(gap(z) - gap(z - 1)) > 0.2 * std::min(gap(z), gap(z - 1)))
    {
      throw std::runtime_error(Text("its slices lie unevenly, so one may be missing: ",
                                    fs::path(files[z - 1]).filename().string(),
                                    " is ",
                                    gap(z - 1),
                                    " from the one before and ",
                                    gap(z),
                                    " from the next."));
    }
  }
}
} // namespace

DicomSeries::DicomSeries(const std::string & folder, const std::vector<std::string> & choices)
{
  const auto names = itk::GDCMSeriesFileNames::New();
  {
    // ITK warns of an empty folder, which is an error here.
    itk::Object::GlobalWarningDisplayOff();
    const std::shared_ptr<void> restore(nullptr, [](void *) { itk::Object::GlobalWarningDisplayOn(); });
    names->SetUseSeriesDetails(true);
    names->SetDirectory(folder);
    m_Files = Choose(*names, choices);
  }
  CheckOtherFiles(folder, *names, m_Files.front());

  std::vector<ImageInfo> slices;
  std::uint64_t seenBytes = 0;
  for (const std::string & file : m_Files)
  {
    const auto io = Open(file);
    const ImageInfo slice = slices.emplace_back(InfoOfFile(*io));
    m_Info = slices.size() == 1 ? slice : m_Info;
    seenBytes += fs::file_size(file);
    m_Opened.emplace_back(seenBytes <= MostKeptBytes ? io.GetPointer() : nullptr);
    if (!IsWhole(*io))
    {
      throw Damaged(file);
    }
    if (slice.Largest != m_Info.Largest || slice.Pixel.Components != m_Info.Pixel.Components ||
        (m_Files.size() > 1 && slice.Largest.Size[2] > 1))
    {
      throw std::runtime_error(Text("its file ", file, " is not one slice of the same size as the first."));
    }
    // Slices with rescaling factors of their own can come in different types.
    m_Info.Pixel.Type = slice.Pixel.Type == m_Info.Pixel.Type ? m_Info.Pixel.Type : ScalarType::Double;
  }

  CheckPlaces(m_Files, slices);

  // The pixel type does not matter to the geometry, which is all that this reader is asked for.
  const auto reader = itk::ImageSeriesReader<itk::Image<short, 3>>::New();
  reader->SetImageIO(itk::GDCMImageIO::New());
  reader->SetFileNames(m_Files);
  reader->UpdateOutputInformation();
  const PixelFormat pixel = m_Info.Pixel;
  m_Info = GeometryOf<3>(*reader->GetOutput());
  m_Info.Pixel = pixel;
}

void DicomSeries::Read(const Box & slab, char * pixels)
{
  const bool isOneFile = m_Files.size() == 1;
  for (std::int64_t z = isOneFile ? 0 : slab.Index[2]; z < (isOneFile ? 1 : slab.End(2)); ++z)
  {
    itk::ImageIOBase::Pointer io = std::exchange(m_Opened[z], nullptr);
    if (!io)
    {
      io = Open(m_Files[z]);
    }
    const ImageInfo slice = InfoOfFile(*io);
    std::vector<char> narrow(slice.Pixel == m_Info.Pixel ? 0 : slice.Pixel.Bytes(slice.Largest));
    io->SetIORegion(FileRegion(slice.Largest, slice));
    io->Read(narrow.empty() ? pixels : narrow.data());
    const std::size_t size = SizeOf(slice.Pixel.Type);
    for (std::size_t i = 0; i < narrow.size() / size; ++i)
    {
      reinterpret_cast<double *>(pixels)[i] = Scalar::Load(slice.Pixel.Type, narrow.data() + i * size).As<double>();
    }
    pixels += m_Info.Pixel.Bytes(slice.Largest);
  }
}
} // namespace itkcl
