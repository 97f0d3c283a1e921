#ifndef itkOpenCLInterruption_h
#define itkOpenCLInterruption_h

#include "OpenCLFiltersExport.h"

#include <functional>

namespace itk::ocl::detail
{
/** While it lives, this thread calls `check` between the parts of a long launch. The check throws to stop the work. */
class OpenCLFilters_EXPORT Interruption
{
public:
  explicit Interruption(std::function<void()> check);
  ~Interruption();
  Interruption(const Interruption &) = delete;
  Interruption & operator=(const Interruption &) = delete;

  /** Calls this thread's latest check, if it has one. */
  static void Check();

private:
  std::function<void()> m_Check;
  const Interruption * m_Outer;
};
} // namespace itk::ocl::detail

#endif
