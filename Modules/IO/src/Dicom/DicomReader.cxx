#include "DicomStack.h"
#include "Threads.h"

#include <map>

namespace itkcl
{
namespace
{
using Images = std::vector<std::unique_ptr<DicomImage>>;

/** Those of a folder and its subfolders, in the order of their names. */
Images FindImages(const fs::path & place)
{
  std::vector<fs::path> files{ place };
  if (fs::is_directory(place))
  {
    files.clear();
    for (fs::recursive_directory_iterator entry(place, fs::directory_options::skip_permission_denied);
         entry != decltype(entry)();
         ++entry)
    {
      // Hidden ones are a file manager's, a backup or an unfinished output.
      const bool isHidden = entry->path().filename().string()[0] == '.';
      isHidden ? entry.disable_recursion_pending() : entry->is_regular_file() ? files.push_back(*entry) : void();
    }
    std::sort(files.begin(), files.end());
  }
  Images images(files.size());
  ForEachInParallel(
    files.size(),
    [&](std::size_t i)
    {
      const std::string start = FirstBytes(files[i], 132);
      const bool isMarked = start.size() < 132 ? ExtensionOf(files[i]) == ".dcm" : start.substr(128) == "DICM";
      if (isMarked || LooksLikeDicom(start))
      {
        images[i] = std::make_unique<DicomImage>(
          files[i], (files[i] == place ? place.filename() : files[i].lexically_relative(place)).string());
        // Without the mark, other files can start like DICOM.
        images[i] = isMarked || !images[i]->SopClass.empty() ? std::move(images[i]) : nullptr;
      }
    });
  images.erase(std::remove(images.begin(), images.end(), nullptr), images.end());
  return images;
}

/** Frames of one series and one shape. Localizers count only in a series that has nothing else. */
std::vector<Frames> FindStacks(const Images & images)
{
  std::map<std::string, bool> hasSlices;
  for (const auto & image : images)
  {
    hasSlices[image->Of.Uid] |= !image->IsLocalizer && image->Fault.empty() && !image->Frames.empty();
  }
  std::vector<Frames> stacks;
  for (const auto & image : images)
  {
    for (std::size_t i = 0;
         image->Fault.empty() && !(image->IsLocalizer && hasSlices[image->Of.Uid]) && i < image->Frames.size();
         ++i)
    {
      const DicomFrame & frame = image->Frames[i];
      const auto stack =
        std::find_if(stacks.rbegin(),
                     stacks.rend(),
                     [&](const Frames & frames)
                     { return frames[0]->Image->Of.Uid == image->Of.Uid && frames[0]->Shape.IsLike(frame.Shape); });
      (stack == stacks.rend() ? stacks.emplace_back() : *stack).push_back(&frame);
    }
  }
  return stacks;
}

/** The parts of a series with several shapes are numbered 7.1, 7.2 and so on. */
std::vector<Series> Listed(const std::vector<Frames> & stacks)
{
  std::map<std::string, int> parts;
  for (const Frames & frames : stacks)
  {
    ++parts[frames[0]->Image->Of.Uid];
  }
  std::map<std::string, int> seen;
  std::vector<Series> all;
  for (const Frames & frames : stacks)
  {
    Series & series = all.emplace_back(frames[0]->Image->Of);
    series.Size = Text(frames[0]->Shape.Columns, 'x', frames[0]->Shape.Rows, 'x', frames.size());
    series.Number += parts[series.Uid] > 1 ? Text('.', ++seen[series.Uid]) : "";
    series.File = frames[0]->Name();
  }
  return all;
}

/** Whole numbers stay integers, of the smallest type that holds whatever the stored bits could give. */
ScalarType TypeOf(const Frames & frames)
{
  const ScalarType stored = frames[0]->Image->Type();
  bool isPlain = true;
  bool isWhole = true;
  double least = 0;
  double most = 0;
  for (const DicomFrame * frame : frames)
  {
    const auto & [image, map] = std::tie(*frame->Image, frame->Values);
    isPlain = isPlain && image.Type() == stored && !map.Table && map.Slope == 1 && map.Intercept == 0;
    isWhole =
      isWhole && !image.IsReal && std::trunc(map.Slope) == map.Slope && std::trunc(map.Intercept) == map.Intercept;
    const double range = std::ldexp(1, static_cast<int>(image.BitsStored));
    for (const double end : { image.IsSigned ? -range / 2 : 0, (image.IsSigned ? range / 2 : range) - 1 })
    {
      const double value = map.Table ? 65535 : end * map.Slope + map.Intercept;
      least = std::min(least, value);
      most = std::max(most, value);
    }
  }
  for (std::size_t size = SizeOf(stored); !isPlain && isWhole && size <= 4; size *= 2)
  {
    if (const ScalarType type = IntegerType(size, least < 0); Scalar(least).FitsIn(type) && Scalar(most).FitsIn(type))
    {
      return type;
    }
  }
  return isPlain ? stored : ScalarType::Double;
}

template <typename TStored, typename TPixel>
void Map(const ValueMap & map, const TStored * stored, std::size_t count, TPixel * pixels)
{
  if (map.Table)
  {
    const auto last = static_cast<std::int64_t>(map.Table->size()) - 1;
    std::transform(
      stored,
      stored + count,
      pixels,
      [&](TStored value)
      {
        return static_cast<TPixel>(
          (*map.Table)[std::clamp<std::int64_t>(static_cast<std::int64_t>(value) - map.FirstInTable, 0, last)]);
      });
  }
  else if (std::is_same_v<TStored, TPixel> && map.Slope == 1 && map.Intercept == 0)
  {
    std::memcpy(pixels, stored, count * sizeof(TPixel));
  }
  else
  {
    std::transform(stored,
                   stored + count,
                   pixels,
                   [slope = map.Slope, intercept = map.Intercept](TStored value)
                   { return static_cast<TPixel>(static_cast<double>(value) * slope + intercept); });
  }
}

class DicomDecoder : public Decoder
{
public:
  DicomDecoder(Images images, std::vector<Frames> stacks, const Choices & choices, bool isFolder)
    : m_Images(std::move(images))
    , m_IsFolder(isFolder)
  {
    m_Frames = std::move(stacks[this->Choose(Listed(stacks), choices)]);
    const DicomImage & one = *m_Frames[0]->Image;
    for (const auto & image : m_Images)
    {
      // A file may break off before it names its series.
      const bool isAlike = image->File.parent_path() == one.File.parent_path() &&
                           (image->SopClass == one.SopClass || image->SopClass.empty());
      if (!image->Fault.empty() &&
          (image->Of.Uid.empty() ? isAlike : image->Of.Uid == one.Of.Uid && !image->IsLocalizer))
      {
        Refuse(this->Subject(*image), image->Fault);
      }
    }
    Header.Image = Arrange(m_Frames);
    Header.Image.Pixel = { TypeOf(m_Frames), m_Frames[0]->Shape.Samples };
    Header.Format = "DICOM";
    Header.Origin.Kind = itk::IOPixelEnum::RGB;
    Header.NeedsGuard = true;
    // A file is read whole, however few of its frames are wanted.
    Header.CanStream = m_Frames.size() > one.Frames.size();
  }

