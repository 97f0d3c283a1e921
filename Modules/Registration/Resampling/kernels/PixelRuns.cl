// Shares out the pixels of a region among the items of a kernel that gathers; see itkOpenCLPixelRuns.h.
//
// An item takes `run` pixels along RUN_AXIS, which on a CPU is x. On a GPU neighbouring items form a patch in x and y,
// and that walks along z, or along y in a flat image. So a group reads a compact block of its input however that is
// rotated.

#include "EachAxis.cl"

#define RUN_DIRECTION ((int4)(RUN_AXIS == 0, RUN_AXIS == 1, RUN_AXIS == 2, 0))

// From one of an item's pixels to the next.
#define RUN_STRIDE(bits) (RUN_AXIS == 1 ? 1 << (bits).y : 1)

// `first` and `extent` are the region. `patches` counts them along each axis; a patch has 2^bits items in x and y.
#define RUN_PARAMETERS int4 first, int4 extent, int4 patches, int2 bits, int run

// This item's first pixel, counted from the region's start.
INLINE int4 RunStart(int4 patches, int2 bits, int run)
{
  const uint lane = (uint)ITEM & ((1 << (bits.x + bits.y)) - 1);
  const int4 patch = PositionOf((uint)(ITEM >> (bits.x + bits.y)), patches) * (1 + RUN_DIRECTION * (run - 1));
#if IS_CPU
  return patch;
#else
  return (int4)((patch.x << bits.x) + (lane & ((1 << bits.x) - 1)), (patch.y << bits.y) + (lane >> bits.x), patch.zw);
#endif
}

INLINE int RunLength(int4 start, int4 extent, int2 bits, int run)
{
  const int beyond = (Along(extent, RUN_AXIS) - Along(start, RUN_AXIS) - 1) >> (RUN_AXIS == 1 ? bits.y : 0);
  return IsInside(start, extent) ? min(run, beyond + 1) : 0;
}

// A loop over this item's pixels. `at` counts from the region's start, and ends one step beyond them.
#define EACH_PIXEL(at)                                                                                                 \
  int4 at = RunStart(patches, bits, run);                                                                              \
  for (int left_ = RunLength(at, extent, bits, run); left_ > 0; --left_, at += RUN_DIRECTION * RUN_STRIDE(bits))

INLINE int RowOf(int4 at, int4 extent)
{
  return at.y + extent.y * (at.z + extent.z * at.w);
}
