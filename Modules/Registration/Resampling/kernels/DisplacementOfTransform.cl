// Each pixel's displacement under a transform. With ALONG_LINES it is interpolated between the ends of the pixel's row,
// which ScanLines.cl has mapped.

#include "MapPixel.clh"
#include "PixelRuns.clh"

kernel void DisplacementOfTransform(RUN_PARAMETERS,
                                    global OUTPUT * restrict output,
#if ALONG_LINES
                                    global const GEOMETRY * restrict lines,
                                    int lineStart,
                                    int lineLength
#else
                                    global const GEOMETRY * maps,
                                    TRANSFORM_PARAMETERS(transform)
#endif
)
{
  EACH_PIXEL(at)
  {
    global OUTPUT * vector = output + IndexOf(at, extent) * DIMENSION;
#if ALONG_LINES
    global const GEOMETRY * line = lines + (size_t)RowOf(at, extent) * 2 * DIMENSION;
    const GEOMETRY share = (GEOMETRY)(first.x + at.x - lineStart) / (GEOMETRY)lineLength;
    EACH_AXIS(axis)
    {
      vector[axis] = CAST(OUTPUT, (1 - share) * line[axis] + share * line[DIMENSION + axis]);
    }
#else
    GEOMETRY from[DIMENSION];
    GEOMETRY to[DIMENSION];
    MapPixel(maps, TRANSFORM(transform), first + at, from, to);
    EACH_AXIS(axis)
    {
      vector[axis] = CAST(OUTPUT, to[axis] - from[axis]);
    }
#endif
  }
}
