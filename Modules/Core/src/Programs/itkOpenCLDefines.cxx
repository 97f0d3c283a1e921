#include "itkOpenCLDefines.h"

#include "itkOpenCLError.h"
#include "itkOpenCLText.h"

#include <algorithm>

namespace itk
{
using namespace ocl::detail;

namespace
{
void CheckMacro(const std::string & name, const std::string & text)
{
  const auto isOneLine = [](const std::string & part)
  { return std::none_of(part.begin(), part.end(), [](char letter) { return letter == '\r' || letter == '\n'; }); };
  if (!IsIdentifier(name.substr(0, name.find('('))) || !isOneLine(name) || !isOneLine(text))
  {
    throw OpenCLArgumentError(
      Text("Cannot define \"", name, "\": a macro needs an identifier and a text of one line."));
  }
}
} // namespace

OpenCLDefines & OpenCLDefines::Set(const std::string & name, const std::string & text)
{
  CheckMacro(name, text);
  m_Macros[name] = text;
  return *this;
}

OpenCLDefines & OpenCLDefines::SetType(const std::string & name, ScalarType type)
{
  const char * const lowest[] = { "CHAR_MIN", "0",        "SHRT_MIN", "0",        "INT_MIN",
                                  "0",        "LONG_MIN", "0",        "-FLT_MAX", "-DBL_MAX" };
  const char * const highest[] = { "CHAR_MAX", "UCHAR_MAX", "SHRT_MAX",  "USHRT_MAX", "INT_MAX",
                                   "UINT_MAX", "LONG_MAX",  "ULONG_MAX", "FLT_MAX",   "DBL_MAX" };
  CheckMacro(name, {});
  m_NeedsDouble = m_NeedsDouble || type == ScalarType::Double;

  // The traits' lines follow in the type's own text: every launch makes and copies these entries.
  std::string & text = m_Macros[name];
  text.reserve(256);
  text = KernelName(type);
  const auto add = [&](const auto &... parts)
  {
    text.append("\n#define ").append(name);
    (text.append(parts), ...);
  };
  add("_IS_REAL ", IsReal(type) ? "1" : "0");
  add("_IS_SIGNED ", IsSigned(type) ? "1" : "0");
  add("_SIZE ", std::to_string(SizeOf(type)));
  add("_LOWEST ((", KernelName(type), ")", lowest[static_cast<int>(type)], ")");
  add("_HIGHEST ((", KernelName(type), ")", highest[static_cast<int>(type)], ")");
  return *this;
}

std::string OpenCLDefines::GetSource() const
{
  std::string source;
  source.reserve(1024);
  for (const auto & [name, text] : m_Macros)
  {
    source.append("#define ").append(name).append(" ").append(text).append("\n");
  }
  return source;
}
} // namespace itk
