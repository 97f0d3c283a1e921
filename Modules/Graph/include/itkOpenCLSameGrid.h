#ifndef itkOpenCLSameGrid_h
#define itkOpenCLSameGrid_h

#include "itkOpenCLDeviceImage.h"

namespace itk::ocl::detail
{
/** Whether two grids differ by no more than a file format's rounding, once they are in one unit. An image without time
 * is compared with each time point of one that has it. */
OpenCLFilters_EXPORT bool HaveSameGrid(const ImageInfo & image, const ImageInfo & other);

/** Throws an error that begins with `name` and shows both grids, unless they are the same. */
OpenCLFilters_EXPORT void RequireSameGrid(const std::string & name,
                                          const ImageInfo & image,
                                          const std::string & otherName,
                                          const ImageInfo & other);

/** Throws an error that begins with `name`, if lengths on this grid cannot be taken axis by axis. */
OpenCLFilters_EXPORT void RequireRightAngles(const std::string & name, const ImageInfo & image);
} // namespace itk::ocl::detail

#endif
