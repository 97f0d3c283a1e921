#ifndef itkOpenCLSameGrid_h
#define itkOpenCLSameGrid_h

#include "itkOpenCLDeviceImage.h"

namespace itk::ocl::detail
{
/** Throws an error that shows both grids, unless they are one by ITK's tolerances. It begins with `name`. */
OpenCLFilters_EXPORT void RequireSameGrid(const std::string & name,
                                          const ImageInfo & image,
                                          const std::string & otherName,
                                          const ImageInfo & other);
} // namespace itk::ocl::detail

#endif
