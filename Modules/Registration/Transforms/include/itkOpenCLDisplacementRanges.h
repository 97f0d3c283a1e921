#ifndef itkOpenCLDisplacementRanges_h
#define itkOpenCLDisplacementRanges_h

#include "itkOpenCLAffineMap.h"

#include <mutex>

namespace itk::ocl::detail
{
/** The least and greatest vector components in blocks of a grid. The search for tiles asks hundreds of times, so the
 * grid is read once, at the first question. */
class DisplacementRanges
{
public:
  DisplacementRanges(const ImageInfo & grid, std::shared_ptr<const void> values);

  /** Holds the vectors of these nodes, and zero. Infinite if one of them is not finite. */
  Bounds Over(const Box & nodes);

private:
  template <typename T>
  Bounds Scan(const Box & block) const;

  Box m_Nodes;
  PixelFormat m_Pixel;
  std::shared_ptr<const void> m_Values;
  std::once_flag m_Scanned;
  std::vector<Box> m_Blocks;
  std::vector<Bounds> m_Ranges;
};
} // namespace itk::ocl::detail

#endif
