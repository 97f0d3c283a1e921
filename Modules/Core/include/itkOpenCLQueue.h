#ifndef itkOpenCLQueue_h
#define itkOpenCLQueue_h

#include "itkOpenCLCapabilities.h"

#include <array>
#include <functional>
#include <mutex>

namespace itk::ocl::detail
{
class Engine;

/** A four-dimensional block of bytes inside a larger array. Count[0] is a row's bytes, and Pitch[0] is 1. */
struct OpenCLFilters_EXPORT Block
{
  std::size_t Offset = 0;
  std::array<std::size_t, 4> Count{ 0, 1, 1, 1 };
  std::array<std::size_t, 4> Pitch{ 1, 0, 0, 0 };

  std::size_t Bytes() const { return Count[0] * Count[1] * Count[2] * Count[3]; }

  /** The same bytes, with the rows that adjoin merged. */
  Block Merged() const;
  bool IsContiguous() const { return this->Merged().Count[0] == this->Bytes(); }
};

/** A buffer that the pool may take back when it needs room, unless someone holds it from Lock(). */
class OpenCLFilters_EXPORT KeptBuffer
{
public:
  KeptBuffer() = default;
  explicit KeptBuffer(const OpenCLBuffer & buffer);

  /** Null once the buffer has gone. */
  OpenCLBuffer Lock() const;

  /** From now on the buffer lives only as long as its other holders. */
  void Release() { m_Hold.reset(); }

private:
  std::weak_ptr<Allocation> m_Allocation;
  std::shared_ptr<OpenCLBuffer> m_Hold;
};

/** A kernel from an embedded .cl file. Common.clh and the capabilities' macros precede the file. */
struct KernelSource
{
  /** The file's name without ".cl". */
  std::string File;
  OpenCLDefines Defines;

  /** Work-items per group; 0 for the device's usual size. It is GROUP_SIZE in the kernel. */
  std::size_t GroupSize = 0;

  /** The most items in one launch, to keep slow kernels clear of display watchdogs and let them be interrupted; 0 for
   * no such limit. It is meant for a GPU, and a CPU takes fewer. */
  std::size_t ItemsPerLaunch = 0;

  /** Generated code, which the file takes in with #include "Generated.clh". */
  std::string Generated;

  KernelSource(std::string file, OpenCLDefines defines = {})
    : File(std::move(file))
    , Defines(std::move(defines))
  {
  }
};

/** A driver allows one of the library's kernels fewer items in a group than it was shaped for. */
class OpenCLFilters_EXPORT GroupTooLarge : public OpenCLError
{
public:
  using OpenCLError::OpenCLError;
};

/** Runs work that can start anew. Only the driver knows a kernel's own limit on its groups, once it has compiled it. A
 * kernel that is past it lowers Capabilities::MaximumGroupSize and throws, and the work then takes its smaller shapes.
 */
template <typename TWork>
auto WithFittingGroups(const TWork & work)
{
  constexpr int mostHalvings = 12;
  for (int attempt = 0;; ++attempt)
  {
    try
    {
      return work();
    }
    catch (const GroupTooLarge &)
    {
      if (attempt == mostHalvings)
      {
        throw;
      }
    }
  }
}

/** Uninitialised host memory that starts a page, as an integrated GPU needs to work in it without a copy. */
OpenCLFilters_EXPORT std::shared_ptr<void> AllocatePageable(std::size_t bytes);

/** Whether all devices of the context have double precision: tiles must not differ in their arithmetic. */
OpenCLFilters_EXPORT bool HasDouble(const OpenCLContext & context);

/** Whether it is fast on all of them too. */
OpenCLFilters_EXPORT bool HasFastDouble(const OpenCLContext & context);

/** Throws OpenCLUnsupportedError if a device of the context cannot hold pixels of this type. */
OpenCLFilters_EXPORT void RequireType(const OpenCLContext & context, ScalarType type, const std::string & subject);

/** An in-order queue on one device of a context: all that an operation needs to do its work. A value type. */
class OpenCLFilters_EXPORT Queue
{
public:
  /** Lane 0 of device 0 is the context's main queue. Further lanes let tiles overlap. */
  explicit Queue(const OpenCLContext & context, std::size_t device = 0, std::size_t lane = 0);

  const OpenCLDevice & Device() const;
  const detail::Capabilities & Capabilities() const;

  /** Names the launches that follow in the context's profile. */
  void SetLabel(std::string label) { m_Label = std::move(label); }

  /** The library's kernels are one-dimensional and rounded up to whole groups, so each checks its ITEM. */
  OpenCLKernel Kernel(const KernelSource & source, const std::string & name) const;

