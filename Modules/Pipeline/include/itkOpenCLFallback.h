#ifndef itkOpenCLFallback_h
#define itkOpenCLFallback_h

#include "itkOpenCLError.h"
#include "itkOpenCLFilter.h"

// When work runs on the CPU, and what the user is told.
namespace itk::ocl::detail
{
/** False under ITKCL_FALLBACK=error. */
OpenCLFilters_EXPORT bool MayFallBack();

/** Throws, with the reason, if an object of this class may not run on the CPU. */
OpenCLFilters_EXPORT void CheckFallback(const std::string & className, const OpenCLError & reason);

OpenCLFilters_EXPORT void WarnOfFallback(const std::string & className, const OpenCLError & reason);

/** Makes a filter keep the contract of ITK's class: its output always gets host pixels, in ITK's own memory, and what
 * is small or fails on the device runs on the CPU. `takeInput` is called just before the pixels are written: where
 * ITK's class would run in place, it gives the output the input's container and returns the input; otherwise null. */
OpenCLFilters_EXPORT void ActAsSubstitute(OpenCLFilter & filter, std::function<DataObject *()> takeInput);

/** The name of a filter's operation. */
OpenCLFilters_EXPORT std::string OperationOf(OpenCLFilter & filter);

/** Whether one of the factory's filters leaves an image of this size to the CPU. */
OpenCLFilters_EXPORT bool IsTooSmallToGain(std::int64_t pixels);
} // namespace itk::ocl::detail

#endif
