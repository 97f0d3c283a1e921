#include "Plugin.h"

namespace itk::ocl::detail
{
Overrides & PluginOverrides()
{
  static Overrides overrides;
  return overrides;
}
} // namespace itk::ocl::detail

/** ITK calls this by name. It makes no OpenCL call. */
extern "C" ITK_ABI_EXPORT itk::ObjectFactoryBase * itkLoad() // NOLINT(readability-identifier-naming)
{
  static const itk::ObjectFactoryBase::Pointer factory =
    itk::ocl::detail::MakeFactory(itk::ocl::detail::PluginOverrides());
  return factory;
}
