#include "Device.h"

#include "itkOpenCLText.h"

namespace itkcl
{
using namespace itk::ocl::detail;

itk::OpenCLContext::Pointer StartDevice(const DeviceOptions & options)
{
  static itk::OpenCLContext::Pointer & context = *new itk::OpenCLContext::Pointer;
  if (context)
  {
    return context;
  }
  const std::uint64_t budget = options.Memory.empty() ? 0 : ParseBytes(options.Memory, "--memory");
  context = options.Choice.empty() ? itk::OpenCLContext::New()
                                   : itk::OpenCLContext::New(SelectDevices(options.Choice, "--device"));
  context->SetMemoryBudget(budget);
  itk::OpenCLContext::SetDefault(context);
  return context;
}
} // namespace itkcl
