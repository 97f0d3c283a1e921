#ifndef itkOpenCLLevelSetObserver_h
#define itkOpenCLLevelSetObserver_h

#include <functional>

namespace itk::ocl::detail
{
/** Told an iteration's root mean square change, just before the IterationObserver is told of that iteration. */
using LevelSetObserver = std::function<void(double change)>;

inline constexpr const char * LevelSetObserverName = "LevelSetObserver";
} // namespace itk::ocl::detail

#endif
