// An inner product of a small RADIUS along an axis other than x, on a GPU. The arguments are those of Convolve.cl.
//
// An item loads one line's window into registers and makes RUN outputs from it, with all its loads in flight at once.
// Neighbouring items take neighbouring lines, so access is coalesced for any row length. Consecutive groups follow each
// other along the axis, so the windows' overlap comes from the cache.
//
// With RADIUS_X the axis is y, and each value that enters the window is first filtered along x, from the cache. The
// input's rows then have `width` pixels of COMPONENTS values, and the output's begin at `startX` in them.

#include "ConvolveRun.clh"

kernel void convolveLines(global const INPUT * restrict input,
                          global OUTPUT * restrict output,
                          Weights weights,
                          int inner,
                          int outer,
                          int length,
                          int start,
                          int count
#ifdef RADIUS_X
                          ,
                          Weights weightsX,
                          int width,
                          int startX
#endif
)
{
  const uint runs = DivideUp(count, RUN);
  const int first = GROUP % runs * RUN;
  const int line = GROUP / runs * GROUP_SIZE + get_local_id(0);
  if (line >= inner * outer)
  {
    return;
  }
  const int slab = (uint)line / inner;
  const int across = line - slab * inner;
  output += (slab * count + first) * inner + across;

#ifdef RADIUS_X
  OUTPUT window[RUN + 2 * RADIUS];
  input += slab * length * width * COMPONENTS + across % COMPONENTS;
  UNROLL for (int i = 0; i < RUN + 2 * RADIUS; ++i)
  {
    const int row = clamp(start + first + i - RADIUS, 0, length - 1) * width * COMPONENTS;
    SUM sum = 0;
    UNROLL for (int tap = 0; tap <= 2 * RADIUS_X; ++tap)
    {
      const int x = Clamped(startX + across / COMPONENTS + tap - RADIUS_X, width);
      ADD_TERM(sum, WEIGHT(weightsX, tap, RADIUS_X), (SUM)(input + x * COMPONENTS)[row]);
    }
    window[i] = Narrowed(sum);
  }
#else
  INPUT window[RUN + 2 * RADIUS];
  input += slab * length * inner + across;
#define STORED input[clamp(start + first + i - RADIUS, 0, length - 1) * inner]
  UNROLL for (int i = 0; i < RUN + 2 * RADIUS; ++i)
  {
    window[i] = STORED;
  }
#endif
  SUM sums[RUN];
  CONVOLVE_RUN(sums, RUN, RADIUS, weights, window[i], STORED)
  OUTPUT results[RUN];
  UNROLL for (int i = 0; i < RUN; ++i)
  {
    results[i] = Narrowed(sums[i]);
  }
  // A test before each store would part the sums that share products.
  if (SUM_SIZE == 8 && count - first >= RUN)
  {
    UNROLL for (int i = 0; i < RUN; ++i) output[i * inner] = results[i];
    return;
  }
  UNROLL for (int i = 0; i < RUN; ++i) if (i < count - first) output[i * inner] = results[i];
}
