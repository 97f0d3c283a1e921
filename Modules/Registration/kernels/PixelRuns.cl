// Shares out the pixels of a region among the items of a kernel that gathers; see itkOpenCLPixelRuns.h.
//
// On a CPU an item takes RUN pixels of a row. On a GPU neighbouring items form a patch in x and y, and each walks RUN
// pixels along z, so a group reads a compact block of its input however that is rotated.

#include "EachAxis.cl"

#define RUN_AXIS (IS_CPU ? 0 : 2)

// `first` and `extent` are the region. `patches` counts them along each axis; a patch has 2^bits items in x and y.
#define RUN_PARAMETERS int4 first, int4 extent, int4 patches, int2 bits

// This item's first pixel, counted from the region's start.
INLINE int4 RunStart(int4 patches, int2 bits)
{
  const uint lane = (uint)ITEM & ((1 << (bits.x + bits.y)) - 1);
  const int4 patch = PositionOf((uint)(ITEM >> (bits.x + bits.y)), patches);
#if IS_CPU
  return (int4)(patch.x * RUN, patch.yzw);
#else
  return (int4)((patch.x << bits.x) + (lane & ((1 << bits.x) - 1)),
                (patch.y << bits.y) + (lane >> bits.x),
                patch.z * RUN,
                patch.w);
#endif
}

INLINE int RunLength(int4 start, int4 extent)
{
  return IsInside(start, extent) ? min(RUN, Along(extent, RUN_AXIS) - Along(start, RUN_AXIS)) : 0;
}

// A loop over this item's pixels. `at` counts from the region's start.
#define EACH_PIXEL(at)                                                                                                 \
  int4 at = RunStart(patches, bits);                                                                                   \
  for (int left_ = RunLength(at, extent); left_ > 0; --left_, at += (int4)(IS_CPU, 0, !IS_CPU, 0))

INLINE int RowOf(int4 at, int4 extent)
{
  return at.y + extent.y * (at.z + extent.z * at.w);
}
