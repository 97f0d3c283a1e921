// Resamples through any transform, one point at a time.

#include "MapPixel.clh"
#include "Sample.clh"

kernel void ResamplePoints(RUN_PARAMETERS,
                           SAMPLE_PARAMETERS,
                           global const GEOMETRY * maps,
                           TRANSFORM_PARAMETERS(transform))
{
  EACH_PIXEL(at)
  {
    INDEX index[DIMENSION];
    InputIndexOf(maps, TRANSFORM(transform), first + at, index);
    SAMPLE(index, at);
  }
}
