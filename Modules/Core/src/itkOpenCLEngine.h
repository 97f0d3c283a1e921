#ifndef itkOpenCLEngine_h
#define itkOpenCLEngine_h

#include "itkOpenCLDevicePool.h"
#include "itkOpenCLHostPool.h"
#include "itkOpenCLKernelPool.h"
#include "itkOpenCLPrograms.h"
#include "itkOpenCLStaging.h"

#include <deque>

namespace itk::ocl::detail
{
/** What the devices of a context share. */
struct Ledger
{
  std::atomic<std::uint64_t> Uploads{ 0 };
  std::atomic<std::uint64_t> Downloads{ 0 };
  std::atomic<std::uint64_t> UploadedBytes{ 0 };
  std::atomic<std::uint64_t> DownloadedBytes{ 0 };
  std::atomic<std::uint64_t> Launches{ 0 };
  std::atomic<std::uint64_t> Builds{ 0 };

  std::atomic<bool> IsProfiling{ false };
  /** See Rehearse(). */
  std::atomic<bool> IsRehearsing{ false };
  std::mutex EventMutex;
  std::vector<OpenCLEvent> Events;

  std::recursive_mutex BudgetMutex;
};

/** Makes what `queue` is given next wait for all that `other` has been given so far. */
void Follow(cl_command_queue queue, cl_command_queue other);

/** One device of a context. Each has a cl_context of its own, so the devices may be of different platforms. */
class Engine
{
public:
  /** Null handles are created. */
  Engine(OpenCLDevice device,
         const Capabilities & capabilities,
         std::shared_ptr<Ledger> ledger,
         Handle<cl_context> context = nullptr,
         const Handle<cl_command_queue> & queue = nullptr);

  /** Made at first use, and able to time commands only if the context is profiling then: that slows every copy. */
  Handle<cl_command_queue> Lane(std::size_t lane);

  /** Waits for the lanes without throwing. */
  void Drain() noexcept;

  /** Has `enqueue` put a command in its place in a queue, so that the event which it gives is timed. */
  Handle<cl_event> Timed(cl_command_queue queue, const std::function<Handle<cl_event>(cl_command_queue)> & enqueue);

  std::uint64_t DefaultBudget(const Capabilities & caps) const;

  /** Keeps bytes alive until the write that reads them has finished. */
  void HoldUntil(Handle<cl_event> event, std::unique_ptr<std::string> bytes);
  void ForgetFinishedWrites();

  const Capabilities & Can() const { return *m_Can; }

  /** From now on the library's kernels take at most this many items in a group. */
  void LimitGroups(std::size_t items);

  const OpenCLDevice Device;
  const bool IsPocl = Device.GetPlatform().GetVendorType() == OpenCLPlatform::PoCL;
  const bool IsCpu = Device.IsCPU();
  const std::size_t ComputeUnits = Device.GetComputeUnits();
  const std::shared_ptr<Ledger> Counts;
  const Handle<cl_context> Context;
  const std::shared_ptr<DevicePool> DeviceMemory;
  const std::shared_ptr<HostPool> HostMemory;
  Programs Compiled;
  KernelPool Kernels;
  Staging Transfers;

private:
  Handle<cl_command_queue> NewQueue(bool isTimed) const;

  std::mutex m_Mutex;

  /** The last one holds. Other threads may still be reading the earlier ones. */
  std::list<Capabilities> m_Capabilities;
  std::atomic<const Capabilities *> m_Can{ &m_Capabilities.back() };

  std::vector<Handle<cl_command_queue>> m_Lanes;

  /** Times commands for the lanes that cannot. */
  Handle<cl_command_queue> m_Timer;
  std::deque<std::pair<Handle<cl_event>, std::unique_ptr<std::string>>> m_PendingWrites;
};

struct ContextState
{
  std::shared_ptr<Ledger> Counts = std::make_shared<Ledger>();
  std::vector<std::shared_ptr<Engine>> Engines;
};
} // namespace itk::ocl::detail

#endif
