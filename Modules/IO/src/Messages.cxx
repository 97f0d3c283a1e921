#include "Messages.h"

#include "itkOpenCLError.h"
#include "itkOpenCLText.h"

#include <algorithm>
#include <filesystem>
#include <regex>

namespace itkcl
{
using namespace itk::ocl::detail;

std::string CauseIn(const std::string & text)
{
  // ITK writes "ERROR: In file, line 1\nClass (0x1234): cause".
  static const std::regex sourceName(R"(::|ImageIO|\.(c|h|cxx|hxx)\b|^\[nrrd\]|^\w+[A-Z]\w*:$|^(Read)?:$|^MET_Read$)");
  const std::size_t address = text.find("): ", text.find("(0x"));
  std::vector<std::string> words = Words(address == std::string::npos ? text : text.substr(address + 3));
  words.erase(std::remove_if(words.begin(),
                             words.end(),
                             [](const std::string & word) { return std::regex_search(word, sourceName); }),
              words.end());
  return Join(words, " ");
}

std::string MessageOf(const std::exception & error)
{
  if (dynamic_cast<const std::bad_alloc *>(&error) != nullptr ||
      dynamic_cast<const itk::MemoryAllocationError *>(&error) != nullptr)
  {
    return "The host has run out of memory. Use a format that streams (.mha, .nii, .tif) and more --divisions.";
  }
  if (const auto * fromFiles = dynamic_cast<const std::filesystem::filesystem_error *>(&error))
  {
    return fromFiles->code().message() + ".";
  }
  const auto * fromItk = dynamic_cast<const itk::ExceptionObject *>(&error);
  return fromItk == nullptr || dynamic_cast<const itk::OpenCLError *>(&error) != nullptr
           ? error.what()
           : CauseIn(fromItk->GetDescription());
}
} // namespace itkcl
