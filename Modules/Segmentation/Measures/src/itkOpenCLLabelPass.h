#ifndef itkOpenCLLabelPass_h
#define itkOpenCLLabelPass_h

#include "itkOpenCLReducer.h"

namespace itk::ocl::detail
{
/** As Reducer::Pass(), but the images have a halo of one pixel around the `core` that a tile is to count. */
void PassWithNeighbours(Evaluator & evaluator,
                        const Nodes & inputs,
                        const Reducer::Demand & demand,
                        const std::function<void()> & start,
                        const std::function<void(const Queue &, const Box & core, const DeviceImages &)> & visit);

/** The entries that a kernel's items list, in their order. The kernel runs twice. Its arguments are `items`, `places`,
 * `list` and then those given. With a null list it stores each item's count in `places`, and otherwise finds there
 * where the item's entries go. */
OpenCLBuffer ListOf(const Queue & queue,
                    const OpenCLKernel & kernel,
                    std::int64_t items,
                    std::size_t entryBytes,
                    std::vector<OpenCLArgument> arguments);

BufferSizes ListTemporaries(std::int64_t items, std::uint64_t mostBytes);

/** Uninitialised values in the pool's memory, which needs no page faults and is soon pinned. */
template <typename T>
struct HostArray
{
  HostArray() = default;
  HostArray(const Queue & queue, std::size_t size)
    : Data(std::static_pointer_cast<T>(queue.AllocateHost(size * sizeof(T))))
    , Size(size)
  {
  }

  HostArray(const Queue & queue, const OpenCLBuffer & buffer)
    : HostArray(queue, buffer.GetSize() / sizeof(T))
  {
    queue.Read(buffer, Data.get(), buffer.GetSize());
  }

  T * begin() const { return Data.get(); }
  T * end() const { return Data.get() + Size; }
  T & operator[](std::size_t i) const { return Data.get()[i]; }

  std::shared_ptr<T> Data;
  std::size_t Size = 0;
};
} // namespace itk::ocl::detail

#endif
