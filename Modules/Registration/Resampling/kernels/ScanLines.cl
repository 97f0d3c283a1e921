// Under a linear transform ITK maps only the two ends of each row of the whole output, and interpolates between them.
// Ties between pixels depend on that. These kernels take one item for each row of the region `first`, `extent`.

#include "MapPixel.clh"

#define LINE_PARAMETERS                                                                                                \
  int4 first, int4 extent, int lineStart, int lineLength, global const GEOMETRY *maps, TRANSFORM_PARAMETERS(transform)
#define IS_SPARE_ITEM (ITEM >= (size_t)(extent.y * extent.z * extent.w))

// The pixel at x in this item's row.
INLINE int4 PixelInRow(int4 first, int4 extent, int x)
{
  return (int4)(x, first.yzw + PositionOf(ITEM, (int4)(1, extent.yzw)).yzw);
}

#ifdef INDEX

// A row's first continuous index, and the difference to the one just past its end.
INLINE void MapRow(LINE_PARAMETERS, INDEX * start, INDEX * change)
{
  InputIndexOf(maps, TRANSFORM(transform), PixelInRow(first, extent, lineStart), start);
  InputIndexOf(maps, TRANSFORM(transform), PixelInRow(first, extent, lineStart + lineLength), change);
  EACH_AXIS(axis)
  {
    change[axis] -= start[axis];
  }
}

#define MAP_ROW(start, change)                                                                                         \
  INDEX start[DIMENSION];                                                                                              \
  INDEX change[DIMENSION];                                                                                             \
  MapRow(first,                                                                                                        \
         extent,                                                                                                       \
         lineStart,                                                                                                    \
         lineLength,                                                                                                   \
         maps,                                                                                                         \
         transformNumbers,                                                                                             \
         transformLayout,                                                                                              \
         transformCoefficients,                                                                                        \
         start,                                                                                                        \
         change)

kernel void IndexLines(LINE_PARAMETERS, global INDEX * lines)
{
  if (IS_SPARE_ITEM)
  {
    return;
  }
  MAP_ROW(start, change);
  EACH_AXIS(axis)
  {
    lines[ITEM * 2 * DIMENSION + axis] = start[axis];
    lines[ITEM * 2 * DIMENSION + DIMENSION + axis] = change[axis];
  }
}

// The pixels of each row that map into the image: from span.x up to span.y, counted from the region's start. Rounding
// keeps each coordinate monotonic along a row, so bisection finds where the row enters and where it leaves.
kernel void InsideSpans(LINE_PARAMETERS, global int2 * spans, int4 imageStart, int4 imageSize)
{
  if (IS_SPARE_ITEM)
  {
    return;
  }
  MAP_ROW(start, change);
  int ends[2];
  UNROLL for (int leaves = 0; leaves < 2; ++leaves)
  {
    int low = 0;
    for (int high = extent.x; low < high;)
    {
      const int middle = low + (high - low) / 2;
      const GEOMETRY share = (GEOMETRY)(first.x + middle - lineStart) / (GEOMETRY)lineLength;
      bool isShort = false;
      bool isPast = false;
      EACH_AXIS(axis)
      {
        const INDEX index = (INDEX)(start[axis] + share * change[axis]);
        const bool isBelow = index < (INDEX)Along(imageStart, axis) - 0.5f;
        const bool isAbove = index >= (INDEX)(Along(imageStart, axis) + Along(imageSize, axis) - 1) + 0.5f;
        isShort = isShort || (change[axis] >= 0 ? isBelow : isAbove);
        isPast = isPast || (change[axis] >= 0 ? isAbove : isBelow);
      }
      const bool isFurtherOn = leaves ? !isPast : isShort;
      low = isFurtherOn ? middle + 1 : low;
      high = isFurtherOn ? high : middle;
    }
    ends[leaves] = low;
  }
  spans[ITEM] = (int2)(ends[0], ends[1]);
}

#else

// The displacements at a row's start, and just past its end.
kernel void DisplacementLines(LINE_PARAMETERS, global GEOMETRY * lines)
{
  for (int end = 0; end < 2 && !IS_SPARE_ITEM; ++end)
  {
    GEOMETRY from[DIMENSION];
    GEOMETRY to[DIMENSION];
    MapPixel(maps, TRANSFORM(transform), PixelInRow(first, extent, lineStart + end * lineLength), from, to);
    EACH_AXIS(axis)
    {
      lines[(ITEM * 2 + end) * DIMENSION + axis] = to[axis] - from[axis];
    }
  }
}

#endif
