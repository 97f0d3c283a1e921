#include "BatchFiles.h"

#include "Formats.h"

#include <regex>
#include <set>

namespace itkcl
{
namespace
{
/** Literal text, and the name of the wildcard that follows it. The last has none. */
struct PatternPart
{
  std::string Literal;
  std::string Wildcard;
};

using Pattern = std::vector<PatternPart>;

/** `stars` counts those that have come before. */
Pattern ParsePattern(const std::string & text, int & stars)
{
  static const std::regex wildcard(R"(\*|\{\w{1,100}\})");
  Pattern pattern;
  std::string rest = text;
  for (std::smatch found; std::regex_search(rest, found, wildcard); rest = found.suffix())
  {
    pattern.push_back({ found.prefix(), found.str() == "*" ? Text("star number ", ++stars) : found.str() });
  }
  pattern.push_back({ rest, {} });
  return pattern;
}

/** Each wildcard takes as little as it can, and one that is known already only its own text. */
bool Matches(Pattern::const_iterator part, std::string_view name, std::map<std::string, std::string> & wildcards)
{
  if (name.substr(0, part->Literal.size()) != part->Literal)
  {
    return false;
  }
  name.remove_prefix(part->Literal.size());
  for (std::size_t length = 1; !part->Wildcard.empty() && length <= name.size(); ++length)
  {
    auto more = wildcards;
    if (more.emplace(part->Wildcard, name.substr(0, length)).first->second == name.substr(0, length) &&
        Matches(part + 1, name.substr(length), more))
    {
      wildcards = more;
      return true;
    }
  }
  return part->Wildcard.empty() && name.empty();
}

/** Adds what lies in an item's folder and matches. */
void AddMatches(const BatchItem & folder, const Pattern & pattern, std::vector<BatchItem> & items)
{
  const fs::path place = folder.Input.empty() ? "." : folder.Input;
  std::error_code error;
  if (!fs::is_directory(place, error))
  {
    return;
  }
  for (const fs::directory_entry & entry : fs::directory_iterator(place, error))
  {
    BatchItem item = folder;
    const std::string name = entry.path().filename().string();
    if ((name.front() != '.' || !pattern.front().Literal.empty()) && Matches(pattern.begin(), name, item.Wildcards))
    {
      item.Input /= name;
      items.push_back(item);
    }
  }
  error ? Refuse("Cannot list ", place.string(), ": ", error.message(), ".") : void();
}

/** The same for all names of one file, for both files of a pair, and whether or not the file system tells cases. */
fs::path IdentityOf(const fs::path & file)
{
  std::error_code error;
  fs::path place = fs::absolute(file, error);
  for (int link = 0; link < 40 && fs::is_symlink(place, error); ++link)
  {
    place = place.parent_path() / fs::read_symlink(place, error);
  }
  const fs::path resolved = fs::weakly_canonical(place, error);
  std::string name = Lowercase(((error ? place : resolved) / "").lexically_normal().parent_path().string());
  const std::string extension = ExtensionOf(name);
  for (const std::string_view family : { " .hdr .img .hdr.gz .img.gz ", " .mhd .nhdr .raw .zraw .raw.gz " })
  {
    if (family.find(' ' + extension + ' ') != std::string_view::npos)
    {
      name.replace(name.size() - extension.size(), extension.size(), family.substr(1, 4));
    }
  }
  return name;
}

void RequireSeparateOutputs(const std::vector<BatchItem> & items)
{
  std::map<fs::path, fs::path> read;
  std::set<fs::path> others;
  for (const BatchItem & item : items)
  {
    read.emplace(IdentityOf(item.Input), item.Input);
    others.insert(item.Others.begin(), item.Others.end());
  }
  for (const fs::path & other : others)
  {
    read.emplace(IdentityOf(other), other);
  }
  std::map<fs::path, fs::path> written;
  for (const BatchItem & item : items)
  {
    const fs::path output = IdentityOf(item.Output);
    for (fs::path place = output; place.has_relative_path(); place = place.parent_path())
    {
      if (const auto input = read.find(place); input != read.end())
      {
        throw itk::OpenCLArgumentError(Text("The output for ",
                                            item.Input.string(),
                                            place == output ? " would replace " : " would lie in ",
                                            input->second.string(),
                                            ", which is an input. Write the outputs to another folder."));
      }
    }
    if (const auto [first, isNew] = written.emplace(output, item.Input); !isNew)
    {
      throw itk::OpenCLArgumentError(Text(first->second.string(),
                                          " and ",
                                          item.Input.string(),
                                          " would both be written to ",
                                          item.Output.string(),
                                          ". Put the wildcards that tell them apart in the output."));
    }
  }
}

/** A folder's too, however it is written. */
std::string NameOf(const fs::path & input)
{
  return (input / "").lexically_normal().parent_path().filename().string();
}
} // namespace

std::string BatchItem::Filled(const std::string & pattern) const
{
  std::string text;
  int stars = 0;
  for (const auto & [literal, wildcard] : ParsePattern(pattern, stars))
  {
    const auto found = Wildcards.find(wildcard);
    if (!wildcard.empty() && found == Wildcards.end())
    {
      std::vector<std::string> names;
      std::transform(
        Wildcards.begin(), Wildcards.end(), std::back_inserter(names), [](const auto & known) { return known.first; });
      throw itk::OpenCLArgumentError(Text(pattern,
                                          " has ",
                                          wildcard,
                                          ", but the inputs have ",
                                          names.empty() ? "no wildcard" : "only " + Join(names, ", "),
                                          "."));
    }
    text += wildcard.empty() ? literal : literal + found->second;
  }
  return text;
}

std::vector<BatchItem> ItemsMatching(const std::string & pattern)
{
  std::vector<BatchItem> items(1);
  items.front().Input = fs::path(pattern).root_path();
  int stars = 0;
  for (const fs::path & name : fs::path(pattern).relative_path())
  {
    const Pattern parts = ParsePattern(name.string(), stars);
    for (BatchItem & item : std::exchange(items, {}))
    {
      item.Input /= parts.size() == 1 ? name : "";
      if (parts.size() > 1)
      {
        AddMatches(item, parts, items);
      }
      // A broken link is an input that will fail, and not one that is missing.
      else if (std::error_code error; fs::symlink_status(item.Input, error).type() != fs::file_type::not_found)
      {
        items.push_back(item);
      }
    }
  }
  if (items.empty() || pattern.empty())
  {
    throw itk::OpenCLArgumentError(Text("No file matches ", pattern, "."));
  }
  std::sort(items.begin(), items.end(), [](const BatchItem & a, const BatchItem & b) { return a.Input < b.Input; });
  return items;
}

std::vector<BatchItem> ItemsOf(const std::vector<fs::path> & inputs)
{
  std::vector<BatchItem> items;
  for (const fs::path & input : inputs)
  {
    const std::string name = NameOf(input);
    std::error_code error;
    const std::size_t extension = fs::is_directory(input, error) ? 0 : ExtensionOf(name).size();
    items.push_back({ input, {}, { { "{name}", name.substr(0, name.size() - extension) } }, {} });
  }
  return items;
}

void PlanBatch(std::vector<BatchItem> & items, const std::string & output, const std::vector<std::string> & others)
{
  std::error_code error;
  const bool isFolder = !fs::path(output).has_filename() || fs::is_directory(output, error);
  if (int stars = 0; !isFolder && ParsePattern(output, stars).size() == 1)
  {
    throw itk::OpenCLArgumentError(
      Text("The output \"", output, "\" must have one of the inputs' wildcards, or be a folder and end in a slash."));
  }
  for (BatchItem & item : items)
  {
    item.Output = isFolder ? fs::path(item.Filled(output)) / NameOf(item.Input) : fs::path(item.Filled(output));
    for (const std::string & other : others)
    {
      item.Others.emplace_back(item.Filled(other));
    }
  }
  RequireSeparateOutputs(items);
}
} // namespace itkcl
