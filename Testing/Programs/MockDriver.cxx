// An OpenCL driver that only describes devices, for the real ICD loader to load.
//
// ITKCL_MOCK has a line per platform or device, with '|' between the fields. Devices follow their platform.
//   platform|name|vendor|version|fault        a fault is "devices", or nothing
//   device|name|vendor|id|type|unified|units|MHz|MiB|version|extensions|driver   one named "broken" refuses queries
// A build fails with the source as its log, so that a test can see what was compiled.

#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl_icd.h>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <sstream>
#include <string>
#include <vector>

namespace
{
const cl_icd_dispatch * Dispatch();

/** Stands for every kind of handle. The loader needs the table to come first. */
struct Object
{
  const cl_icd_dispatch * Table = Dispatch();
  std::vector<std::string> Fields{};
  Object * Platform = nullptr;
  Object * Parent = nullptr;
  cl_uint References = 1;
};

std::deque<Object> & Objects()
{
  static auto * const objects = []
  {
    auto * all = new std::deque<Object>;
    const char * description = std::getenv("ITKCL_MOCK");
    std::istringstream lines(description != nullptr ? description : "");
    Object * platform = nullptr;
    for (std::string line; std::getline(lines, line);)
    {
      Object & object = all->emplace_back();
      std::istringstream fields(line + "|");
      for (std::string field; std::getline(fields, field, '|');)
      {
        object.Fields.push_back(field);
      }
      platform = object.Fields[0] == "platform" ? &object : platform;
      object.Platform = platform;
    }
    return all;
  }();
  return *objects;
}

Object & Of(void * handle)
{
  return *static_cast<Object *>(handle);
}

template <typename THandle>
THandle NewHandle(cl_int * code, const std::string & text = {})
{
  *code = CL_SUCCESS;
  return reinterpret_cast<THandle>(&Objects().emplace_back(Object{ Dispatch(), { "other", text } }));
}

struct Answer
{
  std::size_t Room;
  void * Target;
  std::size_t * Size;

  cl_int Bytes(const void * data, std::size_t bytes) const
  {
    if (Target != nullptr && Room < bytes)
    {
      return CL_INVALID_VALUE;
    }
    if (Target != nullptr)
    {
      std::memcpy(Target, data, bytes);
    }
    if (Size != nullptr)
    {
      *Size = bytes;
    }
    return CL_SUCCESS;
  }

  cl_int Text(const std::string & text) const { return this->Bytes(text.c_str(), text.size() + 1); }