  /** A kernel from a user's text. Errors cite its line numbers. The embedded file `prelude`, if any, precedes it. */
  OpenCLKernel UserKernel(const std::string & source,
                          const std::string & name,
                          const OpenCLDefines & defines,
                          const OpenCLKernelProperties & properties,
                          const std::string & prelude = {}) const;

  /** Pooled and uninitialised. Throws OpenCLOutOfMemoryError past the budget. */
  OpenCLBuffer Allocate(std::size_t bytes) const;

  /** What Allocate() charges to the budget. */
  static std::uint64_t Charge(std::uint64_t bytes);

  /** The budget, less what is held and cannot be taken back. */
  std::uint64_t AvailableBytes() const;

  /** Frees all idle and kept buffers, after the driver has refused memory that the budget allowed. */
  void ReleaseSpareMemory() const;

  /** Small copies, which the statistics leave out. They wait. */
  void Write(const OpenCLBuffer & buffer, const void * data, std::size_t bytes) const;
  void Read(const OpenCLBuffer & buffer, void * data, std::size_t bytes, std::size_t offset = 0) const;

  /** A new buffer with a table of coefficients or offsets. It does not wait for earlier launches. */
  OpenCLBuffer Table(const void * data, std::size_t bytes) const;

  template <typename T>
  OpenCLBuffer Table(const std::vector<T> & values) const
  {
    return this->Table(values.data(), values.size() * sizeof(T));
  }

  /** A table of values that are cast to a type. */
  OpenCLBuffer Table(const std::vector<Scalar> & values, ScalarType type) const;

  /** A table of doubles, or of floats. */
  OpenCLBuffer RealTable(const std::vector<double> & values, ScalarType type) const
  {
    return type == ScalarType::Double ? this->Table(values)
                                      : this->Table(std::vector<float>(values.begin(), values.end()));
  }

  template <typename T>
  std::vector<T> Read(const OpenCLBuffer & buffer, std::size_t count, std::size_t first = 0) const
  {
    std::vector<T> values(count);
    this->Read(buffer, values.data(), count * sizeof(T), first * sizeof(T));
    return values;
  }

  /** Fills a whole buffer with a value. */
  void Fill(const OpenCLBuffer & buffer, const Scalar & value) const;

  /** Copies a block of `source` to the start of `target`, densely. */
  void Copy(const OpenCLBuffer & source, const Block & block, const OpenCLBuffer & target) const;

  /** A dense buffer with a block of host memory, which must stay unchanged until the queue has finished. */
  OpenCLBuffer Upload(const void * host, const Block & block) const;

  /** Told now and then how many bytes of an upload the work that is queued next would see. */
  using Arrivals = std::function<void(std::size_t bytes)>;

  /** As Upload(), into a buffer of the caller's. The last arrival is the whole block. */
  void UploadTo(const OpenCLBuffer & buffer, const void * host, const Block & block, const Arrivals & arrived) const;

  /** A buffer for pixels that Download() will put in this block. Where it can, it is that very memory. */
  OpenCLBuffer AllocateFor(void * host, const Block & block) const;

  /** Whether the buffer stands for a caller's host memory, and so must not be kept. */
  static bool IsBorrowed(const OpenCLBuffer & buffer);

  /** Copies a dense buffer into a block of host memory, and waits. */
  void Download(const OpenCLBuffer & buffer, void * host, const Block & block) const;

  /** Queues a copy of a buffer to `offset` bytes into an image on the host, to follow the work that `maker` has been
   * given. Keep both until this queue has finished. The parts of an image count as one download. */
  void DownloadPart(const Queue & maker, const OpenCLBuffer & buffer, void * host, std::size_t offset) const;

  /** Whether the device copies to and from this memory without the host's help. */
  bool IsPinned(const void * host, std::size_t bytes) const;

  /** Uninitialised, pooled host memory that downloads are fast into. */
  std::shared_ptr<void> AllocateHost(std::size_t bytes) const;

  void Finish() const;

  /** Waits without throwing, before memory that queued work uses goes away. */
  void Drain() const noexcept;

  /** Held by work that needs most of the budget, so that threads do not starve each other. */
  std::recursive_mutex & BudgetMutex() const;

private:
  friend class itk::OpenCLKernel;

  OpenCLKernel Kernel(const KernelSource & source, const std::string & name, std::size_t groupSize) const;

  std::shared_ptr<Engine> m_Engine;
  std::shared_ptr<std::remove_pointer_t<cl_command_queue>> m_Id;
  std::string m_Label;
};
} // namespace itk::ocl::detail

#endif
