#ifndef itkOpenCLAffineMap_h
#define itkOpenCLAffineMap_h

#include "itkOpenCLDeviceImage.h"

#include <optional>

namespace itk::ocl::detail
{
using Coordinates = std::array<double, Axes>;

/** Takes x to Matrix (x - Before) + Offset. ITK's linear maps all have this form, so it rounds as they do. */
struct OpenCLFilters_EXPORT AffineMap
{
  /** With the very matrices that an ITK image of this geometry holds. */
  static AffineMap IndexToPoint(const ImageInfo & image);
  static AffineMap PointToIndex(const ImageInfo & image);

  Coordinates operator()(const Coordinates & x) const;

  /** The matrix alone, for a difference of points. */
  Coordinates Turn(const Coordinates & vector) const;

  /** This map and then `next`, as one whose Before is 0. */
  AffineMap Then(const AffineMap & next) const;

  /** No value if the matrix is singular. */
  std::optional<AffineMap> Inverse() const;

  bool IsDiagonal() const;
  /** Adds the MAP_LENGTH numbers that Transform.clh reads as a map. */
  void AppendTo(std::vector<double> & table) const;

  /** By row, then column. */
  std::array<Coordinates, Axes> Matrix{ { { 1, 0, 0, 0 }, { 0, 1, 0, 0 }, { 0, 0, 1, 0 }, { 0, 0, 0, 1 } } };
  Coordinates Before{};
  Coordinates Offset{};
};

/** A range of real coordinates on each axis, ends included. An end may be infinite. */
struct OpenCLFilters_EXPORT Bounds
{
  /** The pixels from `before` below the floor of the lower end to `after` above the floor of the upper end. Those
   * beyond `limits` are replaced by the nearest inside, so the box is empty only if `limits` is. */
  Box Pixels(const Box & limits, std::int64_t before, std::int64_t after) const;

  Coordinates Lower{};
  Coordinates Upper{};
};
} // namespace itk::ocl::detail

#endif