  template <typename T>
  cl_int Values(std::initializer_list<T> values) const
  {
    return this->Bytes(values.begin(), values.size() * sizeof(T)); // NOLINT(bugprone-sizeof-expression): may be handles
  }
};

template <typename THandle, typename TAccept>
cl_int List(const TAccept & accept, cl_uint room, THandle * handles, cl_uint * count, cl_int ifNone)
{
  cl_uint found = 0;
  for (Object & object : Objects())
  {
    if (accept(object) && ++found <= room)
    {
      handles[found - 1] = reinterpret_cast<THandle>(&object);
    }
  }
  if (count != nullptr)
  {
    *count = found;
  }
  return found > 0 ? CL_SUCCESS : ifNone;
}

cl_int GetDeviceIDs(cl_platform_id platform, cl_device_type type, cl_uint room, cl_device_id * devices, cl_uint * count)
{
  const auto matches = [&](const Object & o)
  {
    return o.Fields[0] == "device" && o.Platform == &Of(platform) && o.Parent == nullptr &&
           (std::stoul(o.Fields[4]) & type) != 0;
  };
  return Of(platform).Fields[4] == "devices" ? CL_OUT_OF_HOST_MEMORY
                                             : List(matches, room, devices, count, CL_DEVICE_NOT_FOUND);
}

cl_int GetDeviceInfo(cl_device_id handle, cl_device_info name, std::size_t room, void * target, std::size_t * size)
{
  const Object & device = Of(handle);
  const Answer answer{ room, target, size };
  const auto number = [&](std::size_t field) { return static_cast<cl_uint>(std::stoul(device.Fields[field])); };
  if (device.Fields[1] == "broken")
  {
    return CL_OUT_OF_RESOURCES;
  }
  // clang-format off
  switch (name)
  {
    case CL_DEVICE_NAME: return answer.Text(device.Fields[1]);
    case CL_DEVICE_VENDOR: return answer.Text(device.Fields[2]);
    case CL_DEVICE_VENDOR_ID: return answer.Values({ number(3) });
    case CL_DEVICE_TYPE: return answer.Values<cl_ulong>({ number(4) });
    case CL_DEVICE_HOST_UNIFIED_MEMORY: return answer.Values({ number(5) });
    case CL_DEVICE_MAX_COMPUTE_UNITS: return answer.Values({ number(6) });
    case CL_DEVICE_MAX_CLOCK_FREQUENCY: return answer.Values({ number(7) });
    case CL_DEVICE_GLOBAL_MEM_SIZE: return answer.Values({ cl_ulong{ number(8) } << 20 });
    case CL_DEVICE_VERSION: return answer.Text(device.Fields[9]);
    case CL_DRIVER_VERSION: return answer.Text(device.Fields[11]);
    case CL_DEVICE_EXTENSIONS: return answer.Text(device.Fields[10]);
    case CL_DEVICE_PROFILE: return answer.Text("FULL_PROFILE");
    case CL_DEVICE_PLATFORM: return answer.Values({ device.Platform });
    case CL_DEVICE_PARENT_DEVICE: return answer.Values({ device.Parent });
    case CL_DEVICE_REFERENCE_COUNT: return answer.Values({ device.References });
    case CL_DEVICE_MAX_WORK_ITEM_SIZES: return answer.Values<std::size_t>({ 256, 256, 64 });
    case CL_DEVICE_SUB_GROUP_SIZES_INTEL: return answer.Values<std::size_t>({ 8, 16 });
    default: return room == sizeof(cl_ulong) ? answer.Values<cl_ulong>({ 256 }) : answer.Values<cl_uint>({ 1 });
  }
  // clang-format on
}

cl_int CreateSubDevices(
  cl_device_id parent, const cl_device_partition_property * how, cl_uint room, cl_device_id * devices, cl_uint * count)
{
  if (how[0] != CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN || how[1] != CL_DEVICE_AFFINITY_DOMAIN_NUMA)
  {
    return CL_INVALID_VALUE;
  }
  for (cl_uint i = 0; i < room; ++i)
  {
    Object & part = Objects().emplace_back(Of(parent));
    part.Parent = &Of(parent);
    devices[i] = reinterpret_cast<cl_device_id>(&part);
  }
  return Answer{ sizeof(cl_uint), count, nullptr }.Values<cl_uint>({ 2 });
}

const cl_icd_dispatch * Dispatch()
{
  static const cl_icd_dispatch table = []
  {
    cl_icd_dispatch t{};
    const auto succeed = [](auto) { return CL_SUCCESS; };
    t.clGetPlatformInfo = clGetPlatformInfo;
    t.clGetDeviceIDs = GetDeviceIDs;
    t.clGetDeviceInfo = GetDeviceInfo;
    t.clCreateSubDevices = CreateSubDevices;
    t.clRetainDevice = [](cl_device_id device) { return ++Of(device).References, CL_SUCCESS; };
    t.clReleaseDevice = [](cl_device_id device) { return --Of(device).References, CL_SUCCESS; };
    t.clCreateContext = [](auto, auto, auto, auto, auto, cl_int * code) { return NewHandle<cl_context>(code); };
    t.clCreateCommandQueue = [](auto, auto, auto, cl_int * code) { return NewHandle<cl_command_queue>(code); };
    t.clCreateProgramWithSource = [](auto, auto, const char ** text, auto, cl_int * code)
    { return NewHandle<cl_program>(code, *text); };
    t.clBuildProgram = [](auto, auto, auto, auto, auto, auto) { return CL_BUILD_PROGRAM_FAILURE; };
    t.clGetProgramBuildInfo = [](cl_program program, auto, auto, std::size_t room, void * target, std::size_t * size) {
      return Answer{ room, target, size }.Text(Of(program).Fields[1]);
    };
    t.clReleaseContext = succeed;
    t.clReleaseCommandQueue = succeed;
    t.clReleaseProgram = succeed;
    t.clFinish = succeed;
    return t;
  }();
  return &table;
}
} // namespace

#define DRIVER_ENTRY extern "C" __attribute__((visibility("default")))

DRIVER_ENTRY cl_int clIcdGetPlatformIDsKHR(cl_uint room, cl_platform_id * platforms, cl_uint * count)
{
  return List([](const Object & object) { return object.Fields[0] == "platform"; },
              room,
              platforms,
              count,
              CL_PLATFORM_NOT_FOUND_KHR);
}

DRIVER_ENTRY cl_int
clGetPlatformInfo(cl_platform_id platform, cl_platform_info name, std::size_t room, void * target, std::size_t * size)
{
  const auto & fields = Of(platform).Fields;
  const Answer answer{ room, target, size };
  // clang-format off
  switch (name)
  {
    case CL_PLATFORM_NAME: return answer.Text(fields[1]);
    case CL_PLATFORM_VENDOR: return answer.Text(fields[2]);
    case CL_PLATFORM_VERSION: return answer.Text(fields[3]);
    case CL_PLATFORM_PROFILE: return answer.Text("EMBEDDED_PROFILE");
    case CL_PLATFORM_EXTENSIONS: return answer.Text("cl_khr_icd");
    case CL_PLATFORM_ICD_SUFFIX_KHR: return answer.Text("MOCK");
    default: return CL_INVALID_VALUE;
  }
  // clang-format on
}

DRIVER_ENTRY void * clGetExtensionFunctionAddress(const char * name)
{
  return std::string(name) == "clIcdGetPlatformIDsKHR" ? reinterpret_cast<void *>(clIcdGetPlatformIDsKHR)
         : std::string(name) == "clGetPlatformInfo"    ? reinterpret_cast<void *>(clGetPlatformInfo)
                                                       : nullptr;
}
