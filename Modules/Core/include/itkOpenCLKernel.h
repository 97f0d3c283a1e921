#ifndef itkOpenCLKernel_h
#define itkOpenCLKernel_h

#include "itkOpenCLBuffer.h"
#include "itkOpenCLRange.h"
#include "itkOpenCLScalar.h"

#include <string>
#include <vector>

namespace itk
{
namespace ocl::detail
{
struct KernelState;
}

inline namespace ocl_v1
{
/** The argument of a kernel's `local` pointer. */
struct OpenCLLocalMemory
{
  std::size_t Bytes = 0;
};

/** \class OpenCLArgument
 * \brief One argument of a kernel: a buffer, local memory, or a value with the size of the kernel's parameter.
 * \ingroup OpenCLFilters */
class OpenCLFilters_EXPORT OpenCLArgument
{
public:
  OpenCLArgument(const OpenCLBuffer & buffer);
  OpenCLArgument(OpenCLLocalMemory memory);

  /** As an int: OpenCL has no bool parameters. */
  OpenCLArgument(bool flag);

  template <typename T, typename = std::enable_if_t<std::is_trivially_copyable_v<T>>>
  OpenCLArgument(const T & value)
    : m_Bytes(reinterpret_cast<const char *>(&value), sizeof(T)) // NOLINT(bugprone-sizeof-expression): may be a cl_mem
  {
    static_assert(!std::is_pointer_v<T> || std::is_same_v<T, cl_mem>, "A host pointer cannot be a kernel's argument.");
  }

  /** \cond */
  OpenCLArgument(const ocl::detail::Scalar & value);
  /** \endcond */

private:
  friend class OpenCLKernel;
  OpenCLBuffer m_Buffer;
  std::string m_Bytes;
  std::size_t m_LocalBytes = 0;
};

/** \class OpenCLKernel
 * \brief A compiled kernel. A launch reads like a call, and returns once it is queued.
 *
 * \code
 * auto scale = context->CreateKernel(source, "scale", itk::OpenCLDefines().SetType<float>("T"));
 * scale(count, buffer, 2.0F);
 * \endcode
 * Each thread needs its own kernel object; the compiled program behind them is shared.
 * \ingroup OpenCLFilters */
class OpenCLFilters_EXPORT OpenCLKernel
{
public:
  template <typename... TArguments>
  void operator()(const OpenCLRange & range, const TArguments &... arguments) const
  {
    this->Launch(range, { OpenCLArgument(arguments)... });
  }

  /** Checks the range against the kernel's properties and the device, then queues the kernel. */
  void Launch(const OpenCLRange & range, const std::vector<OpenCLArgument> & arguments) const;

  const std::string & GetName() const;
  cl_kernel GetKernelId() const;

private:
  friend struct ocl::detail::Access;
  OpenCLKernel() = default;
  std::shared_ptr<ocl::detail::KernelState> m_State;
};
} // namespace ocl_v1
} // namespace itk

#endif
