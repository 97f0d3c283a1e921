#ifndef itkOpenCLBuffer_h
#define itkOpenCLBuffer_h

#include "itkOpenCLApi.h"

#include <cstddef>
#include <memory>

namespace itk
{
namespace ocl::detail
{
struct Allocation;
struct Access;
} // namespace ocl::detail

inline namespace ocl_v1
{
/** \class OpenCLBuffer
 * \brief A shared handle on device memory. The memory returns to its context's pool with the last handle.
 * \sa OpenCLContext::CreateBuffer
 * \ingroup OpenCLFilters */
class OpenCLFilters_EXPORT OpenCLBuffer
{
public:
  OpenCLBuffer() = default;

  bool IsNull() const { return m_Allocation == nullptr; }

  /** In bytes. The cl_mem may be a little larger. */
  std::size_t GetSize() const;

  /** For other OpenCL libraries. Keep this handle until their commands have finished. */
  cl_mem GetMemoryId() const;

private:
  friend struct ocl::detail::Access;
  std::shared_ptr<ocl::detail::Allocation> m_Allocation;
};
} // namespace ocl_v1
} // namespace itk

#endif
