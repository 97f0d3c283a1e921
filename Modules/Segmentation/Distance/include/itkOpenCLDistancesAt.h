#ifndef itkOpenCLDistancesAt_h
#define itkOpenCLDistancesAt_h

#include "itkOpenCLNode.h"

namespace itk::ocl::detail
{
/** Where `from` is not 0, the distance to the nearest pixel of `to` that is not 0, and elsewhere 0. */
NodePointer DistancesAt(const NodePointer & from, const NodePointer & to, ScalarType type, bool usesSpacing);
} // namespace itk::ocl::detail

#endif
