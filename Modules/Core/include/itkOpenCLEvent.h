#ifndef itkOpenCLEvent_h
#define itkOpenCLEvent_h

#include "itkOpenCLApi.h"

#include <cstdint>
#include <memory>
#include <string>

namespace itk
{
namespace ocl::detail
{
struct Access;
}

inline namespace ocl_v1
{
/** \class OpenCLEvent
 * \brief A kernel launch, as recorded by a context that is profiling.
 * \sa OpenCLContext::SetProfiling
 * \ingroup OpenCLFilters */
class OpenCLFilters_EXPORT OpenCLEvent
{
public:
  cl_event GetEventId() const { return m_Id.get(); }
  const std::string & GetKernelName() const { return m_KernelName; }

  /** The object name of the filter that launched it, or else a name such as "Median"; empty for a user's own launch.
   * Fused filters share the last one's. */
  const std::string & GetLabel() const { return m_Label; }

  void Wait() const;

  /** Nanoseconds on the device's clock. These wait for the kernel. */
  std::uint64_t GetStartTime() const;
  std::uint64_t GetEndTime() const;
  double GetMilliseconds() const;

private:
  friend struct ocl::detail::Access;
  std::shared_ptr<std::remove_pointer_t<cl_event>> m_Id;
  std::string m_KernelName;
  std::string m_Label;
};
} // namespace ocl_v1
} // namespace itk

#endif
