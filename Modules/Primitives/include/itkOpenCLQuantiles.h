#ifndef itkOpenCLQuantiles_h
#define itkOpenCLQuantiles_h

#include "itkOpenCLReducer.h"

namespace itk::ocl::detail
{
/** The exact values below which these shares of the pixels lie, interpolated linearly between two pixels as NumPy does.
 * NaN is left out. The result is empty if no pixel counts. */
OpenCLFilters_EXPORT std::vector<double> QuantilesOf(Reducer & pixels, const std::vector<double> & shares);
} // namespace itk::ocl::detail

#endif