  void Read(const Box & slab, char * pixels) override
  {
    const ImageInfo & info = Header.Image;
    const std::size_t count = info.Largest.Size[0] * info.Largest.Size[1] * info.Pixel.Components;
    const std::size_t first = slab.Index[2] + slab.Index[3] * info.Largest.Size[2];
    std::map<const DicomImage *, std::vector<std::size_t>> byFile;
    for (std::int64_t i = 0; i < slab.Size[2] * slab.Size[3]; ++i)
    {
      byFile[m_Frames[first + i]->Image].push_back(i);
    }
    const std::vector<std::pair<const DicomImage *, std::vector<std::size_t>>> files(byFile.begin(), byFile.end());
    ForEachInParallel(files.size(),
                      [&](std::size_t file)
                      {
                        const DicomImage & image = *files[file].first;
                        const std::vector<char> stored = this->StoredValues(image);
                        for (const std::size_t i : files[file].second)
                        {
                          const DicomFrame & frame = *m_Frames[first + i];
                          const auto map = [&](auto from, auto to)
                          {
                            Map(frame.Values,
                                reinterpret_cast<const decltype(from) *>(stored.data()) + frame.Number * count,
                                count,
                                reinterpret_cast<decltype(to) *>(pixels) + i * count);
                          };
                          WithType(image.Type(),
                                   [&](auto from) { WithType(info.Pixel.Type, [&](auto to) { map(from, to); }); });
                        }
                      });
  }

private:
  std::string Subject(const DicomImage & image) const
  {
    return m_IsFolder ? Text("its file ", image.Name, ' ') : "it ";
  }

  std::vector<char> StoredValues(const DicomImage & image) const
  try
  {
    return ReadStoredValues(image);
  }
  catch (const std::runtime_error & error)
  {
    Refuse(this->Subject(image), error.what());
  }

  Images m_Images;
  bool m_IsFolder;

  /** Slice by slice, and then by time. */
  Frames m_Frames;
};
} // namespace

DecoderPointer OpenDicom(const fs::path & fileOrFolder, const Choices & choices)
{
  const bool isFolder = fs::is_directory(fileOrFolder);
  Images images = FindImages(fileOrFolder);
  std::vector<Frames> stacks = FindStacks(images);
  if (!stacks.empty())
  {
    return std::make_unique<DicomDecoder>(std::move(images), std::move(stacks), choices, isFolder);
  }
  for (const auto & image : images)
  {
    if (!image->Fault.empty())
    {
      Refuse(isFolder ? Text("its file ", image->Name) : "it", ' ', image->Fault);
    }
  }
  if (!isFolder)
  {
    Refuse("it is a DICOM file that holds no image, such as a report, a plan or a directory.");
  }
  return nullptr;
}
} // namespace itkcl
