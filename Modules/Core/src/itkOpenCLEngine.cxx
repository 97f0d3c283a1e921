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

void Follow(cl_command_queue queue, cl_command_queue other)
{
  cl_event marker = nullptr;
  Check(clEnqueueMarkerWithWaitList(other, 0, nullptr, &marker), "mark a queue");
  const auto owned = Own(marker, clReleaseEvent);
  Check(clFlush(other), "start a queue");
  Check(clEnqueueBarrierWithWaitList(queue, 1, &marker, nullptr), "make a queue wait for another");
}

Engine::Engine(OpenCLDevice device,
               const Capabilities & capabilities,
               std::shared_ptr<Ledger> ledger,
               Handle<cl_context> context,
               const Handle<cl_command_queue> & queue)
  : Device(std::move(device))
  , Counts(std::move(ledger))
  , Context(context ? std::move(context) : NewContext(Device))
  , DeviceMemory(
      std::make_shared<DevicePool>(Context, capabilities.MaximumAllocation, this->DefaultBudget(capabilities)))
  , HostMemory(std::make_shared<HostPool>(Context, this->NewQueue(false), !capabilities.SharesHostMemory))
  , Compiled(Context, Device, capabilities, Counts->Builds)
  , Transfers(Context)
  , m_Capabilities{ capabilities }
{
  if (queue)
  {
    m_Lanes.push_back(queue);
  }
  if (Device.GetPlatform().GetVendorType() == OpenCLPlatform::Mesa)
  {
    DistrustFinish();
  }
  // PoCL's threads still use a device for a moment after its last command has finished, without retaining it. So a
  // sub-device that has had a queue is never freed.
  if (IsPocl && Device.IsSubDevice())
  {
    Check(clRetainDevice(Device.GetDeviceId()), "retain a sub-device");
  }
}

Handle<cl_command_queue> Engine::NewQueue(bool isTimed) const
{
  return Create("create a queue",
                clReleaseCommandQueue,
                clCreateCommandQueue,
                Context.get(),
                Device.GetDeviceId(),
                isTimed ? CL_QUEUE_PROFILING_ENABLE : 0);
}

Handle<cl_command_queue> Engine::Lane(std::size_t lane)
{
  const std::lock_guard lock(m_Mutex);
  while (m_Lanes.size() <= lane)
  {
    m_Lanes.push_back(this->NewQueue(Counts->IsProfiling));
  }
  return m_Lanes[lane];
}

void Engine::LimitGroups(std::size_t items)
{
  const std::lock_guard lock(m_Mutex);
  Capabilities caps = this->Can();
  caps.MaximumGroupSize = std::min(caps.MaximumGroupSize, items);
  m_Can = &m_Capabilities.emplace_back(caps);
}

void Engine::Drain() noexcept
{
  if (MayCallDriver())
  {
    const std::lock_guard lock(m_Mutex);
    for (const auto & lane : m_Lanes)
    {
      FinishQueue(lane.get());
    }
  }
}

Handle<cl_event> Engine::Timed(cl_command_queue queue,
                               const std::function<Handle<cl_event>(cl_command_queue)> & enqueue)
{
  cl_command_queue_properties properties = 0;
  Check(clGetCommandQueueInfo(queue, CL_QUEUE_PROPERTIES, sizeof(properties), &properties, nullptr), "query a queue");
  if ((properties & CL_QUEUE_PROFILING_ENABLE) != 0)
  {
    return enqueue(queue);
  }
  const std::lock_guard lock(m_Mutex);
  m_Timer = m_Timer ? m_Timer : this->NewQueue(true);
  try
  {
    Follow(m_Timer.get(), queue);
    Handle<cl_event> event = enqueue(m_Timer.get());
    Follow(queue, m_Timer.get());
    return event;
  }
  catch (...)
  {
    FinishQueue(m_Timer.get());
    throw;
  }
}

std::uint64_t Engine::DefaultBudget(const Capabilities & caps) const
{
  const std::string setting = Environment("ITKCL_MEMORY");
  return setting.empty() ? Device.GetGlobalMemorySize() / 4 * (caps.SharesHostMemory ? 2 : 3)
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
