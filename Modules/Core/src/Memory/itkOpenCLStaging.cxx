#include "itkOpenCLStaging.h"

#include "itkMultiThreaderBase.h"
#include "itkOpenCLHostPool.h"
#include "itkThreadPool.h"

#include <algorithm>
#include <atomic>
#include <cstring>
#include <deque>
#include <thread>

namespace itk::ocl::detail
{
namespace
{
constexpr std::size_t KiB = 1024;
constexpr std::size_t MiB = 1024 * KiB;

/** Rings and packets are powers of two, and any ring holds any packet. */
constexpr std::size_t SmallestRing = 2 * MiB;
constexpr std::size_t LargestRing = 32 * MiB;

/** Queueing a copy takes as long as moving half a MiB, so uploads go in runs of packets. */
constexpr std::size_t ShortestRun = 2 * MiB;

constexpr std::size_t MostThreads = 16;

/** Waking a thread takes about as long as copying this. */
constexpr std::size_t BytesPerHelper = 256 * KiB;

/** Helpers call in further ones, so that no thread spends long on waking others. */
constexpr std::size_t MostCallsAtOnce = 4;

/** Small packets let an upload start early. A download's fill a huge page, so that threads fault on different ones. */
std::size_t PacketBytesFor(Direction direction, std::size_t bytes)
{
  return direction == Direction::ToHost ? 2 * MiB
         : bytes <= 16 * MiB            ? 128 * KiB
         : bytes <= 32 * MiB            ? 256 * KiB
                                        : 512 * KiB;
}

std::size_t HelpersFor(std::size_t bytes)
{
  return bytes < MiB
           ? 0
           : std::clamp<std::size_t>(MultiThreaderBase::GetGlobalDefaultNumberOfThreads(), 1, MostThreads) - 1;
}

void Wait(const Handle<cl_event> & event)
{
  cl_event id = event.get();
  Check(clWaitForEvents(1, &id), "copy pixels");
}

/** The host's half of a transfer: packets that threads copy to or from a ring. Threads of ITK's pool join in while
 * there is work, and nobody waits for one that has not started. */
class HostCopy : public std::enable_shared_from_this<HostCopy>
{
public:
  HostCopy(Direction direction, char * ring, std::size_t ringBytes, char * host, const Block & block)
    : Way(direction)
    , Rows(block.Merged())
    , PacketBytes(PacketBytesFor(direction, block.Bytes()))
    , Packets((block.Bytes() + PacketBytes - 1) / PacketBytes)
    , Slots(ringBytes / PacketBytes)
    , m_Ring(ring)
    , m_Host(host)
    , m_IsCopied(Packets)
  {
  }

  char * SlotOf(std::size_t packet) const { return m_Ring + packet % Slots * PacketBytes; }
  std::size_t StartOf(std::size_t packet) const { return std::min(packet * PacketBytes, Rows.Bytes()); }

  /** Lets the packets before this one be copied. */
  void OpenUpTo(std::size_t packet) { m_Open = std::min(packet, Packets); }
  bool IsAllOpen() const { return m_Open == Packets; }

  /** How many are open and not taken. */
  std::size_t Waiting() const
  {
    const std::size_t next = m_Next;
    return std::max<std::size_t>(m_Open, next) - next;
  }

  /** Calls in helpers for the packets that are waiting. */
  void Recruit()
  {
    for (std::size_t calls = 0; calls < MostCallsAtOnce; ++calls)
    {
      std::size_t helpers = m_Helpers;
      if (helpers >= m_MostHelpers || this->Waiting() * PacketBytes <= (helpers + 1) * BytesPerHelper)
      {
        return;
      }
      if (m_Helpers.compare_exchange_strong(helpers, helpers + 1))
      {
        ThreadPool::GetInstance()->AddWork(
          [self = this->shared_from_this()]
          {
            while (self->CopyNext())
            {
            }
            --self->m_Helpers;
          });
      }
    }
  }

  /** False if no packet is waiting. */
  bool CopyNext()
  {
    this->Recruit();
    for (std::size_t packet = m_Next; packet < m_Open;)
    {
      if (m_Next.compare_exchange_weak(packet, packet + 1))
      {
        CopyRows(Way,
                 this->SlotOf(packet),
                 m_Host,
                 Rows,
                 this->StartOf(packet),
                 this->StartOf(packet + 1) - this->StartOf(packet));
        m_IsCopied[packet] = true;
        return true;
      }
    }
    return false;
  }

  /** The first packet that has not been copied. For the transfer's own thread. */
  std::size_t Done()
  {
    while (m_Done < Packets && m_IsCopied[m_Done])
    {
      ++m_Done;
    }
    return m_Done;
  }

  /** Returns when no thread touches the memory any more. */
  void Stop()
  {
    for (const std::size_t taken = m_Next.exchange(Packets); this->Done() < taken;)
    {
      std::this_thread::yield();
    }
  }

