#include "FaultyDriver.h"

#include "itkOpenCLContext.h"

#include <CL/cl_icd.h>
#include <atomic>
#include <cstring>
#include <map>
#include <mutex>
#include <numeric>
#include <optional>
#include <sys/mman.h>
#include <unistd.h>

namespace test
{
namespace
{
constexpr std::size_t TableBytes = offsetof(cl_icd_dispatch, clGetExtensionFunctionAddressForPlatform);

cl_icd_dispatch real;
std::atomic<long> countdown{ -1 };
std::atomic<bool> isArmed{ false };
std::atomic<long> liveObjects{ 0 };
cl_int failure = CL_SUCCESS;
FaultyDriver::Calls failing = FaultyDriver::All;
bool staysLost = false;
std::optional<char> poison;
std::mutex sizesMutex;
std::map<cl_mem, std::size_t> sizes;
std::map<cl_mem, const char *> hosts;
std::atomic<long> hostBuffers{ 0 };
std::atomic<long> overlaps{ 0 };
std::size_t groupLimit = SIZE_MAX;

enum Role
{
  Ordinary = 0,
  Demands = 1,
  Waits = 2,
  Retains = 4,
  Releases = 8
};

bool Fails(int role)
{
  if (!isArmed || (role & Releases) != 0 || (failing == FaultyDriver::Demanding && (role & Demands) == 0))
  {
    return false;
  }
  const long left = countdown--;
  return staysLost ? left <= 0 : left == 0;
}

template <auto VEntry, int VRole>
struct Mock;

template <typename TResult, typename... TArguments, TResult (*cl_icd_dispatch::*VEntry)(TArguments...), int VRole>
struct Mock<VEntry, VRole>
{
  /** The argument of a type; null if the function has none. */
  template <typename T>
  static T Find(TArguments... arguments)
  {
    T found{};
    [[maybe_unused]] const auto look = [&](auto argument)
    {
      if constexpr (std::is_same_v<decltype(argument), T>)
      {
        found = argument;
      }
    };
    (look(arguments), ...);
    return found;
  }

