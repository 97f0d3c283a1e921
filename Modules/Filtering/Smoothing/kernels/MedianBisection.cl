// The median of a window of any size, by bisection.
//
// A border pixel that the window covers many times is read once and weighted. An item computes WIDTH pixels along x,
// whose windows share most of their reads.

#include "Bisection.clh"

// How often the window around `centre` covers `at`, on an axis of `size`.
#define COVERAGE(at, centre, radius, size)                                                                             \
  (((at) == (size)-1 ? (centre) + (radius) : min((centre) + (radius), at)) -                                           \
   ((at) == 0 ? (centre) - (radius) : max((centre) - (radius), at)) + 1)

INLINE Tally Count(global const INPUT * input, int4 size, int4 centre, LANES columns, int4 radius, LANES pivot)
{
  const int4 first = max(centre - radius, 0);
  const int4 last = min(centre + radius + (int4)(WIDTH - 1, 0, 0, 0), size - 1);
  Tally tally = EMPTY_TALLY;
  for (int x = first.x; x <= last.x; ++x)
  {
    Tally column = EMPTY_TALLY;
    for (int w = first.w; w <= last.w; ++w)
    {
      for (int z = first.z; z <= last.z; ++z)
      {
        const int planeWeight = COVERAGE(w, centre.w, radius.w, size.w) * COVERAGE(z, centre.z, radius.z, size.z);
        global const INPUT * top = input + IndexOf((int4)(x, 0, z, w), size);
        for (int y = first.y; y <= last.y; ++y)
        {
          const int weight =
            y > 0 && y < size.y - 1 ? planeWeight : planeWeight * COVERAGE(y, centre.y, radius.y, size.y);
          Note(&column, (LANES)((WIDE)TO_KEY(top[y * size.x]) ^ SHIFT), weight, pivot);
        }
      }
    }
    const LANES weight = max(COVERAGE((WIDE)x, columns, (WIDE)radius.x, (WIDE)size.x), (WIDE)0);
    tally.count += column.count * weight;
    tally.below = weight > 0 ? max(tally.below, column.below) : tally.below;
    tally.above = weight > 0 ? min(tally.above, column.above) : tally.above;
  }
  return tally;
}

kernel void median(global const INPUT * restrict input,
                   global OUTPUT * restrict output,
                   int4 size,
                   int4 radius,
                   int4 start,
                   int4 outputSize,
                   int4 grid)
{
  if (ITEM >= VolumeOf(grid))
  {
    return;
  }
  const int4 position = PositionOf(ITEM, grid) * (int4)(WIDTH, 1, 1, 1);
  const int count = min(WIDTH, outputSize.x - position.x);
  WIDE lanes[WIDTH];
  UNROLL for (int lane = 0; lane < WIDTH; ++lane)
  {
    lanes[lane] = position.x + start.x + min(lane, count - 1);
  }
  const LANES columns = LOAD(WIDTH, lanes);
  const LANES rank = (LANES)(VolumeOf(2 * radius + 1) / 2);

  LANES low = (LANES)WIDE_LOWEST;
  LANES high = (LANES)WIDE_HIGHEST;
  for (int pass = 0; any(low != high); ++pass)
  {
    Narrow(&low, &high, Count(input, size, position + start, columns, radius, Pivot(pass, low, high)), rank);
  }
  PutKeys(output + IndexOf(position, outputSize), low, count);
}
