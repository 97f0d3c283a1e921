#include "itkOpenCLCapabilities.h"

namespace itk::ocl::detail
{
Capabilities Capabilities::Of(const OpenCLDevice & device)
{
  constexpr cl_device_info computeCapabilityMajorNvidia = 0x4000;

  Capabilities caps;
  caps.IsCpu = device.IsCPU();
  caps.SharesHostMemory = device.HasUnifiedMemory();
  caps.HasDouble = device.HasDouble();
  caps.HasAtomics64 =
    device.HasExtension("cl_khr_int64_base_atomics") && device.HasExtension("cl_khr_int64_extended_atomics");
  caps.HasPackedMinMax = device.GetPlatform().GetVendorType() == OpenCLPlatform::NVidia &&
                         device.HasExtension("cl_nv_device_attribute_query") &&
                         device.GetInfo<computeCapabilityMajorNvidia, cl_uint>() >= 9;
  caps.PrefersPairs = caps.HasPackedMinMax;
  caps.NeedsAtomicLoads = device.GetPlatform().GetName() == "Oclgrind";
  caps.MaximumGroupSize = std::min(device.GetMaximumWorkGroupSize(), device.GetMaximumWorkItemSizes()[0]);
  caps.LocalMemory = device.GetLocalMemorySize();
  caps.MaximumAllocation = device.GetMaximumAllocationSize();
  return caps;
}
} // namespace itk::ocl::detail
