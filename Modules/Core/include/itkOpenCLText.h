#ifndef itkOpenCLText_h
#define itkOpenCLText_h

#include "OpenCLFiltersExport.h"

#include <cstdint>
#include <locale>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

namespace itk::ocl::detail
{
template <typename T>
void AppendText(std::string & text, const T & part)
{
  // A stream costs a microsecond to make, and every launch puts names together.
  if constexpr (std::is_convertible_v<const T &, std::string_view> || std::is_same_v<T, char>)
  {
    text += part;
  }
  else if constexpr (std::is_integral_v<T>)
  {
    text += std::to_string(+part);
  }
  else
  {
    std::ostringstream stream;
    stream.imbue(std::locale::classic());
    stream << part;
    text += stream.str();
  }
}

/** Concatenates values, the same way under every locale. */
template <typename... TParts>
std::string Text(const TParts &... parts)
{
  std::string text;
  (AppendText(text, parts), ...);
  return text;
}

OpenCLFilters_EXPORT std::string Lowercase(std::string text);

/** Splits at each separator and keeps empty parts. */
OpenCLFilters_EXPORT std::vector<std::string> Split(const std::string & text, char separator);

OpenCLFilters_EXPORT std::string Join(const std::vector<std::string> & parts, const std::string & separator);

/** The runs of characters between white space. */
OpenCLFilters_EXPORT std::vector<std::string> Words(const std::string & text);

/** Whether the text is a C identifier. */
OpenCLFilters_EXPORT bool IsIdentifier(const std::string & text);

/** A sentence for a word that is none of the names: "Did you mean X?" for a name that is near it or a known synonym of
 * it, and otherwise one that lists them. */
OpenCLFilters_EXPORT std::string Suggestion(const std::string & word, const std::vector<std::string> & names);

/** Reads sizes such as "4096", "512M" and "1.5GiB". Units are powers of 1024. The error cites `origin`. */
OpenCLFilters_EXPORT std::uint64_t ParseBytes(const std::string & text, const std::string & origin);

/** An environment variable's value; empty if it is not set. */
OpenCLFilters_EXPORT std::string Environment(const char * name);
} // namespace itk::ocl::detail

#endif
