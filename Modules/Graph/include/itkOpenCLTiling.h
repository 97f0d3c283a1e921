#ifndef itkOpenCLTiling_h
#define itkOpenCLTiling_h

#include "itkOpenCLBox.h"

namespace itk::ocl::detail
{
/** A region cut into a grid of tiles, numbered with x fastest. */
struct OpenCLFilters_EXPORT Tiling
{
  Box Region;
  Extent TileSize{ 1, 1, 1, 1 };

  Extent Counts() const;
  std::size_t Count() const;
  Box Tile(std::size_t number) const;
};
} // namespace itk::ocl::detail

#endif
