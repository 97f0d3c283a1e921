#ifndef itkOpenCLClassName_h
#define itkOpenCLClassName_h

#include "OpenCLFiltersExport.h"

#include <string>
#include <typeinfo>
#include <vector>

namespace itk::ocl::detail
{
/** A class as the compiler names it. Unlike GetNameOfClass(), this tells a subclass from its parent in every case. */
struct OpenCLFilters_EXPORT ClassName
{
  /** From a text such as "itk::Image<float, 3u>". */
  explicit ClassName(const std::string & text);
  explicit ClassName(const std::type_info & type);

  /** Such as "itk::Image". */
  std::string Template;

  /** Such as "float" and "3u". */
  std::vector<std::string> Arguments;
};
} // namespace itk::ocl::detail

#endif
