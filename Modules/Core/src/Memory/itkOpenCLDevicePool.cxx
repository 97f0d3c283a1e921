#include "itkOpenCLDevicePool.h"

#include "itkOpenCLAccess.h"
#include "itkOpenCLQueue.h"

namespace itk
{
std::size_t OpenCLBuffer::GetSize() const
{
  return m_Allocation ? m_Allocation->Size : 0;
}

cl_mem OpenCLBuffer::GetMemoryId() const
{
  return m_Allocation ? m_Allocation->Memory.get() : nullptr;
}

namespace ocl::detail
{
namespace
{
/** An idle buffer that so many requests have passed over is freed, so that a burst's memory does not stay for ever. */
constexpr std::uint64_t LongestIdle = 2048;

bool IsEvictable(const OpenCLBuffer & buffer)
{
  return Access::Of(buffer).use_count() == 1;
}
} // namespace

Allocation::~Allocation()
{
  if (Pool)
  {
    Pool->Return(*this);
  }
}

KeptBuffer::KeptBuffer(const OpenCLBuffer & buffer)
  : m_Allocation(Access::Of(buffer))
  , m_Hold(std::make_shared<OpenCLBuffer>(buffer))
{
  Access::Of(buffer)->Pool->Keep(m_Hold);
}

OpenCLBuffer KeptBuffer::Lock() const
{
  return Access::Buffer(m_Allocation.lock());
}

DevicePool::DevicePool(Handle<cl_context> context, std::uint64_t maximumAllocation, std::uint64_t budget)
  : m_Context(std::move(context))
  , m_MaximumAllocation(maximumAllocation)
  , m_Budget(budget)
{
}

std::uint64_t DevicePool::SizeClass(std::uint64_t bytes)
{
  std::uint64_t step = 128;
  while (step * 32 < bytes)
  {
    step *= 2;
  }
  return std::max<std::uint64_t>(1, (bytes + step - 1) / step) * step;
}

std::shared_ptr<Allocation> DevicePool::Allocate(std::size_t bytes,
                                                 const Handle<cl_command_queue> & queue,
                                                 void * host,
                                                 cl_mem_flags access)
{
  if (bytes > m_MaximumAllocation)
  {
    throw OpenCLOutOfMemoryError(
      Text("A buffer of ", bytes, " bytes is needed, but the device allows at most ", m_MaximumAllocation, " in one."));
  }
  const std::uint64_t capacity = std::min(SizeClass(bytes), m_MaximumAllocation);
  auto allocation = std::make_shared<Allocation>();
  allocation->Size = bytes;
  allocation->Capacity = capacity;
  allocation->Queue = queue;
  allocation->Loan = host != nullptr ? HostLoan::Take(host, bytes, queue) : nullptr;
  host = allocation->Loan ? host : nullptr;
  const std::lock_guard lock(m_Mutex);
  for (++m_Requests; !m_Idle.empty() && m_Requests - m_Idle.front().Since > LongestIdle;)
  {
    this->FreeOneIdle();
  }
  while (host != nullptr || !this->TakeIdle(*allocation))
  {
    if (m_LiveBytes + m_IdleBytes + capacity <= m_Budget)
    {
      // More idle memory than was ever in use at once is of sizes that do not come back.
      while (m_IdleBytes > m_MostLiveBytes && this->FreeOneIdle())
      {
      }
      allocation->Memory = Create("allocate device memory",
                                  clReleaseMemObject,
                                  clCreateBuffer,
                                  m_Context.get(),
                                  host != nullptr ? access | CL_MEM_USE_HOST_PTR : CL_MEM_READ_WRITE,
                                  host != nullptr ? bytes : capacity,
                                  host);
      break;
    }
    if (!this->FreeOneIdle() && !this->EvictOneKept())
    {
      throw OpenCLOutOfMemoryError(
        Text("The device needs ", m_LiveBytes + capacity, " bytes, but the memory budget allows ", m_Budget, "."));
    }
  }
  allocation->Pool = this->shared_from_this();
  m_LiveBytes += allocation->Capacity;
  m_MostLiveBytes = std::max(m_MostLiveBytes, m_LiveBytes);
  m_PeakBytes = std::max(m_PeakBytes, m_LiveBytes + m_IdleBytes);
  return allocation;
}

bool DevicePool::TakeIdle(Allocation & allocation)
{
  // Tiles are planned by the size classes, so a much larger buffer serves only while the budget is far off. Large
  // tiles leave an eighth of it spare, so that those at the edges can use the buffers of the others.
  const bool isRoomy = m_LiveBytes + m_IdleBytes < m_Budget / 8;
  const std::uint64_t largest = allocation.Capacity + (isRoomy                         ? allocation.Capacity / 2 * 3
                                                       : allocation.Capacity >> 24 > 0 ? allocation.Capacity / 8
                                                                                       : 0);
  const auto waste = [&](const Idle & idle) { return std::pair(idle.Capacity, idle.Queue != allocation.Queue); };
  auto best = m_Idle.end();
  for (auto idle = m_Idle.begin(); idle != m_Idle.end(); ++idle)
  {
    if (idle->Capacity >= allocation.Capacity && idle->Capacity <= largest &&
        (best == m_Idle.end() || waste(*idle) <= waste(*best)))
    {
      best = idle;
    }
  }
  if (best == m_Idle.end())
  {
    return false;
  }
  if (best->Queue != allocation.Queue)
  {
    Check(FinishQueue(best->Queue.get()), "finish a queue");
  }
  allocation.Memory = best->Memory;
  allocation.Capacity = best->Capacity;
  m_IdleBytes -= best->Capacity;
  m_Idle.erase(best);
  return true;
}

void DevicePool::Return(Allocation & allocation)
{
  const std::lock_guard lock(m_Mutex);
  const std::uint64_t capacity = allocation.Capacity;
  m_LiveBytes -= capacity;
  if (!allocation.Loan)
  {
    m_Idle.push_back({ std::move(allocation.Memory), capacity, allocation.Queue, m_Requests });
    m_IdleBytes += capacity;
  }
}

bool DevicePool::FreeOneIdle()
{
  if (m_Idle.empty())
  {
    return false;
  }
  // The driver frees it only after the kernels that use it.
  if (MayCallDriver())
  {
    FinishQueue(m_Idle.front().Queue.get());
  }
  m_IdleBytes -= m_Idle.front().Capacity;
  m_Idle.pop_front();
  return true;
}

bool DevicePool::EvictOneKept()
{
  for (auto kept = m_Kept.begin(); kept != m_Kept.end(); ++kept)
  {
    if (const auto hold = kept->lock(); hold && IsEvictable(*hold))
    {
      *hold = {};
      m_Kept.erase(kept);
      return true;
    }
  }
  return false;
}

void DevicePool::Keep(const std::shared_ptr<OpenCLBuffer> & hold)
{
  const std::lock_guard lock(m_Mutex);
  m_Kept.remove_if([](const auto & kept) { return kept.expired(); });
  m_Kept.push_back(hold);
}

void DevicePool::SetBudget(std::uint64_t bytes)
{
  const std::lock_guard lock(m_Mutex);
  m_Budget = bytes;
  while (m_LiveBytes + m_IdleBytes > m_Budget && (this->FreeOneIdle() || this->EvictOneKept()))
  {
  }
}

std::uint64_t DevicePool::Budget() const
{
  const std::lock_guard lock(m_Mutex);
  return m_Budget;
}

std::uint64_t DevicePool::Available() const
{
  const std::lock_guard lock(m_Mutex);
  std::uint64_t held = m_LiveBytes;
  for (const auto & kept : m_Kept)
  {
    if (const auto hold = kept.lock(); hold && IsEvictable(*hold))
    {
      held -= Access::Of(*hold)->Capacity;
    }
  }
  return m_Budget - std::min(held, m_Budget);
}

std::uint64_t DevicePool::Peak() const
{
  const std::lock_guard lock(m_Mutex);
  return m_PeakBytes;
}

void DevicePool::ResetPeak()
{
  const std::lock_guard lock(m_Mutex);
  m_PeakBytes = m_LiveBytes + m_IdleBytes;
}

void DevicePool::ReleaseIdle()
{
  const std::lock_guard lock(m_Mutex);
  while (this->FreeOneIdle())
  {
  }
  m_MostLiveBytes = m_LiveBytes;
}

void DevicePool::ReleaseAll()
{
  const std::lock_guard lock(m_Mutex);
  while (this->EvictOneKept())
  {
  }
  this->ReleaseIdle();
}
} // namespace ocl::detail
} // namespace itk
