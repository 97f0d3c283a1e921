#ifndef itkOpenCLBox_h
#define itkOpenCLBox_h

#include "itkImageRegion.h"
#include "itkOpenCLApi.h"

#include <algorithm>
#include <array>
#include <cstdint>

namespace itk::ocl::detail
{
/** Every image has four axes here. Those beyond its dimension have index 0 and size 1. */
inline constexpr unsigned int Axes = 4;

using Extent = std::array<std::int64_t, Axes>;

inline cl_int4 ToInt4(const Extent & extent)
{
  cl_int4 value;
  std::transform(extent.begin(), extent.end(), value.s, [](std::int64_t v) { return static_cast<cl_int>(v); });
  return value;
}

/** The product of the axes from `first` up to, but without, `end`. */
constexpr std::int64_t Product(const Extent & size, unsigned int first, unsigned int end)
{
  std::int64_t product = 1;
  for (unsigned int axis = first; axis < end; ++axis)
  {
    product *= size[axis];
  }
  return product;
}

constexpr std::int64_t DivideUp(std::int64_t value, std::int64_t divisor)
{
  return (value + divisor - 1) / divisor;
}

/** A region of an image, in ITK's indices. */
struct OpenCLFilters_EXPORT Box
{
  Extent Index{ 0, 0, 0, 0 };
  Extent Size{ 0, 1, 1, 1 };

  std::int64_t End(unsigned int axis) const { return Index[axis] + Size[axis]; }
  std::int64_t Pixels() const { return Size[0] * Size[1] * Size[2] * Size[3]; }
  bool IsEmpty() const { return this->Pixels() == 0; }

  /** The window of this radius around the origin. */
  static Box Around(const Extent & radius) { return Box{ {}, { 1, 1, 1, 1 } }.Padded(radius); }

  /** Any box contains an empty one. */
  bool Contains(const Box & other) const;
  Box Padded(const Extent & radius) const;
  Box Intersection(const Box & other) const;

  /** The least box that holds both. */
  Box Hull(const Box & other) const;

  /** This box, with another's index and size along one axis. */
  Box WithAxisOf(const Box & other, unsigned int axis) const;

  /** Where this box starts, counted from the start of another. */
  Extent OffsetIn(const Box & other) const;

  bool operator==(const Box & other) const { return Index == other.Index && Size == other.Size; }
  bool operator!=(const Box & other) const { return !(*this == other); }

  template <unsigned int VDimension>
  static Box Of(const ImageRegion<VDimension> & region)
  {
    Box box;
    for (unsigned int axis = 0; axis < std::min(VDimension, Axes); ++axis)
    {
      box.Index[axis] = region.GetIndex(axis);
      box.Size[axis] = static_cast<std::int64_t>(region.GetSize(axis));
    }
    return box;
  }

  template <unsigned int VDimension>
  ImageRegion<VDimension> ToRegion() const
  {
    ImageRegion<VDimension> region;
    for (unsigned int axis = 0; axis < std::min(VDimension, Axes); ++axis)
    {
      region.SetIndex(axis, Index[axis]);
      region.SetSize(axis, static_cast<SizeValueType>(Size[axis]));
    }
    return region;
  }
};

/** Such as "512x512x64". */
OpenCLFilters_EXPORT std::string SizeText(const Box & box, unsigned int dimension);
} // namespace itk::ocl::detail

#endif
