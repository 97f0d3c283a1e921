#include "itkOpenCLEngine.h"

namespace itk::ocl::detail
{
namespace
{
Handle<cl_context> NewContext(const OpenCLDevice & device)
{
  const cl_context_properties properties[] = {
    CL_CONTEXT_PLATFORM, reinterpret_cast<cl_context_properties>(device.GetPlatform().GetPlatformId()), 0
  };
  cl_device_id id = device.GetDeviceId();
  return Create(Text("create a context on ", device).c_str(),
                clReleaseContext,
                clCreateContext,
                properties,
                1,
                &id,
                nullptr,
                nullptr);
}

bool HasEnded(cl_event event)
{
  cl_int status = CL_QUEUED;
  clGetEventInfo(event, CL_EVENT_COMMAND_EXECUTION_STATUS, sizeof(status), &status, nullptr);
  return status <= CL_COMPLETE;
}
} // namespace

Engine::Engine(OpenCLDevice device,
               const Capabilities & capabilities,
               std::shared_ptr<Ledger> ledger,
               Handle<cl_context> context,
               const Handle<cl_command_queue> & queue)
  : Device(std::move(device))
  , Can(capabilities)
  , Counts(std::move(ledger))
  , Context(context ? std::move(context) : NewContext(Device))
  , DeviceMemory(std::make_shared<DevicePool>(Context, Can.MaximumAllocation, this->DefaultBudget()))
  , HostMemory(std::make_shared<HostPool>(Context, this->NewQueue(), !Can.SharesHostMemory))
  , Compiled(Context, Device, Counts->Builds)
  , Transfers(Context, Device.GetDeviceId())
  , m_Lanes{ queue ? queue : this->NewQueue() }
{
  // PoCL's threads still use a device for a moment after its last command has finished, without retaining it. So a
  // sub-device that has had a queue is never freed.
  if (IsPocl && Device.IsSubDevice())
  {
    Check(clRetainDevice(Device.GetDeviceId()), "retain a sub-device");
  }
}

Handle<cl_command_queue> Engine::NewQueue() const
{
  return Create("create a queue",
                clReleaseCommandQueue,
                clCreateCommandQueue,
                Context.get(),
                Device.GetDeviceId(),
                CL_QUEUE_PROFILING_ENABLE);
}

Handle<cl_command_queue> Engine::Lane(std::size_t lane)
{
  const std::lock_guard lock(m_Mutex);
  while (m_Lanes.size() <= lane)
  {
    m_Lanes.push_back(this->NewQueue());
  }
  return m_Lanes[lane];
}

std::uint64_t Engine::DefaultBudget() const
{
  const std::string setting = Environment("ITKCL_MEMORY");
  return setting.empty() ? Device.GetGlobalMemorySize() / 4 * (Can.SharesHostMemory ? 2 : 3)
                         : ParseBytes(setting, "ITKCL_MEMORY");
}

void Engine::ForgetFinishedWrites()
{
  const std::lock_guard lock(m_Mutex);
  while (!m_PendingWrites.empty() && HasEnded(m_PendingWrites.front().first.get()))
  {
    m_PendingWrites.pop_front();
  }
}

void Engine::HoldUntil(Handle<cl_event> event, std::unique_ptr<std::string> bytes)
{
  this->ForgetFinishedWrites();
  const std::lock_guard lock(m_Mutex);
  m_PendingWrites.emplace_back(std::move(event), std::move(bytes));
}
} // namespace itk::ocl::detail
