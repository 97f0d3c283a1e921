#include "itkOpenCLClassName.h"

#include <cstdlib>
#include <memory>

#if __has_include(<cxxabi.h>)
#include <cxxabi.h>
#endif

namespace itk::ocl::detail
{
namespace
{
std::string Readable(const std::type_info & type)
{
#if __has_include(<cxxabi.h>)
  const std::unique_ptr<char, void (*)(void *)> name(abi::__cxa_demangle(type.name(), nullptr, nullptr, nullptr),
                                                     std::free);
  return name ? name.get() : type.name();
#else
  return type.name();
#endif
}

/** Without the spaces around it, and without the keyword that Microsoft's compiler puts before a class. */
std::string Bare(std::string text)
{
  text.erase(0, text.find_first_not_of(' '));
  text.erase(text.find_last_not_of(' ') + 1);
  const std::string keyword = "class ";
  return text.rfind(keyword, 0) == 0 ? text.substr(keyword.size()) : text;
}
} // namespace

ClassName::ClassName(const std::type_info & type)
  : ClassName(Readable(type))
{
}

ClassName::ClassName(const std::string & text)
  : Template(Bare(text))
{
  const std::size_t open = text.find('<');
  int depth = 0;
  std::size_t start = open + 1;
  for (std::size_t at = open; at < text.size(); ++at)
  {
    depth += text[at] == '<' ? 1 : text[at] == '>' ? -1 : 0;
    if (depth == 0 || (depth == 1 && text[at] == ','))
    {
      Arguments.push_back(Bare(text.substr(start, at - start)));
      start = at + 1;
    }
    if (depth == 0)
    {
      // A class that is nested in a template keeps its whole name.
      Template = at + 1 == text.size() ? Bare(text.substr(0, open)) : Template;
      break;
    }
  }
}
} // namespace itk::ocl::detail
