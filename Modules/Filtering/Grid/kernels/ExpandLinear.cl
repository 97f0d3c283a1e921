// Linear interpolation on a grid whose axes are the input's. Per axis, `offsets` holds the places of the two neighbours
// and `weights` the share of the second. It computes in WORK and in ITK's order, which integer outputs show: axis by
// axis in up to three dimensions, and as one weighted sum in four. An integer is truncated, unless it ROUNDS.

#include "Patch.clh"

// A neighbour without weight has no effect, even if it is not finite.
INLINE WORK Mix(WORK a, WORK b, WORK weight)
{
  return weight > 0 ? a + (b - a) * weight : a;
}

INLINE WORK InPlane(global const INPUT * plane, int2 x, int2 y, WORK weightX, WORK weightY)
{
  return Mix(
    Mix(plane[y.x + x.x], plane[y.x + x.y], weightX), Mix(plane[y.y + x.x], plane[y.y + x.y], weightX), weightY);
}

kernel void expandLinear(global const INPUT * restrict input,
                         global OUTPUT * restrict output,
                         global const int2 * restrict offsets,
                         global const WORK * restrict weights,
                         int4 size)
{
  Patch patch;
  if (!FindPatch(size, &patch))
  {
    return;
  }
  for (int4 row = (int4)(0, patch.First.yzw); row.y < patch.EndY; ++row.y)
  {
    const uint4 entry = EntriesOf(row, size);
    const int2 y = offsets[entry.y];
    const int2 z = offsets[entry.z];
    const WORK weightY = weights[entry.y];
    const WORK weightZ = weights[entry.z];
    global OUTPUT * restrict target = output + IndexOf(row, size);
    for (int column = patch.First.x; column < patch.EndX; ++column)
    {
      const int2 x = offsets[column];
      const WORK weightX = weights[column];
#if DIMENSION < 4
      WORK value = InPlane(input + z.x, x, y, weightX, weightY);
      if (DIMENSION == 3)
      {
        value = Mix(value, InPlane(input + z.y, x, y, weightX, weightY), weightZ);
      }
#else
      const int2 w = offsets[entry.w];
      const WORK weightW = weights[entry.w];
      WORK value = 0;
      UNROLL for (int corner = 0; corner < 16; ++corner)
      {
        const WORK share = (corner & 1 ? weightX : 1 - weightX) * (corner & 2 ? weightY : 1 - weightY) *
                           (corner & 4 ? weightZ : 1 - weightZ) * (corner & 8 ? weightW : 1 - weightW);
        value += share * input[(corner & 1 ? x.y : x.x) + (corner & 2 ? y.y : y.x) + (corner & 4 ? z.y : z.x) +
                               (corner & 8 ? w.y : w.x)];
      }
#endif
      target[column] = CAST(OUTPUT, ROUNDS ? rint(value) : value);
    }
  }
}
