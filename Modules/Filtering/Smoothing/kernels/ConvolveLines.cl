// An inner product of a small RADIUS along an axis other than x, on a GPU. The arguments are those of Convolve.cl.
//
// An item loads one line's window into registers and makes RUN outputs from it, with all its loads in flight at once.
// Neighbouring items take neighbouring lines, so access is coalesced for any row length. Consecutive groups follow each
// other along the axis, so the windows' overlap comes from the cache.
//
// With RADIUS_X the axis is y, and each value that enters the window is first filtered along x, from the cache. The
// input's rows then have `width` pixels of COMPONENTS values, and the output's begin at `startX` in them.

#include "ConvolveTerm.cl"

kernel void convolveLines(global const INPUT * restrict input,
                          global OUTPUT * restrict output,
                          constant SUM * weights,
                          int inner,
                          int outer,
                          int length,
                          int start,
                          int count
#ifdef RADIUS_X
                          ,
                          constant SUM * weightsX,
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

  SUM window[RUN + 2 * RADIUS];
#ifdef RADIUS_X
  input += slab * length * width * COMPONENTS + across % COMPONENTS;
  UNROLL for (int i = 0; i < RUN + 2 * RADIUS; ++i)
  {
    const int row = Clamped(start + first + i - RADIUS, length) * width * COMPONENTS;
    SUM sum = 0;
    UNROLL for (int tap = 0; tap <= 2 * RADIUS_X; ++tap)
    {
      const int x = Clamped(startX + across / COMPONENTS + tap - RADIUS_X, width);
      ADD_TERM(sum, weightsX[tap], (SUM)(input + x * COMPONENTS)[row]);
    }
    window[i] = CAST(OUTPUT, sum);
  }
#else
  input += slab * length * inner + across;
  UNROLL for (int i = 0; i < RUN + 2 * RADIUS; ++i)
  {
    window[i] = input[Clamped(start + first + i - RADIUS, length) * inner];
  }
#endif
  UNROLL for (int i = 0; i < RUN; ++i)
  {
    SUM sum = 0;
    UNROLL for (int tap = 0; tap <= 2 * RADIUS; ++tap)
    {
      ADD_TERM(sum, weights[tap], window[i + tap]);
    }
    if (first + i < count)
    {
      output[i * inner] = CAST(OUTPUT, sum);
    }
  }
}
