// libFuzzer's entry. ITKCL_FUZZ names the target.

#include "FuzzTargets.h"
#include "itkOpenCLText.h"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const char * data, std::size_t size)
{
  static const auto target = itk::ocl::detail::Environment("ITKCL_FUZZ") == "Cache" ? test::FuzzCache : test::FuzzSteps;
  target(std::string(data, size));
  return 0;
}
