#include "itkOpenCLQueue.h"

#include "itkOpenCLAccess.h"
#include "itkOpenCLEngine.h"

#include <algorithm>
#include <cstring>
#include <functional>

namespace itk::ocl::detail
{
namespace
{
/** Below this, a plain copy beats staging. */
constexpr std::size_t SmallCopy = std::size_t{ 128 } << 10;

/** The start of a block that the device can work in; else null. Kernels load 16 bytes at a time from the start. */
void * Borrowable(const Capabilities & caps, void * host, const Block & block)
{
  char * const start = static_cast<char *>(host) + block.Offset;
  const bool suits = block.IsContiguous() && block.Bytes() > 0 && reinterpret_cast<std::uintptr_t>(start) % 16 == 0;
  return caps.SharesHostMemory && suits ? start : nullptr;
}

/** Copies through a mapping. A buffer that is the block itself needs the mapping alone. */
void CopyMapped(Direction direction, cl_command_queue queue, cl_mem buffer, char * host, const Block & block)
{
  const cl_map_flags flags = direction == Direction::ToHost ? CL_MAP_READ : CL_MAP_WRITE_INVALIDATE_REGION;
  cl_int code = CL_SUCCESS;
  auto * mapped = static_cast<char *>(
    clEnqueueMapBuffer(queue, buffer, CL_TRUE, flags, 0, block.Bytes(), 0, nullptr, nullptr, &code));
  Check(code, "map device memory");
  if (mapped != host + block.Offset)
  {
    CopyRows(direction, mapped, host, block.Merged(), 0, block.Bytes());
  }
  Check(clEnqueueUnmapMemObject(queue, buffer, mapped, 0, nullptr, nullptr), "unmap device memory");
  Check(FinishQueue(queue), "finish a queue");
}

void RequirePixels(const Engine & engine)
{
  if (engine.Counts->IsRehearsing)
  {
    throw OpenCLError("A rehearsal has no pixels.");
  }
}

void Transfer(Direction direction,
              Engine & engine,
              const Handle<cl_command_queue> & queue,
              cl_mem buffer,
              char * host,
              const Block & block,
              const Queue::Arrivals & arrived = {})
{
  RequirePixels(engine);
  char * const start = host + block.Offset;
  const std::size_t bytes = block.Bytes();
  if (bytes == 0)
  {
    return;
  }
  if (engine.Can().SharesHostMemory)
  {
    CopyMapped(direction, queue.get(), buffer, host, block);
  }
  else if (!block.IsContiguous() || (bytes >= SmallCopy && !engine.HostMemory->IsPinned(start, bytes)))
  {
    engine.Transfers.Transfer(direction, queue, buffer, host, block, arrived);
  }
  else if (direction == Direction::ToDevice)
  {
    Check(clEnqueueWriteBuffer(queue.get(), buffer, CL_TRUE, 0, bytes, start, 0, nullptr, nullptr), "upload pixels");
  }
  else
  {
    Check(clEnqueueReadBuffer(queue.get(), buffer, CL_TRUE, 0, bytes, start, 0, nullptr, nullptr), "download pixels");
  }
}

/** The driver's functions take no const, but an upload writes nothing. */
char * Writable(const void * host)
{
  return static_cast<char *>(const_cast<void *>(host));
}

void CountUpload(const Engine & engine, const Block & block)
{
  ++engine.Counts->Uploads;
  engine.Counts->UploadedBytes += block.Bytes();
}

void CheckRange(const OpenCLBuffer & buffer, std::size_t end)
{
  if (end > buffer.GetSize())
  {
    throw OpenCLArgumentError(Text("Cannot copy ", end, " bytes: the buffer has ", buffer.GetSize(), "."));
  }
}
} // namespace

Queue::Queue(const OpenCLContext & context, std::size_t device, std::size_t lane)
  : m_Engine(Access::Of(context).Engines.at(device))
{
  EnterDriver();
  m_Id = m_Engine->Lane(lane);
}

const OpenCLDevice & Queue::Device() const
{
  return m_Engine->Device;
}

bool HasDouble(const OpenCLContext & context)
{
  const auto & engines = Access::Of(context).Engines;
  return std::all_of(engines.begin(), engines.end(), [](const auto & engine) { return engine->Can().HasDouble; });
}

bool HasFastDouble(const OpenCLContext & context)
{
  const auto & engines = Access::Of(context).Engines;
  return std::all_of(engines.begin(), engines.end(), [](const auto & engine) { return engine->Can().HasFastDouble(); });
}

void RequireType(const OpenCLContext & context, ScalarType type, const std::string & subject)
{
  for (std::size_t device = 0; type == ScalarType::Double && device < context.GetDevices().size(); ++device)
  {
    if (const Queue queue(context, device); !queue.Capabilities().HasDouble)
    {
      throw OpenCLUnsupportedError(Text(subject,
                                        " has double (float64) pixels, but ",
                                        queue.Device(),
                                        " has no double precision (fp64). Use float (float32)."));
    }
  }
}

const detail::Capabilities & Queue::Capabilities() const
{
  return m_Engine->Can();
}

OpenCLBuffer Queue::Allocate(std::size_t bytes) const
{
  return Access::Buffer(m_Engine->DeviceMemory->Allocate(bytes, m_Id));
}

std::uint64_t Queue::Charge(std::uint64_t bytes)
{
  return DevicePool::SizeClass(bytes);
}

std::uint64_t Queue::AvailableBytes() const
{
  return m_Engine->DeviceMemory->Available();
}

void Queue::ReleaseSpareMemory() const
{
  m_Engine->DeviceMemory->ReleaseAll();
}

void Queue::Write(const OpenCLBuffer & buffer, const void * data, std::size_t bytes) const
{
  CheckRange(buffer, bytes);
  if (bytes > 0)
  {
    Check(clEnqueueWriteBuffer(m_Id.get(), buffer.GetMemoryId(), CL_TRUE, 0, bytes, data, 0, nullptr, nullptr),
          "write a buffer");
  }
}

void Queue::Read(const OpenCLBuffer & buffer, void * data, std::size_t bytes, std::size_t offset) const
{
  RequirePixels(*m_Engine);
  CheckRange(buffer, offset + bytes);
  if (bytes > 0)
  {
    Check(clEnqueueReadBuffer(m_Id.get(), buffer.GetMemoryId(), CL_TRUE, offset, bytes, data, 0, nullptr, nullptr),
          "read a buffer");
  }
}

OpenCLBuffer Queue::Table(const void * data, std::size_t bytes) const
{
  OpenCLBuffer buffer = this->Allocate(bytes);
  if (bytes > 0)
  {
    auto copy = std::make_unique<std::string>(static_cast<const char *>(data), bytes);
    cl_event event = nullptr;
    Check(clEnqueueWriteBuffer(m_Id.get(), buffer.GetMemoryId(), CL_FALSE, 0, bytes, copy->data(), 0, nullptr, &event),
          "write a table");
    m_Engine->HoldUntil(Own(event, clReleaseEvent), std::move(copy));
  }
  return buffer;
}

OpenCLBuffer Queue::Table(const std::vector<Scalar> & values, ScalarType type) const
{
  return WithType(type,
                  [&](auto zero)
                  {
                    using T = decltype(zero);
                    std::vector<T> typed(values.size());
                    std::transform(values.begin(),
                                   values.end(),
                                   typed.begin(),
                                   [&](const Scalar & value)
                                   { return this->Capabilities().Representable(value.CastTo(type)).As<T>(); });
                    return this->Table(typed);
                  });
}

void Queue::Fill(const OpenCLBuffer & buffer, const Scalar & value) const
{
  if (buffer.GetSize() > 0 && !m_Engine->Counts->IsRehearsing)
  {
    WithType(
      value.Type(),
      [&](auto zero)
      {
        const auto pattern = value.As<decltype(zero)>();
        Check(clEnqueueFillBuffer(
                m_Id.get(), buffer.GetMemoryId(), &pattern, sizeof(pattern), 0, buffer.GetSize(), 0, nullptr, nullptr),
              "fill a buffer");
      });
  }
}

void Queue::Copy(const OpenCLBuffer & source, const Block & block, const OpenCLBuffer & target) const
{
  CheckRange(target, block.Bytes());
  if (block.Bytes() == 0 || m_Engine->Counts->IsRehearsing)
  {
    return;
  }
  if (block.IsContiguous())
  {
    Check(
      clEnqueueCopyBuffer(
        m_Id.get(), source.GetMemoryId(), target.GetMemoryId(), block.Offset, 0, block.Bytes(), 0, nullptr, nullptr),
      "copy a buffer");
    return;
  }
  const Block rows = block.Merged();
  const std::size_t volume = rows.Bytes() / rows.Count[3];
  const std::size_t slicePitch = rows.Count[2] > 1 ? rows.Pitch[2] : 0;
  for (std::size_t i = 0; i < rows.Count[3]; ++i)
  {
    const std::size_t from[] = { rows.Offset + i * rows.Pitch[3], 0, 0 };
    const std::size_t to[] = { i * volume, 0, 0 };
    Check(clEnqueueCopyBufferRect(m_Id.get(),
                                  source.GetMemoryId(),
                                  target.GetMemoryId(),
                                  from,
                                  to,
                                  rows.Count.data(),
                                  rows.Pitch[1],
                                  slicePitch,
                                  0,
                                  0,
                                  0,
                                  nullptr,
                                  nullptr),
          "copy part of a buffer");
  }
}

OpenCLBuffer Queue::Upload(const void * host, const Block & block) const
{
  OpenCLBuffer buffer = Access::Buffer(m_Engine->DeviceMemory->Allocate(
    block.Bytes(), m_Id, Borrowable(this->Capabilities(), Writable(host), block), CL_MEM_READ_ONLY));
  IsBorrowed(buffer) ? CountUpload(*m_Engine, block) : this->UploadTo(buffer, host, block, {});
  return buffer;
}

void Queue::UploadTo(const OpenCLBuffer & buffer,
                     const void * host,
                     const Block & block,
                     const Arrivals & arrived) const
{
  CheckRange(buffer, block.Bytes());
  Transfer(Direction::ToDevice, *m_Engine, m_Id, buffer.GetMemoryId(), Writable(host), block, arrived);
  CountUpload(*m_Engine, block);
  if (arrived)
  {
    arrived(block.Bytes());
  }
}

OpenCLBuffer Queue::AllocateFor(void * host, const Block & block) const
{
  return Access::Buffer(
    m_Engine->DeviceMemory->Allocate(block.Bytes(), m_Id, Borrowable(this->Capabilities(), host, block)));
}

bool Queue::IsBorrowed(const OpenCLBuffer & buffer)
{
  return Access::Of(buffer)->Loan != nullptr;
}

void Queue::Download(const OpenCLBuffer & buffer, void * host, const Block & block) const
{
  Transfer(Direction::ToHost, *m_Engine, m_Id, buffer.GetMemoryId(), static_cast<char *>(host), block);
  ++m_Engine->Counts->Downloads;
  m_Engine->Counts->DownloadedBytes += block.Bytes();
}

void Queue::DownloadPart(const Queue & maker, const OpenCLBuffer & buffer, void * host, std::size_t offset) const
{
  RequirePixels(*m_Engine);
  Follow(m_Id.get(), maker.m_Id.get());
  char * const start = static_cast<char *>(host) + offset;
  Check(
    clEnqueueReadBuffer(m_Id.get(), buffer.GetMemoryId(), CL_FALSE, 0, buffer.GetSize(), start, 0, nullptr, nullptr),
    "download pixels");
  Check(clFlush(m_Id.get()), "start a copy");
  m_Engine->Counts->Downloads += offset == 0 ? 1 : 0;
  m_Engine->Counts->DownloadedBytes += buffer.GetSize();
}

bool Queue::IsPinned(const void * host, std::size_t bytes) const
{
  return m_Engine->HostMemory->IsPinned(host, bytes);
}

std::shared_ptr<void> Queue::AllocateHost(std::size_t bytes) const
{
  return m_Engine->HostMemory->Allocate(bytes);
}

void Queue::Finish() const
{
  Check(FinishQueue(m_Id.get()), "finish a queue");
}

void Queue::Drain() const noexcept
{
  if (MayCallDriver())
  {
    FinishQueue(m_Id.get());
  }
}

std::recursive_mutex & Queue::BudgetMutex() const
{
  return m_Engine->Counts->BudgetMutex;
}
} // namespace itk::ocl::detail
