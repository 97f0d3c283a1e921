#ifndef itkOpenCLFallback_h
#define itkOpenCLFallback_h

#include "itkObject.h"
#include "itkOpenCLError.h"

namespace itk::ocl::detail
{
/** Before an object runs its CPU parent: warns, unless it has already, or throws if ITKCL_FALLBACK forbids it. */
void AnnounceFallback(const Object & object, const OpenCLUnsupportedError & reason, bool & hasWarned);
} // namespace itk::ocl::detail

#endif
