#ifndef itkOpenCLSmallMatrix_h
#define itkOpenCLSmallMatrix_h

#include "itkOpenCLBox.h"

// The algebra of directions and linear maps. ITK 5 and 6 have no functions for it in common.
namespace itk::ocl::detail
{
/** By row, then column. One of fewer dimensions is filled up with the identity. */
using SmallMatrix = std::array<std::array<double, Axes>, Axes>;

OpenCLFilters_EXPORT double Determinant(const SmallMatrix & matrix);

/** That of a singular matrix is not finite. */
OpenCLFilters_EXPORT SmallMatrix InverseOf(const SmallMatrix & matrix);

/** The nearest matrix that only turns and mirrors. */
OpenCLFilters_EXPORT SmallMatrix NearestOrthogonal(const SmallMatrix & matrix, unsigned int dimension);

/** The largest singular value over the smallest. */
OpenCLFilters_EXPORT double ConditionNumber(const SmallMatrix & matrix, unsigned int dimension);
} // namespace itk::ocl::detail

#endif
