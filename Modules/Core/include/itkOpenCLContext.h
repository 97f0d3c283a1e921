#ifndef itkOpenCLContext_h
#define itkOpenCLContext_h

#include "itkLightObject.h"
#include "itkOpenCLDefines.h"
#include "itkOpenCLDevice.h"
#include "itkOpenCLError.h"
#include "itkOpenCLEvent.h"
#include "itkOpenCLKernel.h"
#include "itkOpenCLKernelProperties.h"

namespace itk
{
namespace ocl::detail
{
struct ContextState;
}

inline namespace ocl_v1
{
/** What a context has done since it was made, or since ResetStatistics(). */
struct OpenCLStatistics
{
  /** Whole images or tiles. */
  std::uint64_t Uploads = 0;
  std::uint64_t Downloads = 0;
  std::uint64_t UploadedBytes = 0;
  std::uint64_t DownloadedBytes = 0;
  std::uint64_t Launches = 0;

  /** Compiles from source. A program from the cache is not one. */
  std::uint64_t Builds = 0;

  /** The most memory held on any one device, temporaries and idle pooled buffers included. */
  std::uint64_t PeakDeviceBytes = 0;
};

/** \class OpenCLContext
 * \brief One or several devices, with their queues, programs and memory. Threads may share it.
 *
 * \code
 * auto context = itk::OpenCLContext::New(itk::OpenCLDevice::GetFirstGPU());
 * context->SetMemoryBudget(512 << 20);
 * median->SetContext(context);                 // for one filter
 * itk::OpenCLContext::SetDefault(context);     // or for all
 * \endcode
 * Buffers, kernels and the OpenCL handles are those of the first device.
 * \ingroup OpenCLFilters */
class OpenCLFilters_EXPORT OpenCLContext : public LightObject
{
public:
  ITK_DISALLOW_COPY_AND_MOVE(OpenCLContext);

  using Self = OpenCLContext;
  using Superclass = LightObject;
  using Pointer = SmartPointer<Self>;
  using ConstPointer = SmartPointer<const Self>;

  const char * GetNameOfClass() const override { return "OpenCLContext"; }

  /** On the devices that ITKCL_DEVICE names, or else on the best one. */
  static Pointer New();
  static Pointer New(const OpenCLDevice & device);

  /** Filters deal their tiles to these devices, which may belong to different platforms. */
  static Pointer New(const std::vector<OpenCLDevice> & devices);

  /** Retains and works in the caller's context and in-order queue. */
  static Pointer New(cl_context context, cl_command_queue queue);

  /** The context of filters that have none of their own, made at first use. */
  static Pointer GetDefault();

  /** Null makes the next GetDefault() choose afresh. */
  static void SetDefault(OpenCLContext * context);

  const OpenCLDevice & GetDevice() const;
  std::vector<OpenCLDevice> GetDevices() const;
  cl_context GetContextId() const;
  cl_command_queue GetQueueId() const;

  /** The most bytes to hold on each device; larger work runs in tiles. The default, which 0 restores, is
   * ITKCL_MEMORY, or else three quarters of a device's memory and half if it shares the host's. */
  void SetMemoryBudget(std::uint64_t bytes);
  std::uint64_t GetMemoryBudget() const;

  /** Gives the pools' idle device and host memory back to the system. */
  void ReleaseIdleMemory();

  OpenCLStatistics GetStatistics() const;
  void ResetStatistics();

  /** While on, every launch is recorded until TakeEvents() collects it. */
  void SetProfiling(bool on);
  bool GetProfiling() const;
  std::vector<OpenCLEvent> TakeEvents();

  OpenCLBuffer CreateBuffer(std::size_t bytes);

  /** These wait for the copy, and for the launches before it. */
  void Write(const OpenCLBuffer & buffer, const void * data, std::size_t bytes);
  void Read(const OpenCLBuffer & buffer, void * data, std::size_t bytes);

  /** Compiles the source, or finds it in the caches. The properties apply to every kernel in the source. */
  OpenCLKernel CreateKernel(const std::string & source,
                            const std::string & name,
                            const OpenCLDefines & defines = {},
                            const OpenCLKernelProperties & properties = {});

  /** Waits for all queued work. */
  void Finish();

protected:
  explicit OpenCLContext(std::unique_ptr<ocl::detail::ContextState> state);
  ~OpenCLContext() override;
  void PrintSelf(std::ostream & stream, Indent indent) const override;

private:
  friend struct ocl::detail::Access;
  std::unique_ptr<ocl::detail::ContextState> m_State;
};
} // namespace ocl_v1
} // namespace itk

#endif
