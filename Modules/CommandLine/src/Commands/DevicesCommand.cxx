#include "Commands.h"
#include "Console.h"
#include "DriverSearch.h"
#include "Json.h"
#include "itkOpenCLDevice.h"
#include "itkOpenCLError.h"
#include "itkOpenCLText.h"

#include <iostream>

namespace itkcl
{
namespace
{
using namespace itk::ocl::detail;

Json Describe(const itk::OpenCLPlatform & platform)
{
  return { { "name", platform.GetName() },
           { "vendor", platform.GetVendor() },
           { "vendor_type", Text(platform.GetVendorType()) },
           { "version", platform.GetVersion() },
           { "profile", platform.GetProfile() },
           { "extension_suffix", platform.GetExtensionSuffix() },
           { "extensions", platform.GetExtensions() } };
}

Json Describe(const itk::OpenCLDevice & device, std::size_t index, bool isDefault)
{
  const itk::OpenCLSize items = device.GetMaximumWorkItemSizes();
  return { { "index", index },
           { "name", device.GetName() },
           { "default", isDefault },
           { "usable", device.IsUsable() },
           { "type", Text(device.GetDeviceType()) },
           { "vendor", device.GetVendor() },
           { "vendor_id", device.GetVendorId() },
           { "vendor_type", Text(device.GetVendorType()) },
           { "profile", device.GetProfile() },
           { "version", device.GetVersion() },
           { "driver_version", device.GetDriverVersion() },
           { "compute_units", device.GetComputeUnits() },
           { "clock_mhz", device.GetClockFrequency() },
           { "address_bits", device.GetAddressBits() },
           { "global_memory_bytes", device.GetGlobalMemorySize() },
           { "local_memory_bytes", device.GetLocalMemorySize() },
           { "constant_memory_bytes", device.GetConstantMemorySize() },
           { "maximum_allocation_bytes", device.GetMaximumAllocationSize() },
           { "unified_memory", device.HasUnifiedMemory() },
           { "double", device.HasDouble() },
           { "maximum_work_group_size", device.GetMaximumWorkGroupSize() },
           { "maximum_work_item_sizes", { items[0], items[1], items[2] } },
           { "preferred_vector_widths",
             { { "char", device.GetPreferredVectorWidth<cl_char>() },
               { "short", device.GetPreferredVectorWidth<cl_short>() },
               { "int", device.GetPreferredVectorWidth<cl_int>() },
               { "long", device.GetPreferredVectorWidth<cl_long>() },
               { "float", device.GetPreferredVectorWidth<float>() },
               { "double", device.GetPreferredVectorWidth<double>() } } },
           { "timer_resolution_ns", device.GetTimerResolution() },
           { "maximum_sub_devices",
             device.CheckVersion(1, 2) ? device.GetInfo<CL_DEVICE_PARTITION_MAX_SUB_DEVICES>() : 0 },
           { "extensions", device.GetExtensions() },
           { "platform", Describe(device.GetPlatform()) } };
}

std::string ValueText(const Json & value)
{
  if (!value.is_structured())
  {
    return value.is_string()    ? value.get<std::string>()
           : value.is_boolean() ? (value.get<bool>() ? "yes" : "no")
                                : value.dump();
  }
  std::vector<std::string> parts;
  for (const auto & item : value.items())
  {
    parts.push_back((value.is_object() ? item.key() + " " : "") + ValueText(item.value()));
  }
  return Join(parts, value.is_object() ? ", " : " ");
}

void PrintFields(const Json & fields, const std::string & prefix)
{
  for (const auto & field : fields.items())
  {
    std::string label = prefix + field.key();
    std::replace(label.begin(), label.end(), '_', ' ');
    label.resize(28, ' ');
    if (field.key() == "platform")
    {
      PrintFields(field.value(), "platform ");
    }
    else if (!prefix.empty() || (field.key() != "index" && field.key() != "name" && field.key() != "default"))
    {
      std::cout << "    " << label << ValueText(field.value()) << '\n';
    }
  }
}
} // namespace

void ListDevices(bool asJson)
{
  const auto devices = itk::OpenCLDevice::GetAllDevices();
  std::vector<itk::OpenCLDevice> defaults;
  try
  {
    defaults = SelectDevices(Environment("ITKCL_DEVICE"), "ITKCL_DEVICE");
  }
  catch (const itk::OpenCLError & error)
  {
    // This command is how a user finds out why.
    Say(devices.empty() ? "No OpenCL device was found." : error.what());
  }
  Json list = Json::array();
  for (const auto & device : devices)
  {
    list.push_back(Describe(device, list.size(), std::count(defaults.begin(), defaults.end(), device) > 0));
  }
  if (asJson)
  {
    std::cout << Printed(list);
  }
  else
  {
    for (const Json & device : list)
    {
      std::cout << device["index"] << ": " << ValueText(device["name"])
                << (device["default"].get<bool>() ? " (default)" : "") << '\n';
      PrintFields(device, "");
    }
  }
  if (itk::OpenCLDevice::GetFirstGPU().IsNull())
  {
    (asJson ? std::cerr : std::cout) << '\n' << ExplainMissingGpu();
  }
}
} // namespace itkcl
