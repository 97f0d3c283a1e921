#ifndef itkOpenCLSplinePrefilter_h
#define itkOpenCLSplinePrefilter_h

#include "itkOpenCLCatalogue.h"

namespace itk::ocl::detail
{
/** An image's B-spline coefficients, deferred. Like ITK it holds them in `type` between the axes. It needs whole lines,
 * so past the budget it runs in slabs along each axis in turn. `mayUseFloat` allows float arithmetic for float
 * coefficients, where that keeps within the bound for real arithmetic. */
NodePointer SplineCoefficients(
  NodePointer image, unsigned int order, ScalarType type, bool mayUseFloat, const Capabilities & caps);

Parameter SplineOrderParameter();
} // namespace itk::ocl::detail

#endif
