#ifndef itkOpenCLGridGeometry_h
#define itkOpenCLGridGeometry_h

#include "itkOpenCLOperation.h"

namespace itk::ocl::detail
{
using Coordinates = std::array<double, Axes>;

/** These round exactly as ITK's images do, which decides the ties when Shrink picks its pixels. */
Coordinates PointOfIndex(const ImageInfo & image, const Extent & index);
Coordinates PointOfContinuousIndex(const ImageInfo & image, const Coordinates & index);
Extent IndexOfPoint(const ImageInfo & image, const Coordinates & point);

/** Rounds down also below zero. The divisor is positive. */
constexpr std::int64_t DivideDown(std::int64_t value, std::int64_t divisor)
{
  return value / divisor - (value % divisor < 0 ? 1 : 0);
}

/** The first input's geometry and components, with the output's type. */
OpenCLFilters_EXPORT ImageInfo LikeInput(const Call & call);

/** Throws for an output whose bytes could not be counted, let alone stored. */
void CheckOutputSize(const Call & call, const ImageInfo & output);
} // namespace itk::ocl::detail

#endif
