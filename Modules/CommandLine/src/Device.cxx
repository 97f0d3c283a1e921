#include "Device.h"

#include "itkOpenCLText.h"

namespace itkcl
{
using namespace itk::ocl::detail;

itk::OpenCLContext::Pointer StartDevice(const DeviceOptions & options)
{
  const std::uint64_t budget = options.Memory.empty() ? 0 : ParseBytes(options.Memory, "--memory");
  auto context = options.Choice.empty() ? itk::OpenCLContext::New()
                                        : itk::OpenCLContext::New(SelectDevices(options.Choice, "--device"));
  context->SetMemoryBudget(budget);
  itk::OpenCLContext::SetDefault(context);
  return context;
}
} // namespace itkcl
