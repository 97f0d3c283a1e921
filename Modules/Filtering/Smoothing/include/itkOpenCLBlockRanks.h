#ifndef itkOpenCLBlockRanks_h
#define itkOpenCLBlockRanks_h

#include "itkOpenCLOperation.h"

namespace itk::ocl::detail
{
/** Selects a rank in large windows: the host's side of BlockRanks.cl. */
struct BlockRanks
{
  /** A box of this radius, whose median is wanted. */
  static BlockRanks ForMedian(const Extent & radius);

  /** False for a window so large that no block holds it. */
  bool Fits(const Capabilities & caps) const;

  BufferSizes Temporaries(const Box & output, PixelFormat input, const Capabilities & caps) const;
  void Launch(const Queue & queue, const DeviceImage & input, const DeviceImage & output) const;

  Extent Radius{};
  /** The window, around 0: as few boxes as cover it, and as boxes that do not overlap. */
  std::vector<Box> Cover;
  std::vector<Box> Parts;
  /** 0 for the least value, and 1 for the greatest. */
  float Share = 0.5F;
  /** Whether a place outside the image has the nearest pixel. Otherwise it does not count. */
  bool RepeatsEdge = false;
};
} // namespace itk::ocl::detail

#endif