  static TResult Call(TArguments... arguments)
  {
    if (Fails(VRole))
    {
      if constexpr (std::is_pointer_v<TResult>)
      {
        *Find<cl_int *>(arguments...) = failure;
        return nullptr;
      }
      else
      {
        // A device that has failed touches no more memory, so the real one must have come to rest.
        return (VRole & Waits) != 0 ? (static_cast<void>((real.*VEntry)(arguments...)), failure) : failure;
      }
    }
    if ((VRole & Releases) != 0)
    {
      const std::lock_guard lock(sizesMutex);
      sizes.erase(Find<cl_mem>(arguments...));
      hosts.erase(Find<cl_mem>(arguments...));
    }
    const TResult result = (real.*VEntry)(arguments...);
    if constexpr (std::is_same_v<TResult, cl_mem>)
    {
      const std::lock_guard lock(sizesMutex);
      sizes[result] = result != nullptr ? std::get<2>(std::tuple(arguments...)) : 0;
    }
    const bool hasWorked = std::is_pointer_v<TResult> == (result != TResult{});
    const bool makes = std::is_pointer_v<TResult> && !std::is_same_v<TResult, void *>;
    liveObjects += !hasWorked                                                                     ? 0
                   : (VRole & Releases) != 0                                                      ? -1
                   : makes || (VRole & Retains) != 0 || Find<cl_event *>(arguments...) != nullptr ? 1
                                                                                                  : 0;
    return result;
  }
};

cl_mem CreateBuffer(cl_context context, cl_mem_flags flags, std::size_t size, void * host, cl_int * code)
{
  std::vector<char> junk(poison && host == nullptr ? size : 0, poison.value_or(0));
  cl_mem buffer = Mock<&cl_icd_dispatch::clCreateBuffer, Demands>::Call(
    context, flags | (junk.empty() ? 0 : CL_MEM_COPY_HOST_PTR), size, junk.empty() ? host : junk.data(), code);
  if (const std::lock_guard lock(sizesMutex); buffer != nullptr && (flags & CL_MEM_USE_HOST_PTR) != 0)
  {
    const auto * start = static_cast<const char *>(host);
    for (const auto & [other, first] : hosts)
    {
      overlaps += first < start + size && start < first + sizes[other] ? 1 : 0;
    }
    hosts[buffer] = start;
    ++hostBuffers;
  }
  return buffer;
}

cl_int DescribeGroups(cl_kernel kernel,
                      cl_device_id device,
                      cl_kernel_work_group_info name,
                      std::size_t size,
                      void * value,
                      std::size_t * used)
{
  const cl_int code =
    Mock<&cl_icd_dispatch::clGetKernelWorkGroupInfo, Ordinary>::Call(kernel, device, name, size, value, used);
  if (auto * limit = static_cast<std::size_t *>(value); code == CL_SUCCESS && name == CL_KERNEL_WORK_GROUP_SIZE)
  {
    *limit = std::min(*limit, groupLimit);
  }
  return code;
}

cl_int Launch(cl_command_queue queue,
              cl_kernel kernel,
              cl_uint axes,
              const std::size_t * offset,
              const std::size_t * global,
              const std::size_t * local,
              cl_uint waits,
              const cl_event * events,
              cl_event * event)
{
  return std::accumulate(local, local + axes, std::size_t{ 1 }, std::multiplies<>()) > groupLimit
           ? CL_OUT_OF_RESOURCES
           : Mock<&cl_icd_dispatch::clEnqueueNDRangeKernel, Demands>::Call(
               queue, kernel, axes, offset, global, local, waits, events, event);
}

template <int VRole, auto... VEntries>
void Replace(cl_icd_dispatch & table)
{
  ((table.*VEntries = Mock<VEntries, VRole>::Call), ...);
}

/** Every handle starts with a pointer to its driver's table. */
cl_icd_dispatch & Table()
{
  return **reinterpret_cast<cl_icd_dispatch **>(itk::OpenCLContext::GetDefault()->GetContextId());
}
} // namespace

FaultyDriver::FaultyDriver()
{
  using T = cl_icd_dispatch;
  T & table = Table();
  // The table may lie in read-only memory. Nothing after its OpenCL 1.2 part is touched.
  const auto page = static_cast<std::uintptr_t>(sysconf(_SC_PAGESIZE));
  char * const start = reinterpret_cast<char *>(&table) - reinterpret_cast<std::uintptr_t>(&table) % page;
  if (mprotect(start, reinterpret_cast<char *>(&table) + TableBytes - start, PROT_READ | PROT_WRITE) != 0)
  {
    throw std::runtime_error("The driver's table cannot be changed.");
  }
  std::memcpy(&real, &table, TableBytes);
  table.clCreateBuffer = CreateBuffer;
  table.clGetKernelWorkGroupInfo = DescribeGroups;
  table.clEnqueueNDRangeKernel = Launch;
  Replace<Demands, &T::clEnqueueReadBuffer, &T::clEnqueueWriteBuffer>(table);
  Replace<Waits, &T::clFinish, &T::clWaitForEvents>(table);
  Replace<Retains, &T::clRetainCommandQueue, &T::clRetainContext>(table);
  Replace<Releases,
          &T::clReleaseCommandQueue,
          &T::clReleaseContext,
          &T::clReleaseEvent,
          &T::clReleaseKernel,
          &T::clReleaseMemObject,
          &T::clReleaseProgram>(table);
  Replace<Ordinary,
          &T::clBuildProgram,
          &T::clCreateCommandQueue,
          &T::clCreateContext,
          &T::clCreateKernel,
          &T::clCreateProgramWithBinary,
          &T::clCreateProgramWithSource,
          &T::clEnqueueBarrierWithWaitList,
          &T::clEnqueueCopyBuffer,
          &T::clEnqueueCopyBufferRect,
          &T::clEnqueueFillBuffer,
          &T::clEnqueueMapBuffer,
          &T::clEnqueueMarkerWithWaitList,
          &T::clEnqueueUnmapMemObject,
          &T::clFlush,
          &T::clGetCommandQueueInfo,
          &T::clGetDeviceInfo,
          &T::clGetEventInfo,
          &T::clGetKernelInfo,
          &T::clGetProgramInfo,
          &T::clSetKernelArg>(table);
}

FaultyDriver::~FaultyDriver()
{
  isArmed = false;
  std::memcpy(&Table(), &real, TableBytes);
  sizes.clear();
  hosts.clear();
  poison.reset();
  groupLimit = SIZE_MAX;
  hostBuffers = overlaps = 0;
}

void FaultyDriver::Arm(long number, cl_int code, Calls calls, bool isLost) const
{
  failure = code;
  failing = calls;
  staysLost = isLost;
  countdown = number;
  isArmed = true;
}

bool FaultyDriver::Disarm() const
{
  isArmed = false;
  return countdown < 0;
}

void FaultyDriver::Poison(char byte) const
{
  poison = byte;
}

void FaultyDriver::LimitGroups(std::size_t items) const
{
  groupLimit = items;
}

long FaultyDriver::HostBuffers() const
{
  return hostBuffers;
}

long FaultyDriver::Overlaps() const
{
  return overlaps;
}

long FaultyDriver::LiveObjects() const
{
  return liveObjects;
}

std::size_t FaultyDriver::LiveBytes() const
{
  const std::lock_guard lock(sizesMutex);
  std::size_t bytes = 0;
  for (const auto & entry : sizes)
  {
    bytes += entry.second;
  }
  return bytes;
}
} // namespace test
