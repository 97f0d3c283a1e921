// An inner product of a small RADIUS along an axis other than x, on a GPU. The arguments are those of Convolve.cl.
//
// An item loads one line's window into registers and makes RUN outputs from it, with all its loads in flight at once.
// Neighbouring items take neighbouring lines, so access is coalesced for any row length. Consecutive groups follow each
// other along the axis, so the windows' overlap comes from the cache.

#include "ConvolveTerm.cl"

kernel void convolveLines(global const INPUT * restrict input,
                          global OUTPUT * restrict output,
                          constant SUM * weights,
                          int inner,
                          int outer,
                          int length,
                          int start,
                          int count)
{
  const uint runs = DivideUp(count, RUN);
  const int first = GROUP % runs * RUN;
  const int line = GROUP / runs * GROUP_SIZE + get_local_id(0);
  if (line >= inner * outer)
  {
    return;
  }
  const int slab = (uint)line / inner;
  input += slab * length * inner + (line - slab * inner);
  output += (slab * count + first) * inner + (line - slab * inner);

  SUM window[RUN + 2 * RADIUS];
  UNROLL for (int i = 0; i < RUN + 2 * RADIUS; ++i)
  {
    window[i] = input[Clamped(start + first + i - RADIUS, length) * inner];
  }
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
