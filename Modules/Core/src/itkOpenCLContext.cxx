#include "itkOpenCLContext.h"

#include "itkOpenCLAccess.h"
#include "itkOpenCLEngine.h"
#include "itkOpenCLVendor.h"

#include <utility>

namespace itk
{
using namespace ocl::detail;

namespace
{
struct Default
{
  std::mutex Mutex;
  OpenCLContext::Pointer Context;
};

/** Never destroyed: static filters may outlive it, and the driver may be gone at exit. */
Default & TheDefault()
{
  static auto * const instance = new Default;
  return *instance;
}

void RequireUsable(const OpenCLDevice & device)
{
  if (device.IsNull())
  {
    throw OpenCLArgumentError("A context needs a device, but was given a null one: the selection matched no device.");
  }
  if (const std::string fault = KnownFault(device); !fault.empty())
  {
    throw OpenCLUnsupportedError(fault);
  }
  if (!device.IsUsable())
  {
    throw OpenCLUnsupportedError(
      Text(device,
           " (",
           device.GetVersion(),
           ") cannot be used: it must be available, have a compiler and support OpenCL 1.2."));
  }
}

template <typename T>
T QueueInfo(cl_command_queue queue, cl_command_queue_info name)
{
  T value{};
  // NOLINTNEXTLINE(bugprone-sizeof-expression): T may be a handle
  Check(clGetCommandQueueInfo(queue, name, sizeof(T), &value, nullptr), "query a queue");
  return value;
}
} // namespace

OpenCLContext::Pointer Access::Context(std::unique_ptr<ContextState> state)
{
  OpenCLContext::Pointer context = new OpenCLContext(std::move(state));
  context->UnRegister();
  return context;
}

OpenCLContext::Pointer ocl::detail::MakeContext(const std::vector<OpenCLDevice> & devices,
                                                const std::function<void(Capabilities &)> & alter)
{
  EnterDriver();
  auto state = std::make_unique<ContextState>();
  for (const auto & device : devices.empty() ? std::vector<OpenCLDevice>(1) : devices)
  {
    RequireUsable(device);
    if (std::count(devices.begin(), devices.end(), device) > 1)
    {
      throw OpenCLArgumentError(Text("The device ", device, " is named twice."));
    }
    Capabilities capabilities = Capabilities::Of(device);
    alter(capabilities);
    state->Engines.push_back(std::make_shared<Engine>(device, capabilities, state->Counts));
  }
  return Access::Context(std::move(state));
}

OpenCLContext::OpenCLContext(std::unique_ptr<ContextState> state)
  : m_State(std::move(state))
{
}

OpenCLContext::~OpenCLContext()
{
  for (const auto & engine : m_State->Engines)
  {
    engine->Drain();
  }
}

OpenCLContext::Pointer OpenCLContext::New()
{
  return New(SelectDevices(Environment("ITKCL_DEVICE"), "ITKCL_DEVICE"));
}

OpenCLContext::Pointer OpenCLContext::New(const OpenCLDevice & device)
{
  return New(std::vector{ device });
}

OpenCLContext::Pointer OpenCLContext::New(const std::vector<OpenCLDevice> & devices)
{
  return MakeContext(devices, [](Capabilities &) {});
}

OpenCLContext::Pointer OpenCLContext::New(cl_context context, cl_command_queue queue)
{
  EnterDriver();
  if (context == nullptr || queue == nullptr || QueueInfo<cl_context>(queue, CL_QUEUE_CONTEXT) != context)
  {
    throw OpenCLArgumentError("To adopt a cl_context, give it together with one of its own queues.");
  }
  if ((QueueInfo<cl_command_queue_properties>(queue, CL_QUEUE_PROPERTIES) & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) !=
      0)
  {
    throw OpenCLArgumentError("Cannot adopt an out-of-order queue. Give an in-order one.");
  }
  const OpenCLDevice device(QueueInfo<cl_device_id>(queue, CL_QUEUE_DEVICE));
  RequireUsable(device);
  Check(clRetainContext(context), "retain a context");
  const auto ownedContext = Own(context, clReleaseContext);
  Check(clRetainCommandQueue(queue), "retain a queue");
  const auto ownedQueue = Own(queue, clReleaseCommandQueue);
  auto state = std::make_unique<ContextState>();
  state->Engines.push_back(
    std::make_shared<Engine>(device, Capabilities::Of(device), state->Counts, ownedContext, ownedQueue));
  return Access::Context(std::move(state));
}

OpenCLContext::Pointer OpenCLContext::GetDefault()
{
  EnterDriver();
  Default & shared = TheDefault();
  const std::lock_guard lock(shared.Mutex);
  if (shared.Context.IsNull())
  {
    shared.Context = New();
  }
  return shared.Context;
}

void OpenCLContext::SetDefault(OpenCLContext * context)
{
  Default & shared = TheDefault();
  const std::lock_guard lock(shared.Mutex);
  shared.Context = context;
}

const OpenCLDevice & OpenCLContext::GetDevice() const
{
  return m_State->Engines.front()->Device;
}

std::vector<OpenCLDevice> OpenCLContext::GetDevices() const
{
  std::vector<OpenCLDevice> devices;
  for (const auto & engine : m_State->Engines)
  {
    devices.push_back(engine->Device);
  }
  return devices;
}

cl_context OpenCLContext::GetContextId() const
{
  return m_State->Engines.front()->Context.get();
}

cl_command_queue OpenCLContext::GetQueueId() const
{
  return m_State->Engines.front()->Lane(0).get();
}

void OpenCLContext::SetMemoryBudget(std::uint64_t bytes)
{
  for (const auto & engine : m_State->Engines)
  {
    engine->DeviceMemory->SetBudget(bytes != 0 ? bytes : engine->DefaultBudget(engine->Can()));
  }
}

std::uint64_t OpenCLContext::GetMemoryBudget() const
{
  return m_State->Engines.front()->DeviceMemory->Budget();
}

void OpenCLContext::ReleaseIdleMemory()
{
  for (const auto & engine : m_State->Engines)
  {
    engine->ForgetFinishedWrites();
    engine->DeviceMemory->ReleaseIdle();
    engine->HostMemory->ReleaseIdle();
    engine->Transfers.ReleaseIdle();
  }
}

OpenCLStatistics OpenCLContext::GetStatistics() const
{
  const Ledger & counts = *m_State->Counts;
  OpenCLStatistics statistics{ counts.Uploads,         counts.Downloads, counts.UploadedBytes,
                               counts.DownloadedBytes, counts.Launches,  counts.Builds };
  for (const auto & engine : m_State->Engines)
  {
    statistics.PeakDeviceBytes = std::max(statistics.PeakDeviceBytes, engine->DeviceMemory->Peak());
  }
  return statistics;
}

void OpenCLContext::ResetStatistics()
{
  Ledger & counts = *m_State->Counts;
  counts.Uploads = counts.Downloads = counts.UploadedBytes = counts.DownloadedBytes = counts.Launches = counts.Builds =
    0;
  for (const auto & engine : m_State->Engines)
  {
    engine->DeviceMemory->ResetPeak();
  }
}

void OpenCLContext::SetProfiling(bool on)
{
  m_State->Counts->IsProfiling = on;
}

bool OpenCLContext::GetProfiling() const
{
  return m_State->Counts->IsProfiling;
}

std::vector<OpenCLEvent> OpenCLContext::TakeEvents()
{
  const std::lock_guard lock(m_State->Counts->EventMutex);
  return std::exchange(m_State->Counts->Events, {});
}

OpenCLBuffer OpenCLContext::CreateBuffer(std::size_t bytes)
{
  return Queue(*this).Allocate(bytes);
}

void OpenCLContext::Write(const OpenCLBuffer & buffer, const void * data, std::size_t bytes)
{
  Queue(*this).Write(buffer, data, bytes);
}

void OpenCLContext::Read(const OpenCLBuffer & buffer, void * data, std::size_t bytes)
{
  Queue(*this).Read(buffer, data, bytes);
}

OpenCLKernel OpenCLContext::CreateKernel(const std::string & source,
                                         const std::string & name,
                                         const OpenCLDefines & defines,
                                         const OpenCLKernelProperties & properties)
{
  return Queue(*this).UserKernel(source, name, defines, properties);
}

void OpenCLContext::Finish()
{
  for (std::size_t device = 0; device < m_State->Engines.size(); ++device)
  {
    Queue(*this, device).Finish();
  }
}

void OpenCLContext::PrintSelf(std::ostream & stream, Indent indent) const
{
  Superclass::PrintSelf(stream, indent);
  for (const auto & device : this->GetDevices())
  {
    stream << indent << "Device: " << device << '\n';
  }
  stream << indent << "MemoryBudget: " << this->GetMemoryBudget() << '\n';
}
} // namespace itk
