#include "itkOpenCLFallback.h"

#include "itkOpenCLText.h"
#include "itkOutputWindow.h"

#include <utility>

namespace itk::ocl::detail
{
void AnnounceFallback(const Object & object, const OpenCLUnsupportedError & reason, bool & hasWarned)
{
  const std::string setting = Lowercase(Environment("ITKCL_FALLBACK"));
  if (!setting.empty() && setting != "warn" && setting != "error")
  {
    throw OpenCLArgumentError(Text("ITKCL_FALLBACK: \"", setting, "\" is not valid. Write warn or error."));
  }
  if (setting == "error")
  {
    throw OpenCLUnsupportedError(
      Text(reason.what(), " ITKCL_FALLBACK=error forbids ", object.GetNameOfClass(), " to run on the CPU."));
  }
  if (!std::exchange(hasWarned, true) && Object::GetGlobalWarningDisplay())
  {
    OutputWindowDisplayWarningText(
      Text("WARNING: ", object.GetNameOfClass(), " runs on the CPU. ", reason.what(), "\n").c_str());
  }
}
} // namespace itk::ocl::detail
