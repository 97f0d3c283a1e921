#include "itkOpenCLFallback.h"

#include "itkOpenCLText.h"
#include "itkOutputWindow.h"

namespace itk::ocl::detail
{
bool MayFallBack()
{
  const std::string setting = Lowercase(Environment("ITKCL_FALLBACK"));
  if (!setting.empty() && setting != "warn" && setting != "error")
  {
    throw OpenCLArgumentError(Text("ITKCL_FALLBACK: \"", setting, "\" is not valid. Write warn or error."));
  }
  return setting != "error";
}

void CheckFallback(const std::string & className, const OpenCLError & reason)
{
  if (!MayFallBack())
  {
    throw OpenCLUnsupportedError(
      Text(reason.what(), " ITKCL_FALLBACK=error forbids ", className, " to run on the CPU."));
  }
}

void WarnOfFallback(const std::string & className, const OpenCLError & reason)
{
  if (Object::GetGlobalWarningDisplay())
  {
    OutputWindow::GetInstance()->DisplayWarningText(
      Text("WARNING: ", className, " runs on the CPU. ", reason.what(), "\n").c_str());
  }
}

bool IsTooSmallToGain(std::int64_t pixels)
{
  // ITK filters 512x512 pixels in milliseconds, and starting a driver takes hundreds of them.
  std::int64_t least = std::int64_t{ 1 } << 18;
  if (const std::string setting = Environment("ITKCL_MINIMUM_PIXELS"); !setting.empty())
  {
    const auto number = Scalar::Parse(setting);
    if (!number || !number->FitsIn(ScalarType::Int64) || number->As<std::int64_t>() < 0)
    {
      throw OpenCLArgumentError(
        Text("ITKCL_MINIMUM_PIXELS: \"", setting, "\" is not valid. Write a whole number, 0 or more."));
    }
    least = number->As<std::int64_t>();
  }
  return pixels < least && MayFallBack();
}
} // namespace itk::ocl::detail
