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

/** Moves pageable memory at several times the speed of a plain copy. Each thread has a queue and two pinned chunks,
 * and fills or empties one while the device works on the other. */
class Staging
{
public:
  Staging(Handle<cl_context> context, cl_device_id device);

  /** Waits for the copy. No queued work may still use the buffer. */
  void Transfer(Direction direction, cl_mem buffer, char * host, const Block & block);

private:
  struct Channel
  {
    Handle<cl_command_queue> Queue;
    std::shared_ptr<void> Memory;
  };

  Channel Take();
  void Give(Channel channel);

  const Handle<cl_context> m_Context;
  cl_device_id m_Device;
  std::mutex m_Mutex;
  std::vector<Channel> m_Idle;
};
} // namespace itk::ocl::detail

#endif
