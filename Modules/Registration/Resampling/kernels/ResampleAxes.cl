// The nearest neighbour between grids whose axes are parallel, so that a sample's place is a sum over the axes.
//
// `places` has that sum's term for each position along x, then along y, z and w. It is negative outside the image.

#include "PixelRuns.clh"
#include "ToOutput.clh"

kernel void ResampleAxes(RUN_PARAMETERS,
                         global const OUTPUT * restrict samples,
                         global const int * restrict places,
                         OUTPUT outside,
                         global OUTPUT * restrict output)
{
  EACH_PIXEL(at)
  {
    const uint x = places[at.x];
    const uint y = places[extent.x + at.y];
    const uint z = places[extent.x + extent.y + at.z];
    const uint w = places[extent.x + extent.y + extent.z + at.w];
    const bool isInside = (int)(x | y | z | w) >= 0;
    const OUTPUT value = samples[isInside ? x + y + z + w : 0];
#if OUTPUT_IS_REAL
    output[IndexOf(at, extent)] = isInside ? TO_OUTPUT(value) : outside;
#else
    output[IndexOf(at, extent)] = isInside ? value : outside;
#endif
  }
}
