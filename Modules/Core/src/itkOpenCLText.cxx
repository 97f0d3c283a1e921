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

std::string Nearest(const std::string & word, const std::vector<std::string> & candidates)
{
  // Every update parses its defaults, so the usual case must be quick.
  if (std::find(candidates.begin(), candidates.end(), word) != candidates.end())
  {
    return word;
  }
  const std::string wanted = Lowercase(word);
  std::string nearest;
  double least = std::numeric_limits<double>::infinity();
  for (const auto & candidate : candidates)
  {
    const std::string name = Lowercase(candidate);
    auto distance = static_cast<double>(EditDistance(wanted, name));
    // "Gaussian" means DiscreteGaussian, though Median is fewer edits away.
    if (wanted.size() > 2 && name.size() > 2 && (name.find(wanted) != std::string::npos || wanted.find(name) == 0))
    {
      distance = std::min(distance, 2 + distance / 100);
    }
    if (distance < least)
    {
      least = distance;
      nearest = candidate;
    }
  }
  return nearest;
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
