// ITK's continuous index of a pixel under a linear transform, from the lines that ScanLines.cl has mapped.

#include "PixelRuns.cl"

#define ON_LINE_PARAMETERS global const INDEX *restrict lines, int lineStart, int lineLength
#define INDEX_ON_LINE(at, index) IndexOnLine(RowOf(at, extent), first.x + (at).x, index, lines, lineStart, lineLength)

INLINE void IndexOnLine(int row, int x, INDEX * index, ON_LINE_PARAMETERS)
{
  global const INDEX * line = lines + (size_t)row * 2 * DIMENSION;
  const GEOMETRY share = (GEOMETRY)(x - lineStart) / (GEOMETRY)lineLength;
  EACH_AXIS(axis)
  {
    index[axis] = (INDEX)(line[axis] + share * line[DIMENSION + axis]);
  }
}
