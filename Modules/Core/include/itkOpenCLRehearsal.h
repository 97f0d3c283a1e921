#ifndef itkOpenCLRehearsal_h
#define itkOpenCLRehearsal_h

#include "itkOpenCLContext.h"

#include <functional>

namespace itk::ocl::detail
{
/** Goes through some work before its pixels are there, so that the programs which it asks for start to compile, each on
 * a thread of its own. No kernel runs. The work ends where it would read from the device or
 * where it fails. Nothing else may use the context meanwhile. */
OpenCLFilters_EXPORT void Rehearse(const OpenCLContext & context, const std::function<void()> & work);
} // namespace itk::ocl::detail

#endif
