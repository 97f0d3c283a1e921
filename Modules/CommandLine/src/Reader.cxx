#include "Reader.h"

#include "CrashGuard.h"
#include "Stopwatch.h"
#include "itkOpenCLSameGrid.h"
#include "itkOpenCLText.h"

namespace itkcl
{
namespace
{
/** From a text such as 0.2,0.2,1.5um. */
std::pair<std::array<double, Axes>, LengthUnit> ParseSpacing(const std::string & text, const FileHeader & file)
{
  const ImageInfo & image = file.Image;
  const std::size_t end = text.find_last_of("0123456789.") + 1;
  const std::string suffix = Join(Words(text.substr(end)), "");
  const bool isMicroscope =
    file.Format.find("ImageJ") != std::string::npos || file.Format.find("OME") != std::string::npos;
  const auto [unit, factor] = UnitNamed(!suffix.empty()                     ? suffix
                                        : image.Unit != LengthUnit::Unknown ? UnitName(image.Unit)
                                        : isMicroscope                      ? "um"
                                                                            : "mm");
  std::vector<std::string> words = Split(text.substr(0, end), ',');
  words.resize(words.size() == 1 ? image.SpaceAxes() : words.size(), std::string(words[0]));
  bool isValid = unit != LengthUnit::Unknown && words.size() <= image.Dimension &&
                 (words.size() >= image.SpaceAxes() || image.Largest.Size[words.size()] == 1);
  std::array<double, Axes> spacing = image.InUnit(unit).Spacing;
  for (std::size_t axis = 0; isValid && axis < words.size(); ++axis)
  {
    spacing[axis] =
      Scalar::Parse(Join(Words(words[axis]), " ")).value_or(0).As<double>() * (axis < image.SpaceAxes() ? factor : 1);
    isValid = std::isnormal(spacing[axis]) && spacing[axis] > 0;
  }
  if (!isValid)
  {
    throw itk::OpenCLArgumentError(Text("--spacing ",
                                        text,
                                        " is not valid. Give one length above 0, or ",
                                        image.SpaceAxes(),
                                        " with commas between them, and then perhaps a unit such as um or mm."));
  }
  return { spacing, unit };
}
} // namespace

Reader::Pointer Reader::New(const std::string & path, const std::vector<std::string> & series)
{
  Pointer reader = new Reader;
  reader->UnRegister();
  // Otherwise a larger slab is allocated while the last one is still held.
  reader->ReleaseDataBeforeUpdateFlagOn();
  const CrashGuard guard("Cannot read " + path);
  reader->m_File.emplace(path, series);
  return reader;
}

Reader::~Reader()
{
  // Then m_Ahead, which is destroyed first, does not wait for long.
  m_File ? m_File->Abandon() : void();
}

void Reader::Apply(const FileOptions & options, const std::vector<Pointer> & readers)
{
  std::vector<const ImageReader *> files;
  const FileHeader first = readers.front()->Header();
  for (const Pointer & reader : readers)
  {
    if (reader && !options.Spacing.empty() && HaveSameGrid(first.Image, reader->Info()))
    {
      const auto [spacing, unit] = ParseSpacing(options.Spacing, first);
      reader->m_File->Correct(spacing, unit);
      reader->Modified();
    }
    reader ? files.push_back(&*reader->m_File) : void();
  }
  RequireChoiceTaken(files, options.Series);
}

void Reader::Read(AnyImage & image)
{
  const Stopwatch watch;
  const auto guard = this->Header().NeedsGuard ? std::make_unique<CrashGuard>("Cannot read " + this->Path()) : nullptr;
  m_File->Read(Box::Of(image.GetBufferedRegion()), reinterpret_cast<char *>(image.GetBufferPointer()));
  m_Milliseconds += watch.Milliseconds();
}

void Reader::ReadAhead()
{
  if (!this->Header().NeedsGuard && !m_Ahead.valid() && this->GetOutput()->GetBufferPointer() == nullptr)
  {
    m_Ahead = std::async(std::launch::async,
                         [this, image = AnyImage::Allocated(this->Info())]() mutable
                         {
                           this->Read(*image);
                           return std::move(image);
                         });
  }
}

bool Reader::TakeAsGrey()
{
  m_Ahead.valid() ? m_Ahead.wait() : void();
  const CrashGuard guard("Cannot read " + this->Path());
  const bool isGrey = m_File->TakeAsGrey();
  if (isGrey)
  {
    m_Ahead = {};
    this->Modified();
  }
  return isGrey;
}

void Reader::EnlargeOutputRequestedRegion(itk::DataObject * /*output*/)
{
  AnyImage * image = this->GetOutput();
  const Box wanted = Box::Of(image->GetRequestedRegion());
  const Box & whole = this->Info().Largest;
  const Box slab = !this->CanStream() ? whole : wanted.IsEmpty() ? wanted : whole.WithAxisOf(wanted, SlabAxis(whole));
  image->SetRequestedRegion(slab.ToRegion<Axes>());
}

void Reader::GenerateData()
{
  AnyImage * image = this->GetOutput();
  if (m_Ahead.valid())
  {
    image->SetPixelContainer(m_Ahead.get()->GetPixelContainer());
    image->SetBufferedRegion(image->GetLargestPossibleRegion());
    return;
  }
  image->SetBufferedRegion(image->GetRequestedRegion());
  image->AllocatePages();
  this->Read(*image);
}
} // namespace itkcl
