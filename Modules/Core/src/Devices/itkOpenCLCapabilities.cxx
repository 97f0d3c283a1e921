#include "itkOpenCLCapabilities.h"

#include "itkOpenCLText.h"
#include "itkOpenCLVendor.h"

#include <algorithm>
#include <cmath>

namespace itk::ocl::detail
{
namespace
{
/** NVIDIA's compute capability in tenths; 0 for another driver. */
cl_uint ComputeCapability(const OpenCLDevice & device)
{
  constexpr cl_device_info majorNvidia = 0x4000;
  constexpr cl_device_info minorNvidia = 0x4001;
  return device.GetPlatform().GetVendorType() == OpenCLPlatform::NVidia &&
             device.HasExtension("cl_nv_device_attribute_query")
           ? 10 * device.GetInfo<majorNvidia, cl_uint>() + device.GetInfo<minorNvidia, cl_uint>()
           : 0;
}

/** OpenCL has no query for the rate of doubles. It is half of float's or more on CPUs, on NVIDIA's P100, V100, A100,
 * H100 and B200 and their kin, on AMD's Instinct and on Intel's Max, and a 16th or less on nearly all other GPUs. */
bool IsSlowInDouble(const OpenCLDevice & device)
{
  if (const std::string setting = Environment("ITKCL_DOUBLE"); !setting.empty())
  {
    return setting != "fast";
  }
  const cl_uint generation = ComputeCapability(device);
  const std::array names{ "gfx908", "gfx90a", "gfx94", "gfx95", "Instinct", "Data Center GPU Max" };
  const auto isNamed = [name = device.GetName()](const char * part) { return name.find(part) != std::string::npos; };
  return device.IsGPU() && !(generation >= 60 && generation <= 100 && generation % 10 == 0) &&
         std::none_of(names.begin(), names.end(), isNamed);
}
} // namespace

Scalar Capabilities::Representable(const Scalar & value) const
{
  const bool isLost =
    !HasDenormals && value.Type() == ScalarType::Float && std::fpclassify(value.As<float>()) == FP_SUBNORMAL;
  return isLost ? Scalar(std::copysign(std::numeric_limits<float>::min(), value.As<float>())) : value;
}

Capabilities Capabilities::Of(const OpenCLDevice & device)
{
  Capabilities caps;
  caps.IsCpu = device.IsCPU() && !IsLlvmpipe(device);
  caps.SharesHostMemory = device.HasUnifiedMemory();
  caps.HasDouble = device.HasDouble();
  caps.HasSlowDouble = IsSlowInDouble(device);
  const cl_device_fp_config floats = device.GetInfo<CL_DEVICE_SINGLE_FP_CONFIG>();
  caps.HasExactDivision = (floats & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0;
  caps.HasDenormals = (floats & CL_FP_DENORM) != 0;
  caps.HasAtomics64 =
    device.HasExtension("cl_khr_int64_base_atomics") && device.HasExtension("cl_khr_int64_extended_atomics");
  caps.HasPackedMinMax = ComputeCapability(device) >= 90;
  caps.PrefersPairs = caps.HasPackedMinMax;
  caps.NeedsAtomicLoads = device.GetPlatform().GetName() == "Oclgrind";
  caps.MaximumGroupSize = std::min(device.GetMaximumWorkGroupSize(), device.GetMaximumWorkItemSizes()[0]);
  caps.LocalMemory = device.GetLocalMemorySize();
  caps.MaximumAllocation = device.GetMaximumAllocationSize();
  return caps;
}
} // namespace itk::ocl::detail
