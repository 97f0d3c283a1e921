// A folder of 2D files whose names differ in a number, such as slice_001.tif, is a volume.

#include "Formats.h"
#include "Messages.h"
#include "Threads.h"

#include <map>
#include <regex>
#include <set>

namespace itkcl
{
namespace
{
using Slices = std::map<std::uint64_t, fs::path>;

/** A name cut at its numbers: text, number, text and so on. */
std::vector<std::string> PartsOf(const fs::path & file)
{
  static const std::regex number("[0-9]{1,18}");
  const std::string stem = file.stem().string();
  std::vector<std::string> parts(std::sregex_token_iterator(stem.begin(), stem.end(), number, { -1, 0 }), {});
  parts.resize(parts.size() | 1);
  parts.back() += ExtensionOf(file);
  return parts;
}

/** By a name with # for the slice's number, which is the last that varies among names of one form. */
std::map<std::string, Slices> FindStacks(const fs::path & folder)
{
  const std::set<std::string> extensions{ ".tif", ".tiff", ".png", ".jpg", ".jpeg", ".bmp", ".jp2" };
  std::map<std::string, std::map<fs::path, std::vector<std::string>>> forms;
  for (const auto & entry : fs::directory_iterator(folder))
  {
    if (extensions.count(ExtensionOf(entry)) > 0 && entry.path().filename().string()[0] != '.')
    {
      const std::vector<std::string> parts = PartsOf(entry);
      std::string form;
      for (std::size_t i = 0; i < parts.size(); i += 2)
      {
        form += parts[i] + '/';
      }
      forms[form][entry] = parts;
    }
  }
  std::map<std::string, Slices> stacks;
  for (const auto & [form, files] : forms)
  {
    const std::vector<std::string> & first = files.begin()->second;
    std::size_t varying = 0;
    for (const auto & [file, parts] : files)
    {
      const auto last = std::mismatch(parts.rbegin(), parts.rend(), first.rbegin()).first;
      varying = last != parts.rend() ? std::max<std::size_t>(varying, parts.rend() - last - 1) : varying;
    }
    for (auto [file, parts] : varying > 0 ? files : decltype(files)())
    {
      const std::uint64_t number = std::stoull(std::exchange(parts[varying], "#"));
      if (const auto [slice, isNew] = stacks[Join(parts, "")].emplace(number, file); !isNew)
      {
        Refuse(
          "its files ", slice->second.filename().string(), " and ", file.filename().string(), " have the same number.");
      }
    }
  }
  return stacks;
}

template <typename TAction>
auto NamingTheSlice(const fs::path & file, const TAction & action)
{
  try
  {
    return action();
  }
  catch (const std::exception & error)
  {
    Refuse("its file ", file.filename().string(), " cannot be read: ", MessageOf(error));
  }
}

class NumberedSlices : public Decoder
{
public:
  NumberedSlices(const std::map<std::string, Slices> & stacks, const Choices & choices)
  {
    std::vector<Series> all;
    for (const auto & [name, slices] : stacks)
    {
      all.push_back({ Text(all.size()), name, Text(slices.size(), " files") });
    }
    const Slices & slices = std::next(stacks.begin(), this->Choose(all, choices))->second;
    // Some keep only every second or tenth slice.
    const std::uint64_t step = std::next(slices.begin())->first - slices.begin()->first;
    for (const auto & [number, file] : slices)
    {
      if (number != slices.begin()->first + step * m_Files.size())
      {
        Refuse("its slices are numbered unevenly, so one may be missing before ", file.filename().string(), ".");
      }
      m_Files.push_back(file);
    }
    const DecoderPointer first = this->Open(0);
    m_Slice = first->Header.Image;
    HasAlpha = first->HasAlpha;
    Header.Format = "numbered " + first->Header.Format;
    Header.Origin = first->Header.Origin;
    Header.NeedsGuard = first->Header.NeedsGuard;
    Header.CanStream = true;
    Header.Image = m_Slice;
    Header.Image.Dimension = 3;
    Header.Image.Largest.Size[2] = static_cast<std::int64_t>(m_Files.size());
  }

  void Read(const Box & slab, char * pixels) override
  {
    ForEachInParallel(slab.Size[2],
                      [&](std::size_t z)
                      {
                        const DecoderPointer slice = this->Open(slab.Index[2] + z);
                        NamingTheSlice(
                          m_Files[slab.Index[2] + z],
                          [&] { slice->Read(m_Slice.Largest, pixels + z * m_Slice.Pixel.Bytes(m_Slice.Largest)); });
                      });
  }

private:
  DecoderPointer Open(std::size_t z) const
  {
    DecoderPointer slice = NamingTheSlice(m_Files[z], [&] { return OpenFile(m_Files[z], {}); });
    const ImageInfo & image = slice->Header.Image;
    if (Product(image.Largest.Size, 2, Axes) > 1 ||
        (z > 0 && !(image.Largest == m_Slice.Largest && image.Pixel == m_Slice.Pixel)))
    {
      Refuse("its file ", m_Files[z].filename().string(), " is not one slice of the same size and type as the first.");
    }
    return slice;
  }

  std::vector<fs::path> m_Files;
  ImageInfo m_Slice;
};
} // namespace

DecoderPointer OpenNumberedSlices(const fs::path & folder, const Choices & choices)
{
  std::map<std::string, Slices> stacks = FindStacks(folder);
  for (auto stack = stacks.begin(); stack != stacks.end();)
  {
    stack = stack->second.size() > 1 ? std::next(stack) : stacks.erase(stack);
  }
  if (stacks.empty())
  {
    return nullptr;
  }
  // Each file of a set of OME-TIFFs stands for the whole.
  if (const fs::path & first = stacks.begin()->second.begin()->second;
      Lowercase(first.stem().extension().string()) == ".ome")
  {
    if (DecoderPointer set = OpenFile(first, choices); set->SpansFiles)
    {
      return set;
    }
  }
  return std::make_unique<NumberedSlices>(stacks, choices);
}
} // namespace itkcl
