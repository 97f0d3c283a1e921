#ifndef itkOpenCLKernelProperties_h
#define itkOpenCLKernelProperties_h

#include "itkOpenCLRange.h"

#include <optional>
#include <set>
#include <string>
#include <tuple>

namespace itk
{
inline namespace ocl_v1
{
/** What a kernel may need of a device. */
enum class OpenCLAspect
{
  Fp64,
  Fp16,
  Atomics64,
  Images,
  UnifiedMemory,
  GPU,
  CPU,
  Accelerator
};

/** Forward-progress guarantees, weakest first. */
enum class OpenCLProgress
{
  /** Threads may run one after another, in any order, even once they have started. */
  WeaklyParallel,
  /** A thread that has started goes on, whatever the others do. */
  Parallel,
  /** Every thread starts and goes on, whatever the others do. */
  Concurrent
};

/** The levels of a launch, narrowest first. */
enum class OpenCLScope
{
  WorkItem,
  SubGroup,
  WorkGroup,
  Launch
};

/** \class OpenCLKernelProperties
 * \brief What a kernel needs of its device and its launch. What a device cannot promise is refused by name.
 *
 * \code
 * const auto properties = itk::OpenCLWorkGroupSize<16, 8>() | itk::OpenCLRequires<itk::OpenCLAspect::Fp64>();
 * \endcode
 * \ingroup OpenCLFilters */
struct OpenCLKernelProperties
{
  OpenCLSize WorkGroupSize;
  OpenCLSize WorkGroupSizeHint;

  /** 0 for any. */
  unsigned int SubGroupSize = 0;

  /** The dimension of the launch: 0 for a single task, and no value for any. */
  std::optional<unsigned int> Dimension;

  std::set<OpenCLAspect> Aspects;

  /** Whose progress, the guarantee, and among which threads. */
  std::set<std::tuple<OpenCLScope, OpenCLProgress, OpenCLScope>> Progress;
};

/** Both sets of properties. Throws if they contradict each other. */
OpenCLFilters_EXPORT OpenCLKernelProperties operator|(OpenCLKernelProperties a, const OpenCLKernelProperties & b);
OpenCLFilters_EXPORT bool operator==(const OpenCLKernelProperties & a, const OpenCLKernelProperties & b);
} // namespace ocl_v1

namespace ocl::detail
{
template <std::size_t... VSizes>
constexpr OpenCLSize CheckedGroupSize()
{
  static_assert(sizeof...(VSizes) >= 1 && sizeof...(VSizes) <= 3, "A work-group size has one, two or three values.");
  static_assert(((VSizes != 0) && ...), "A work-group size cannot be zero.");
  if constexpr (sizeof...(VSizes) <= 3)
  {
    return OpenCLSize(VSizes...);
  }
  else
  {
    return {};
  }
}

template <OpenCLScope VThreads, OpenCLProgress VGuarantee, OpenCLScope VScope>
OpenCLKernelProperties ProgressProperty()
{
  static_assert(VScope > VThreads, "The scope of a progress guarantee must be wider than its threads.");
  OpenCLKernelProperties properties;
  properties.Progress.emplace(VThreads, VGuarantee, VScope);
  return properties;
}
} // namespace ocl::detail

inline namespace ocl_v1
{
/** The kernel runs in work-groups of exactly this size. A launch is rounded up to whole groups. */
template <std::size_t... VSizes>
OpenCLKernelProperties OpenCLWorkGroupSize()
{
  OpenCLKernelProperties properties;
  properties.WorkGroupSize = ocl::detail::CheckedGroupSize<VSizes...>();
  return properties;
}

/** The kernel runs best in work-groups of this size. It is used where it divides the launch. */
template <std::size_t... VSizes>
OpenCLKernelProperties OpenCLWorkGroupSizeHint()
{
  OpenCLKernelProperties properties;
  properties.WorkGroupSizeHint = ocl::detail::CheckedGroupSize<VSizes...>();
  return properties;
}

/** The kernel needs sub-groups (warps, wavefronts) of exactly this size. */
template <unsigned int VSize>
OpenCLKernelProperties OpenCLSubGroupSize()
{
  static_assert(VSize != 0, "A sub-group size cannot be zero.");
  OpenCLKernelProperties properties;
  properties.SubGroupSize = VSize;
  return properties;
}

/** The kernel needs these aspects. The extensions behind them are enabled in its source. */
template <OpenCLAspect... VAspects>
OpenCLKernelProperties OpenCLRequires()
{
  OpenCLKernelProperties properties;
  properties.Aspects = { VAspects... };
  return properties;
}

/** The kernel is launched over a range of this dimension. */
template <unsigned int VDimension>
OpenCLKernelProperties OpenCLNDRangeKernel()
{
  static_assert(VDimension >= 1 && VDimension <= 3, "An ND-range has one, two or three dimensions.");
  OpenCLKernelProperties properties;
  properties.Dimension = VDimension;
  return properties;
}

/** The kernel is launched as one work-item. */
inline OpenCLKernelProperties OpenCLSingleTaskKernel()
{
  OpenCLKernelProperties properties;
  properties.Dimension = 0;
  return properties;
}

/** The kernel's work-groups need this guarantee among themselves. */
template <OpenCLProgress VGuarantee, OpenCLScope VScope = OpenCLScope::Launch>
OpenCLKernelProperties OpenCLWorkGroupProgress()
{
  return ocl::detail::ProgressProperty<OpenCLScope::WorkGroup, VGuarantee, VScope>();
}

/** The kernel's sub-groups need this guarantee among those in one scope. */
template <OpenCLProgress VGuarantee, OpenCLScope VScope = OpenCLScope::WorkGroup>
OpenCLKernelProperties OpenCLSubGroupProgress()
{
  return ocl::detail::ProgressProperty<OpenCLScope::SubGroup, VGuarantee, VScope>();
}

/** The kernel's work-items need this guarantee among those in one scope. */
template <OpenCLProgress VGuarantee, OpenCLScope VScope = OpenCLScope::WorkGroup>
OpenCLKernelProperties OpenCLWorkItemProgress()
{
  return ocl::detail::ProgressProperty<OpenCLScope::WorkItem, VGuarantee, VScope>();
}
} // namespace ocl_v1
} // namespace itk

#endif
