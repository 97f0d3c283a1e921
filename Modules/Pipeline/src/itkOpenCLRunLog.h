#ifndef itkOpenCLRunLog_h
#define itkOpenCLRunLog_h

#include "itkProcessObject.h"

#include <chrono>

namespace itk::ocl::detail
{
/** Under ITKCL_VERBOSE, writes a line to standard error for each run of a filter. It goes by the filter's events,
 * which a CPU parent sends too. */
class RunLog
{
public:
  /** Call before each run. */
  void Watch(ProcessObject & filter, const std::function<std::string()> & where);

  /** Says that this run has only handed its work to the next filter. */
  void MarkDeferred() { m_IsDeferred = true; }

private:
  std::chrono::steady_clock::time_point m_Start;
  std::string m_Where;
  bool m_IsWatching = false;
  bool m_IsOn = false;
  bool m_IsDeferred = false;
};
} // namespace itk::ocl::detail

#endif
