#ifndef Plugin_h
#define Plugin_h

#include "itkOpenCLOverrides.h"

namespace itk::ocl::detail
{
/** Each image type's translation unit adds its own while the plug-in is loaded. */
Overrides & PluginOverrides();
} // namespace itk::ocl::detail

#endif
