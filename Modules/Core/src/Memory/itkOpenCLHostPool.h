#ifndef itkOpenCLHostPool_h
#define itkOpenCLHostPool_h

#include "itkOpenCLDriver.h"

#include <list>
#include <map>
#include <mutex>

namespace itk::ocl::detail
{
/** Host memory that the driver has locked, so that the device copies to and from it directly. */
std::shared_ptr<void> AllocatePinned(const Handle<cl_context> & context,
                                     const Handle<cl_command_queue> & queue,
                                     std::size_t bytes);

/** Host memory for outputs. A new block comes in huge pages, which are cheap to get. Pinning is costly, so a block
 * is pinned only when its size is asked for again. */
class HostPool : public std::enable_shared_from_this<HostPool>
{
public:
  HostPool(Handle<cl_context> context, Handle<cl_command_queue> queue, bool mayPin);

  std::shared_ptr<void> Allocate(std::size_t bytes);
  bool IsPinned(const void * address, std::size_t bytes) const;
  void ReleaseIdle();

private:
  struct Area
  {
    std::shared_ptr<void> Memory;
    std::size_t Capacity = 0;
  };

  Area Obtain(std::size_t capacity);
  void Return(const Area & area);
  void Trim(std::size_t idleLimit);

  const Handle<cl_context> m_Context;
  const Handle<cl_command_queue> m_Queue;
  const bool m_MayPin;

  mutable std::mutex m_Mutex;
  std::list<Area> m_Idle;
  std::size_t m_IdleBytes = 0;
  std::map<std::uintptr_t, std::size_t> m_Pinned;
  std::size_t m_PinnedBytes = 0;
};
} // namespace itk::ocl::detail

#endif
