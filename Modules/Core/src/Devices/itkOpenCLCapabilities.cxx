#include "itkOpenCLCapabilities.h"

namespace itk::ocl::detail
{
Capabilities Capabilities::Of(const OpenCLDevice & device)
{
  constexpr cl_device_info computeCapabilityMajorNvidia = 0x4000;

  Capabilities can;
  can.IsCpu = device.IsCPU();
  can.SharesHostMemory = device.HasUnifiedMemory();
  can.HasDouble = device.HasDouble();
  can.HasAtomics64 =
    device.HasExtension("cl_khr_int64_base_atomics") && device.HasExtension("cl_khr_int64_extended_atomics");
  can.HasPackedMinMax = device.GetPlatform().GetVendorType() == OpenCLPlatform::NVidia &&
                        device.HasExtension("cl_nv_device_attribute_query") &&
                        device.GetInfo<computeCapabilityMajorNvidia, cl_uint>() >= 9;
  can.PrefersPairs = can.HasPackedMinMax;
  can.NeedsAtomicLoads = device.GetPlatform().GetName() == "Oclgrind";
  can.MaximumGroupSize = std::min(device.GetMaximumWorkGroupSize(), device.GetMaximumWorkItemSizes()[0]);
  can.LocalMemory = device.GetLocalMemorySize();
  can.MaximumAllocation = device.GetMaximumAllocationSize();
  return can;
}
} // namespace itk::ocl::detail
