#include "itkOpenCLText.h"

#include "itkOpenCLError.h"
#include "itkOpenCLScalar.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <iterator>
#include <limits>
#include <numeric>

namespace itk::ocl::detail
{
namespace
{
/** Swapping two neighbours is one edit. */
std::size_t EditDistance(const std::string & a, const std::string & b)
{
  std::vector edits(a.size() + 1, std::vector<std::size_t>(b.size() + 1));
  std::iota(edits[0].begin(), edits[0].end(), std::size_t{ 0 });
  for (std::size_t i = 1; i <= a.size(); ++i)
  {
    edits[i][0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j)
    {
      edits[i][j] =
        std::min({ edits[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1), edits[i - 1][j] + 1, edits[i][j - 1] + 1 });
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
      {
        edits[i][j] = std::min(edits[i][j], edits[i - 2][j - 2] + 1);
      }
    }
  }
  return edits.back().back();
}

/** In lower case and without underscores or dashes, so that all spellings of a name compare alike. */
std::string Letters(const std::string & name)
{
  return Join(Split(Join(Split(Lowercase(name), '_'), ""), '-'), "");
}

struct Synonym
{
  const char * Word;
  const char * Name;
  const char * Note = "";
};

/** What other image libraries call things. The first whose name is on offer counts. */
constexpr Synonym Synonyms[] = { { "sigma", "variance", ", which is sigma squared" },
                                 { "sigma", "domainsigma" },
                                 { "sigma", "standarddeviations" },
                                 { "variance", "sigma", ", which is the variance's root" },
                                 { "size", "radius", ", for a size of 2 * radius + 1" },
                                 { "kernelsize", "radius", ", for a size of 2 * radius + 1" },
                                 { "kernelradius", "radius" },
                                 { "footprint", "shape" },
                                 { "structure", "shape" },
                                 { "kerneltype", "shape" },
                                 { "axis", "projectiondimension" },
                                 { "axis", "direction" },
                                 { "axis", "flipaxes" },
                                 { "axes", "order" },
                                 { "connectivity", "fullyconnected" },
                                 { "order", "interpolator" },
                                 { "nbins", "numberofhistogrambins" },
                                 { "cval", "defaultpixelvalue" },
                                 { "dtype", "type" } };
} // namespace

std::string Lowercase(std::string text)
{
  for (char & letter : text)
  {
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return text;
}

std::vector<std::string> Split(const std::string & text, char separator)
{
  std::vector<std::string> parts(1);
  for (const char letter : text)
  {
    if (letter == separator)
    {
      parts.emplace_back();
    }
    else
    {
      parts.back() += letter;
    }
  }
  return parts;
}

std::string Join(const std::vector<std::string> & parts, const std::string & separator)
{
  std::string text;
  for (std::size_t i = 0; i < parts.size(); ++i)
  {
    text += (i == 0 ? "" : separator) + parts[i];
  }
  return text;
}

std::vector<std::string> Words(const std::string & text)
{
  std::istringstream stream(text);
  stream.imbue(std::locale::classic());
  return { std::istream_iterator<std::string>(stream), std::istream_iterator<std::string>() };
}

bool IsIdentifier(const std::string & text)
{
  const auto isLetter = [](char c) { return c == '_' || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
  return !text.empty() && isLetter(text[0]) &&
         std::all_of(text.begin(), text.end(), [&](char c) { return isLetter(c) || (c >= '0' && c <= '9'); });
}

std::string Suggestion(const std::string & word, const std::vector<std::string> & names)
{
  const std::string wanted = Letters(word);
  for (const Synonym & synonym : Synonyms)
  {
    const auto isMeant = [&](const std::string & name) { return Letters(name) == synonym.Name; };
    if (const auto meant = std::find_if(names.begin(), names.end(), isMeant);
        wanted == synonym.Word && meant != names.end())
    {
      return Text("Did you mean ", *meant, synonym.Note, "?");
    }
  }
  std::string nearest;
  double least = std::numeric_limits<double>::infinity();
  for (const std::string & candidate : names)
  {
    const std::string name = Letters(candidate);
    const std::size_t edits = EditDistance(wanted, name);
    // "Gaussian" means DiscreteGaussian, though many edits lie between them.
    const bool isPart =
      std::min(wanted.size(), name.size()) > 3 && (name.find(wanted) != std::string::npos || wanted.find(name) == 0);
    const double distance = edits <= std::min<std::size_t>((wanted.size() + 1) / 4, 2) ? static_cast<double>(edits)
                            : isPart ? 2 + static_cast<double>(edits) / 100
                                     : HUGE_VAL;
    if (distance < least)
    {
      least = distance;
      nearest = candidate;
    }
  }
  return nearest.empty() ? Text("The names are: ", Join(names, ", "), ".") : Text("Did you mean ", nearest, "?");
}

std::uint64_t ParseBytes(const std::string & text, const std::string & origin)
{
  const std::size_t digits = std::min(text.find_first_not_of("0123456789."), text.size());
  const auto number = Scalar::Parse(text.substr(0, digits));
  const std::string unit = Lowercase(Join(Words(text.substr(digits)), " "));
  const std::vector<std::string> prefixes{ "", "k", "m", "g", "t" };
  for (std::size_t power = 0; number && power < prefixes.size(); ++power)
  {
    const std::string & prefix = prefixes[power];
    const double bytes = std::ldexp(number->As<double>(), static_cast<int>(10 * power));
    if ((unit == prefix || unit == prefix + "b" || (power > 0 && unit == prefix + "ib")) && bytes >= 1 &&
        bytes < 0x1p62)
    {
      return static_cast<std::uint64_t>(bytes);
    }
  }
  throw OpenCLArgumentError(Text(origin, ": \"", text, "\" is not a size. Write a positive one, such as 512M or 2G."));
}

std::string Environment(const char * name)
{
  const char * value = std::getenv(name);
  return value != nullptr ? value : "";
}
} // namespace itk::ocl::detail
