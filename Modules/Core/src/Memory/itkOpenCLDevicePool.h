#ifndef itkOpenCLDevicePool_h
#define itkOpenCLDevicePool_h

#include "itkOpenCLBuffer.h"
#include "itkOpenCLDriver.h"
#include "itkOpenCLHostLoan.h"

#include <list>
#include <mutex>

namespace itk::ocl::detail
{
class DevicePool;

/** Device memory in use. */
struct Allocation
{
  ~Allocation();

  std::shared_ptr<DevicePool> Pool;

  /** If it stands for the caller's memory. It outlasts the buffer. */
  std::unique_ptr<HostLoan> Loan;
  Handle<cl_mem> Memory;
  std::size_t Size = 0;
  std::uint64_t Capacity = 0;

  /** Where it was last written. Only that queue may reuse it without waiting. */
  Handle<cl_command_queue> Queue;
};

/** A device's buffers, within a budget. Idle buffers give way first, then kept ones, oldest first. */
class DevicePool : public std::enable_shared_from_this<DevicePool>
{
public:
  DevicePool(Handle<cl_context> context, std::uint64_t maximumAllocation, std::uint64_t budget);

  /** Sizes are rounded up to 16 classes per octave, so that similar sizes share buffers. */
  static std::uint64_t SizeClass(std::uint64_t bytes);

  /** With `host`, the buffer is that memory, has this access and is not pooled, unless another one overlaps it. */
  std::shared_ptr<Allocation> Allocate(std::size_t bytes,
                                       const Handle<cl_command_queue> & queue,
                                       void * host = nullptr,
                                       cl_mem_flags access = CL_MEM_READ_WRITE);

  /** The pool may empty `hold` at any time; nobody else may touch its content. */
  void Keep(const std::shared_ptr<OpenCLBuffer> & hold);

  void SetBudget(std::uint64_t bytes);
  std::uint64_t Budget() const;
  std::uint64_t Available() const;
  std::uint64_t Peak() const;
  void ResetPeak();
  void ReleaseIdle();

  /** Lets go of all idle and kept buffers, after the driver has refused memory. */
  void ReleaseAll();

private:
  friend struct Allocation;

  struct Idle
  {
    Handle<cl_mem> Memory;
    std::uint64_t Capacity;
    Handle<cl_command_queue> Queue;

    /** m_Requests when it came back. */
    std::uint64_t Since;
  };

  void Return(Allocation & allocation);
  bool TakeIdle(Allocation & allocation);
  bool FreeOneIdle();
  bool EvictOneKept();

  const Handle<cl_context> m_Context;
  const std::uint64_t m_MaximumAllocation;

  // Recursive, because evicting a buffer returns it.
  mutable std::recursive_mutex m_Mutex;
  std::uint64_t m_Budget;
  std::uint64_t m_LiveBytes = 0;
  std::uint64_t m_IdleBytes = 0;
  std::uint64_t m_MostLiveBytes = 0;
  std::uint64_t m_PeakBytes = 0;
  std::uint64_t m_Requests = 0;
  std::list<Idle> m_Idle;
  std::list<std::weak_ptr<OpenCLBuffer>> m_Kept;
};
} // namespace itk::ocl::detail

#endif
