#include "itkOpenCLDefines.h"

#include "itkOpenCLError.h"
#include "itkOpenCLText.h"

namespace itk
{
using namespace ocl::detail;

OpenCLDefines & OpenCLDefines::Set(const std::string & name, const std::string & text)
{
  if (!IsIdentifier(name.substr(0, name.find('('))) || (name + text).find_first_of("\r\n") != std::string::npos)
  {
    throw OpenCLArgumentError(
      Text("Cannot define \"", name, "\": a macro needs an identifier and a text of one line."));
  }
  m_Macros[name] = text;
  return *this;
}

OpenCLDefines & OpenCLDefines::SetType(const std::string & name, ScalarType type)
{
  const char * const lowest[] = { "CHAR_MIN", "0",        "SHRT_MIN", "0",        "INT_MIN",
                                  "0",        "LONG_MIN", "0",        "-FLT_MAX", "-DBL_MAX" };
  const char * const highest[] = { "CHAR_MAX", "UCHAR_MAX", "SHRT_MAX",  "USHRT_MAX", "INT_MAX",
                                   "UINT_MAX", "LONG_MAX",  "ULONG_MAX", "FLT_MAX",   "DBL_MAX" };
  const std::string cast = std::string("((") + KernelName(type) + ")";
  m_NeedsDouble = m_NeedsDouble || type == ScalarType::Double;
  return this->Set(name, KernelName(type))
    .Set(name + "_IS_REAL", IsReal(type))
    .Set(name + "_IS_SIGNED", IsSigned(type))
    .Set(name + "_SIZE", SizeOf(type))
    .Set(name + "_LOWEST", cast + lowest[static_cast<int>(type)] + ")")
    .Set(name + "_HIGHEST", cast + highest[static_cast<int>(type)] + ")");
}

std::string OpenCLDefines::GetSource() const
{
  std::string source;
  for (const auto & [name, text] : m_Macros)
  {
    source.append("#define ").append(name).append(" ").append(text).append("\n");
  }
  return source;
}
} // namespace itk
