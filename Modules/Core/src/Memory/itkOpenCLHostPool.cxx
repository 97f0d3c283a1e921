#include "itkOpenCLHostPool.h"

#include "itkOpenCLDevicePool.h"
#include "itkOpenCLQueue.h"
#include "itksys/SystemInformation.hxx"

#include <algorithm>
#include <atomic>
#include <limits>
#include <new>

#if __has_include(<sys/mman.h>)
#include <sys/mman.h>
#endif
#ifdef __linux__
#include <sys/sysinfo.h>
#endif

namespace itk::ocl::detail
{
namespace
{
constexpr std::size_t SmallestPooled = std::size_t{ 1 } << 18;
constexpr std::size_t Page = 4096;
constexpr std::size_t HugePage = std::size_t{ 2 } << 20;
constexpr std::size_t MostIdlePieces = 8;

/** The bound on idle memory, and on pinned memory: an eighth of the machine's. */
std::size_t Limit()
{
  static const std::size_t limit = []
  {
    itksys::SystemInformation system;
    system.RunMemoryCheck();
    return (system.GetTotalPhysicalMemory() << 20) / 8;
  }();
  return limit;
}

/** Linux grants blocks that together exceed its memory and swap, and then kills the process that fills them. */
std::uint64_t MostHeldBytes()
{
#ifdef __linux__
  if (struct sysinfo system{}; sysinfo(&system) == 0)
  {
    return (std::uint64_t{ system.totalram } + system.totalswap) * system.mem_unit;
  }
#endif
  return std::numeric_limits<std::uint64_t>::max();
}

std::uintptr_t Address(const void * pointer)
{
  return reinterpret_cast<std::uintptr_t>(pointer);
}
} // namespace

std::shared_ptr<void> AllocatePageable(std::size_t bytes)
{
  static const std::uint64_t most = MostHeldBytes();
  static std::atomic<std::uint64_t> held = 0;
  const std::align_val_t alignment{ bytes >= HugePage ? HugePage : Page };
  void * memory = held + bytes <= most ? ::operator new(bytes, alignment, std::nothrow) : nullptr;
  if (memory == nullptr)
  {
    throw OpenCLOutOfHostMemoryError(
      Text("The host has no room for an image of ", bytes, " bytes. Stream it in more divisions."));
  }
#ifdef MADV_HUGEPAGE
  if (bytes >= HugePage)
  {
    madvise(memory, bytes, MADV_HUGEPAGE);
  }
#endif
  held += bytes;
  return { memory,
           [alignment, bytes](void * owned)
           {
             ::operator delete(owned, alignment);
             held -= bytes;
           } };
}

std::shared_ptr<void> AllocatePinned(const Handle<cl_context> & context,
                                     const Handle<cl_command_queue> & queue,
                                     std::size_t bytes)
{
  const auto buffer = Create("allocate pinned memory",
                             clReleaseMemObject,
                             clCreateBuffer,
                             context.get(),
                             CL_MEM_READ_WRITE | CL_MEM_ALLOC_HOST_PTR,
                             bytes,
                             nullptr);
  cl_int code = CL_SUCCESS;
  void * memory = clEnqueueMapBuffer(
    queue.get(), buffer.get(), CL_TRUE, CL_MAP_READ | CL_MAP_WRITE, 0, bytes, 0, nullptr, nullptr, &code);
  Check(code, "map pinned memory");
  return { memory,
           [buffer, queue](void * mapped)
           {
             if (MayCallDriver())
             {
               clEnqueueUnmapMemObject(queue.get(), buffer.get(), mapped, 0, nullptr, nullptr);
               FinishQueue(queue.get());
             }
           } };
}

HostPool::HostPool(Handle<cl_context> context, Handle<cl_command_queue> queue, bool mayPin)
  : m_Context(std::move(context))
  , m_Queue(std::move(queue))
  , m_MayPin(mayPin)
{
}

std::shared_ptr<void> HostPool::Allocate(std::size_t bytes)
{
  if (bytes < SmallestPooled)
  {
    return AllocatePageable(std::max<std::size_t>(bytes, 1));
  }
  const Area area = this->Obtain(DevicePool::SizeClass(bytes));
  return { area.Memory.get(),
           [area, pool = this->weak_from_this()](void *)
           {
             if (const auto alive = pool.lock())
             {
               alive->Return(area);
             }
           } };
}

HostPool::Area HostPool::Obtain(std::size_t capacity)
{
  const std::lock_guard lock(m_Mutex);
  const auto idle =
    std::find_if(m_Idle.rbegin(), m_Idle.rend(), [&](const Area & area) { return area.Capacity == capacity; });
  if (idle == m_Idle.rend())
  {
    return { AllocatePageable(capacity), capacity };
  }
  Area area = *idle;
  m_Idle.erase(std::next(idle).base());
  m_IdleBytes -= capacity;
  if (m_MayPin && m_Pinned.count(Address(area.Memory.get())) == 0 && m_PinnedBytes + capacity <= Limit())
  {
    try
    {
      area.Memory = AllocatePinned(m_Context, m_Queue, capacity);
      m_Pinned[Address(area.Memory.get())] = capacity;
      m_PinnedBytes += capacity;
    }
    catch (const OpenCLError &)
    {
      // The pageable block serves as well, only more slowly.
    }
  }
  return area;
}

void HostPool::Return(const Area & area)
{
  const std::lock_guard lock(m_Mutex);
  m_Idle.push_back(area);
  m_IdleBytes += area.Capacity;
  this->Trim(Limit());
}

void HostPool::Trim(std::size_t idleLimit)
{
  while (m_IdleBytes > idleLimit || m_Idle.size() > MostIdlePieces)
  {
    const Area & oldest = m_Idle.front();
    m_PinnedBytes -= m_Pinned.erase(Address(oldest.Memory.get())) * oldest.Capacity;
    m_IdleBytes -= oldest.Capacity;
    m_Idle.pop_front();
  }
}

bool HostPool::IsPinned(const void * address, std::size_t bytes) const
{
  const std::lock_guard lock(m_Mutex);
  auto area = m_Pinned.upper_bound(Address(address));
  if (area == m_Pinned.begin())
  {
    return false;
  }
  --area;
  return Address(address) + bytes <= area->first + area->second;
}

void HostPool::ReleaseIdle()
{
  const std::lock_guard lock(m_Mutex);
  this->Trim(0);
}
} // namespace itk::ocl::detail
