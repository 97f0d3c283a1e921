#ifndef itkOpenCLIterationObserver_h
#define itkOpenCLIterationObserver_h

#include <cstdint>
#include <functional>

namespace itk::ocl::detail
{
/** Told the iterations that are done, from 0 on. An ITK filter hands one to its operation among the parameters; it is
 * called only inside Apply(). */
using IterationObserver = std::function<void(std::int64_t elapsed)>;

inline constexpr const char * IterationObserverName = "IterationObserver";
} // namespace itk::ocl::detail

#endif
