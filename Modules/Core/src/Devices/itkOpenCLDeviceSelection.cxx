#include "itkOpenCLDevice.h"
#include "itkOpenCLDriver.h"
#include "itkOpenCLVendor.h"

#include <tuple>

namespace itk
{
using namespace ocl::detail;

namespace
{
auto Merit(const OpenCLDevice & device)
{
  int rank = 0;
  switch (device.GetDeviceType())
  {
    case OpenCLDevice::GPU:
      rank = device.HasUnifiedMemory() ? 3 : 4;
      break;
    case OpenCLDevice::Accelerator:
      rank = 2;
      break;
    case OpenCLDevice::CPU:
      rank = 1;
      break;
    default:
      break;
  }
  return std::make_tuple(rank, device.GetComputeUnits(), device.GetClockFrequency());
}

bool HasMoreMerit(const OpenCLDevice & a, const OpenCLDevice & b)
{
  return Merit(a) > Merit(b);
}

OpenCLDevice BestOf(const std::vector<OpenCLDevice> & devices, const OpenCLDevice::Comparison & isBetter)
{
  OpenCLDevice best;
  for (const auto & device : devices)
  {
    if (device.IsUsable() && (best.IsNull() || isBetter(device, best)))
    {
      best = device;
    }
  }
  return best;
}

OpenCLDevice FirstOf(const std::vector<OpenCLDevice> & devices)
{
  return devices.empty() ? OpenCLDevice() : devices.front();
}

/** Why some of the devices were passed over. */
std::string KnownFaults(const std::vector<OpenCLDevice> & devices)
{
  std::string faults;
  for (const OpenCLDevice & device : devices)
  {
    const std::string fault = KnownFault(device);
    faults += fault.empty() ? "" : " " + fault;
  }
  return faults;
}

OpenCLDevice Match(const std::string & word, const std::vector<OpenCLDevice> & devices)
{
  const auto number = Scalar::Parse(word);
  if (number && word.size() < 3 && !IsReal(number->Type()))
  {
    // Longer numbers are parts of names, as in "4090".
    return number->As<std::size_t>() < devices.size() ? devices[number->As<std::size_t>()] : OpenCLDevice();
  }
  return OpenCLDevice::GetBest(
    [&](const OpenCLDevice & device)
    {
      if (word == "gpu" || word == "cpu")
      {
        return word == "gpu" ? device.IsGPU() : device.IsCPU();
      }
      const std::string names =
        Text(device, '\n', device.GetPlatform().GetName(), '\n', device.GetPlatform().GetVendorType());
      return !word.empty() && Lowercase(names).find(word) != std::string::npos;
    });
}
} // namespace

std::vector<OpenCLDevice> OpenCLDevice::GetAllDevices(const OpenCLPlatform & platform, DeviceType type)
{
  EnterDriver();
  cl_uint count = 0;
  if (platform.IsNull() ||
      clGetDeviceIDs(platform.GetPlatformId(), CL_DEVICE_TYPE_ALL, 0, nullptr, &count) != CL_SUCCESS)
  {
    return {};
  }
  std::vector<cl_device_id> ids(count);
  if (count == 0 ||
      clGetDeviceIDs(platform.GetPlatformId(), CL_DEVICE_TYPE_ALL, count, ids.data(), nullptr) != CL_SUCCESS)
  {
    return {};
  }
  std::vector<OpenCLDevice> devices;
  for (cl_device_id id : ids)
  {
    try
    {
      const OpenCLDevice device(id);
      static_cast<void>(Merit(device));
      if ((device.GetInfo<CL_DEVICE_TYPE>() & type) != 0)
      {
        devices.push_back(device);
      }
    }
    catch (const OpenCLError &)
    {
      // A device that cannot describe itself must not hide the others.
    }
  }
  return devices;
}

std::vector<OpenCLDevice> OpenCLDevice::GetAllDevices(DeviceType type)
{
  std::vector<OpenCLDevice> devices;
  for (const auto & platform : OpenCLPlatform::GetAllPlatforms())
  {
    const auto more = GetAllDevices(platform, type);
    devices.insert(devices.end(), more.begin(), more.end());
  }
  return devices;
}

std::vector<OpenCLDevice> OpenCLDevice::GetAllDevices(const Predicate & accept)
{
  auto devices = GetAllDevices();
  devices.erase(std::remove_if(devices.begin(), devices.end(), std::not_fn(accept)), devices.end());
  return devices;
}

OpenCLDevice OpenCLDevice::GetBest()
{
  return BestOf(GetAllDevices(), HasMoreMerit);
}

OpenCLDevice OpenCLDevice::GetBest(const Predicate & accept)
{
  return BestOf(GetAllDevices(accept), HasMoreMerit);
}

OpenCLDevice OpenCLDevice::GetBest(const Comparison & isBetter)
{
  return BestOf(GetAllDevices(), isBetter);
}

OpenCLDevice OpenCLDevice::GetFirst(DeviceType type)
{
  return FirstOf(GetAllDevices(type));
}

OpenCLDevice OpenCLDevice::GetFirst(const Predicate & accept)
{
  return FirstOf(GetAllDevices(accept));
}

std::vector<OpenCLDevice> ocl::detail::SelectDevices(const std::string & choice, const std::string & origin)
{
  const auto devices = OpenCLDevice::GetAllDevices();
  const OpenCLDevice best = BestOf(devices, HasMoreMerit);
  if (best.IsNull())
  {
    throw OpenCLUnsupportedError("No OpenCL 1.2 device was found. Install your GPU's OpenCL driver, or PoCL to run on "
                                 "the CPU; \"itkcl devices\" says what was searched." +
                                 KnownFaults(devices));
  }
  if (choice.empty())
  {
    return { best };
  }
  std::vector<OpenCLDevice> chosen;
  for (const auto & part : Split(choice, ','))
  {
    chosen.push_back(Match(Lowercase(Join(Words(part), " ")), devices));
    if (chosen.back().IsNull())
    {
      std::vector<std::string> names;
      for (std::size_t i = 0; i < devices.size(); ++i)
      {
        names.push_back(Text(i, " (", devices[i].GetDeviceType(), ", ", devices[i], ")"));
      }
      throw OpenCLArgumentError(Text(
        origin, ": no device matches \"", part, "\". The devices are ", Join(names, ", "), ".", KnownFaults(devices)));
    }
  }
  return chosen;
}
} // namespace itk
