#ifndef itkOpenCLHostLoan_h
#define itkOpenCLHostLoan_h

#include "itkOpenCLDriver.h"

namespace itk::ocl::detail
{
/** The right to make a buffer of some host memory. OpenCL leaves the result undefined if two such buffers overlap, as
 * the halos of tiles would, or two threads' views of one image. So in the whole process, each byte is lent once. */
class HostLoan
{
public:
  /** Null if a part of the memory is lent already. The loan ends only when `queue` has finished with it. */
  static std::unique_ptr<HostLoan> Take(const void * host, std::size_t bytes, const Handle<cl_command_queue> & queue);

  ~HostLoan();
  HostLoan(const HostLoan &) = delete;
  HostLoan & operator=(const HostLoan &) = delete;

private:
  HostLoan() = default;

  std::uintptr_t m_End = 0;
  Handle<cl_command_queue> m_Queue;
};
} // namespace itk::ocl::detail

#endif
