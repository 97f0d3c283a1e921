#ifndef itkOpenCLItemGrid_h
#define itkOpenCLItemGrid_h

#include "itkOpenCLBox.h"

namespace itk::ocl::detail
{
/** The items along each axis of a region, when each takes `block` pixels. */
inline Box GridOf(const Box & region, const Extent & block)
{
  Box grid;
  std::transform(region.Size.begin(), region.Size.end(), block.begin(), grid.Size.begin(), DivideUp);
  return grid;
}

/** How far a place lies from the first in a dense array of this size. */
constexpr std::int64_t OffsetOf(const Extent & place, const Extent & size)
{
  return place[0] + size[0] * (place[1] + size[1] * (place[2] + size[2] * place[3]));
}
} // namespace itk::ocl::detail

#endif
