#ifndef itkOpenCLStaging_h
#define itkOpenCLStaging_h

#include "itkOpenCLDriver.h"
#include "itkOpenCLQueue.h"

namespace itk::ocl::detail
{
enum class Direction
{
  ToDevice,
  ToHost
};

/** Copies the bytes [first, first + bytes) of a block's dense form between `dense` and the block in `host`. */
void CopyRows(
  Direction direction, char * dense, char * host, const Block & block, std::size_t first, std::size_t bytes);

/** Moves pageable memory at several times the speed of a plain copy, through a ring of pinned memory. Threads fill or
 * empty it packet by packet while the device works on other packets. */
class Staging
{
public:
  explicit Staging(Handle<cl_context> context);

  /** The copy takes its place in the queue. Returns once it has done with the host's memory, so an upload may still
   * be under way. */
  void Transfer(Direction direction,
                const Handle<cl_command_queue> & queue,
                cl_mem buffer,
                char * host,
                const Block & block,
                const Queue::Arrivals & arrived);

  /** Frees the rings that no transfer has. */
  void ReleaseIdle();

private:
  struct Ring
  {
    ~Ring();

    std::shared_ptr<void> Memory;
    std::size_t Bytes = 0;

    /** The last upload from it. */
    Handle<cl_event> InUseUntil;
  };

  std::unique_ptr<Ring> Take(const Handle<cl_command_queue> & queue, std::size_t bytes);

  const Handle<cl_context> m_Context;
  std::mutex m_Mutex;
  std::vector<std::unique_ptr<Ring>> m_Idle;
};
} // namespace itk::ocl::detail

#endif