  const Direction Way;
  const Block Rows;
  const std::size_t PacketBytes;
  const std::size_t Packets;
  const std::size_t Slots;

private:
  char * const m_Ring;
  char * const m_Host;
  const std::size_t m_MostHelpers = HelpersFor(Rows.Bytes());
  std::vector<std::atomic<bool>> m_IsCopied;
  std::atomic<std::size_t> m_Open{ 0 };
  std::atomic<std::size_t> m_Next{ 0 };
  std::atomic<std::size_t> m_Helpers{ 0 };
  std::size_t m_Done = 0;
};

/** The device's half: queues copies of runs of packets, and lends a hand in between. Gives an upload's last copy. */
Handle<cl_event> Relay(HostCopy & host, cl_command_queue queue, cl_mem buffer, const Queue::Arrivals & arrived)
{
  const bool isUpload = host.Way == Direction::ToDevice;
  const std::size_t longest = isUpload ? host.Slots / 4 : 1;
  const std::size_t shortest = std::min(ShortestRun / host.PacketBytes, longest);
  // Each copy that has not been waited for, with the packet after its last.
  std::deque<std::pair<Handle<cl_event>, std::size_t>> copies;
  Handle<cl_event> last;
  host.OpenUpTo(isUpload ? host.Slots : 0);
  for (std::size_t queued = 0; (isUpload ? queued : host.Done()) < host.Packets;)
  {
    const std::size_t ready = std::min(host.Packets, host.Done() + (isUpload ? 0 : host.Slots));
    if (ready >= std::min(queued + shortest, host.Packets) && ready > queued)
    {
      const std::size_t end = std::min({ ready, queued + longest, (queued / host.Slots + 1) * host.Slots });
      const std::size_t start = host.StartOf(queued);
      const std::size_t bytes = host.StartOf(end) - start;
      cl_event event = nullptr;
      Check(isUpload
              ? clEnqueueWriteBuffer(queue, buffer, CL_FALSE, start, bytes, host.SlotOf(queued), 0, nullptr, &event)
              : clEnqueueReadBuffer(queue, buffer, CL_FALSE, start, bytes, host.SlotOf(queued), 0, nullptr, &event),
            isUpload ? "upload pixels" : "download pixels");
      last = Own(event, clReleaseEvent);
      copies.emplace_back(last, end);
      queued = end;
      Check(clFlush(queue), "start a copy");
      if (arrived)
      {
        arrived(start + bytes);
      }
    }
    else if (!copies.empty() && !host.IsAllOpen() && host.Waiting() <= host.Slots / 4)
    {
      Wait(copies.front().first);
      host.OpenUpTo(copies.front().second + (isUpload ? host.Slots : 0));
      copies.pop_front();
      host.Recruit();
    }
    else if (!host.CopyNext())
    {
      std::this_thread::yield();
    }
  }
  return isUpload ? last : nullptr;
}
} // namespace

Block Block::Merged() const
{
  Block merged;
  merged.Offset = Offset;
  merged.Count[0] = Count[0];
  std::size_t last = 0;
  for (std::size_t axis = 1; axis < Count.size(); ++axis)
  {
    if (Count[axis] == 1 || Pitch[axis] == merged.Pitch[last] * merged.Count[last])
    {
      merged.Count[last] *= Count[axis];
    }
    else
    {
      ++last;
      merged.Count[last] = Count[axis];
      merged.Pitch[last] = Pitch[axis];
    }
  }
  return merged;
}

void CopyRows(Direction direction, char * dense, char * host, const Block & block, std::size_t first, std::size_t bytes)
{
  while (bytes > 0)
  {
    char * row = host + block.Offset;
    std::size_t rest = first;
    for (std::size_t axis = 0; axis < block.Count.size(); ++axis)
    {
      row += rest % block.Count[axis] * block.Pitch[axis];
      rest /= block.Count[axis];
    }
    const std::size_t length = std::min(bytes, block.Count[0] - first % block.Count[0]);
    std::memcpy(direction == Direction::ToDevice ? dense : row, direction == Direction::ToDevice ? row : dense, length);
    dense += length;
    first += length;
    bytes -= length;
  }
}

Staging::Ring::~Ring()
{
  if (cl_event id = InUseUntil.get(); id != nullptr && MayCallDriver())
  {
    clWaitForEvents(1, &id);
  }
}

Staging::Staging(Handle<cl_context> context)
  : m_Context(std::move(context))
{
}

std::unique_ptr<Staging::Ring> Staging::Take(const Handle<cl_command_queue> & queue, std::size_t bytes)
{
  std::unique_ptr<Ring> ring;
  if (const std::lock_guard lock(m_Mutex); !m_Idle.empty())
  {
    ring = std::move(m_Idle.back());
    m_Idle.pop_back();
  }
  std::size_t wanted = SmallestRing;
  while (wanted < std::min(bytes, LargestRing))
  {
    wanted *= 2;
  }
  if (!ring || ring->Bytes < wanted)
  {
    ring = std::make_unique<Ring>();
    ring->Memory = AllocatePinned(m_Context, queue, wanted);
    ring->Bytes = wanted;
  }
  if (ring->InUseUntil)
  {
    Wait(ring->InUseUntil);
    ring->InUseUntil = nullptr;
  }
  return ring;
}

void Staging::ReleaseIdle()
{
  const std::lock_guard lock(m_Mutex);
  m_Idle.clear();
}

void Staging::Transfer(Direction direction,
                       const Handle<cl_command_queue> & queue,
                       cl_mem buffer,
                       char * host,
                       const Block & block,
                       const Queue::Arrivals & arrived)
{
  std::unique_ptr<Ring> ring = this->Take(queue, block.Bytes());
  const auto copy =
    std::make_shared<HostCopy>(direction, static_cast<char *>(ring->Memory.get()), ring->Bytes, host, block);
  try
  {
    ring->InUseUntil = Relay(*copy, queue.get(), buffer, arrived);
  }
  catch (...)
  {
    copy->Stop();
    FinishQueue(queue.get());
    throw;
  }
  const std::lock_guard lock(m_Mutex);
  m_Idle.push_back(std::move(ring));
}
} // namespace itk::ocl::detail
