// Resamples through a linear transform, along the lines that ScanLines.cl has mapped.

#include "Sample.cl"

kernel void ResampleLines(
  RUN_PARAMETERS, SAMPLE_PARAMETERS, global const INDEX * restrict lines, int lineStart, int lineLength)
{
  EACH_PIXEL(at)
  {
    global const INDEX * line = lines + (size_t)RowOf(at, extent) * 2 * DIMENSION;
    const GEOMETRY share = (GEOMETRY)(first.x + at.x - lineStart) / (GEOMETRY)lineLength;
    INDEX index[DIMENSION];
    EACH_AXIS(axis)
    {
      index[axis] = (INDEX)(line[axis] + share * line[DIMENSION + axis]);
    }
    SAMPLE(index, at);
  }
}
