#ifndef itkOpenCLEmbeddedSources_h
#define itkOpenCLEmbeddedSources_h

#include <string_view>

namespace itk::ocl::detail
{
/** The text of a file in any kernels/ folder, such as "Median.cl"; empty if there is none. CMake generates this. */
std::string_view EmbeddedSource(std::string_view name);
} // namespace itk::ocl::detail

#endif
