#include "itkOpenCLStaging.h"

#include "itkMultiThreaderBase.h"
#include "itkOpenCLHostPool.h"

#include <atomic>
#include <cstring>

namespace itk::ocl::detail
{
namespace
{
constexpr std::size_t ChunkBytes = std::size_t{ 2 } << 20;
constexpr std::size_t MostThreads = 16;

/** One transfer, whose chunks the threads take in turn. */
struct Job
{
  Direction Way;
  cl_mem Buffer;
  char * Host;
  Block Rows;
  std::atomic<std::size_t> Next{ 0 };

  void Work(cl_command_queue queue, char * pinned)
  {
    struct Chunk
    {
      char * Memory;
      std::size_t First = 0;
      std::size_t Bytes = 0;
      Handle<cl_event> Copied = nullptr;
    };
    Chunk chunks[] = { { pinned }, { pinned + ChunkBytes } };
    for (std::size_t turn = 0; turn == 0 || chunks[0].Copied || chunks[1].Copied; ++turn)
    {
      Chunk & chunk = chunks[turn % 2];
      if (cl_event copied = chunk.Copied.get())
      {
        Check(clWaitForEvents(1, &copied), "copy pixels");
        chunk.Copied = nullptr;
        if (Way == Direction::ToHost)
        {
          CopyRows(Way, chunk.Memory, Host, Rows, chunk.First, chunk.Bytes);
        }
      }
      chunk.First = ChunkBytes * Next++;
      if (chunk.First >= Rows.Bytes())
      {
        continue;
      }
      chunk.Bytes = std::min(ChunkBytes, Rows.Bytes() - chunk.First);
      cl_event event = nullptr;
      if (Way == Direction::ToDevice)
      {
        CopyRows(Way, chunk.Memory, Host, Rows, chunk.First, chunk.Bytes);
        Check(clEnqueueWriteBuffer(queue, Buffer, CL_FALSE, chunk.First, chunk.Bytes, chunk.Memory, 0, nullptr, &event),
              "upload pixels");
      }
      else
      {
        Check(clEnqueueReadBuffer(queue, Buffer, CL_FALSE, chunk.First, chunk.Bytes, chunk.Memory, 0, nullptr, &event),
              "download pixels");
      }
      chunk.Copied = Own(event, clReleaseEvent);
      Check(clFlush(queue), "start a copy");
    }
  }
};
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

Staging::Staging(Handle<cl_context> context, cl_device_id device)
  : m_Context(std::move(context))
  , m_Device(device)
{
}

Staging::Channel Staging::Take()
{
  const std::lock_guard lock(m_Mutex);
  if (m_Idle.empty())
  {
    const auto queue =
      Create("create a queue", clReleaseCommandQueue, clCreateCommandQueue, m_Context.get(), m_Device, 0);
    return { queue, AllocatePinned(m_Context, queue, 2 * ChunkBytes) };
  }
  Channel channel = std::move(m_Idle.back());
  m_Idle.pop_back();
  return channel;
}

void Staging::Give(Channel channel)
{
  const std::lock_guard lock(m_Mutex);
  m_Idle.push_back(std::move(channel));
}

void Staging::Transfer(Direction direction, cl_mem buffer, char * host, const Block & block)
{
  Job job{ direction, buffer, host, block.Merged() };
  std::exception_ptr failure;
  const auto work = [&](SizeValueType)
  {
    try
    {
      // A channel that fails is dropped, which waits for its queue.
      Channel channel = this->Take();
      job.Work(channel.Queue.get(), static_cast<char *>(channel.Memory.get()));
      this->Give(std::move(channel));
    }
    catch (...)
    {
      const std::lock_guard lock(m_Mutex);
      failure = std::current_exception();
    }
  };
  const std::size_t threads = std::min({ block.Bytes() / (2 * ChunkBytes),
                                         MostThreads,
                                         std::size_t{ MultiThreaderBase::GetGlobalDefaultNumberOfThreads() } });
  if (threads <= 1)
  {
    work(0);
  }
  else
  {
    const auto threader = MultiThreaderBase::New();
    threader->SetNumberOfWorkUnits(static_cast<ThreadIdType>(threads));
    threader->ParallelizeArray(0, threads, work, nullptr);
  }
  if (failure)
  {
    std::rethrow_exception(failure);
  }
}
} // namespace itk::ocl::detail
