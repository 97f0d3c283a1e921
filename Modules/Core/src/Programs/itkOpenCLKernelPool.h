#ifndef itkOpenCLKernelPool_h
#define itkOpenCLKernelPool_h

#include "itkOpenCLDriver.h"

#include <functional>
#include <list>
#include <map>
#include <mutex>

namespace itk::ocl::detail
{
/** The driver's kernel, and what it has said of it. */
struct KernelObject
{
  Handle<cl_kernel> Id;
  cl_uint ArgumentCount = 0;

  /** The most items in a group. */
  std::size_t GroupLimit = 0;
};

/** A device's idle kernel objects. One holds its arguments, so threads cannot share it, but making it costs more than
 * launching it. */
class KernelPool
{
public:
  /** The object returns with the last handle, which must not outlive the pool. `key` must determine what `make` gives.
   */
  std::shared_ptr<const KernelObject> Borrow(std::string key, const std::function<KernelObject()> & make);

private:
  std::mutex m_Mutex;
  std::map<std::string, std::list<KernelObject>> m_Idle;
};
} // namespace itk::ocl::detail

#endif
