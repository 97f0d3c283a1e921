// The median of a window of any size, in constant memory, by bisecting the range of its values.
//
// Each pass counts the values up to a pivot and moves one bound to the nearest value that occurs, so there are about as
// many passes as the logarithm of the number of distinct values. A border pixel that the window covers many times is
// read once and weighted. An item computes WIDTH pixels along x, whose windows share most of their reads.

#include "Keys.cl"

// WIDE is a signed type that holds any key once unsigned ones are shifted down.
#if INPUT_SIZE == 8
#define WIDE long
#define UNSIGNED_WIDE ulong
#define WIDE_LOWEST LONG_MIN
#else
#define WIDE int
#define UNSIGNED_WIDE uint
#define WIDE_LOWEST INT_MIN
#endif
#define WIDE_HIGHEST (~WIDE_LOWEST)
#define SHIFT (INPUT_IS_SIGNED ? 0 : WIDE_LOWEST)
#define LANES VECTOR(WIDE, WIDTH)
#define AS_UNSIGNED PASTE(as_, VECTOR(UNSIGNED_WIDE, WIDTH))

// How often the window around `centre` covers `at`, on an axis of `size`.
#define COVERAGE(at, centre, radius, size)                                                                             \
  (((at) == (size)-1 ? (centre) + (radius) : min((centre) + (radius), at)) -                                           \
   ((at) == 0 ? (centre) - (radius) : max((centre) - (radius), at)) + 1)

typedef struct
{
  LANES count; // of the values up to the pivot
  LANES below; // the greatest of them
  LANES above; // the least of the others
} Tally;

INLINE Tally Count(global const INPUT * input, int4 size, int4 centre, LANES columns, int4 radius, LANES pivot)
{
  const int4 first = max(centre - radius, 0);
  const int4 last = min(centre + radius + (int4)(WIDTH - 1, 0, 0, 0), size - 1);
  Tally tally = { (LANES)0, (LANES)WIDE_LOWEST, (LANES)WIDE_HIGHEST };
  for (int x = first.x; x <= last.x; ++x)
  {
    Tally column = { (LANES)0, (LANES)WIDE_LOWEST, (LANES)WIDE_HIGHEST };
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
          const LANES key = (LANES)((WIDE)TO_KEY(top[y * size.x]) ^ SHIFT);
          const LANES isAbove = key > pivot;
          column.count += ~isAbove & (WIDE)weight;
          column.below = max(column.below, isAbove ? (LANES)WIDE_LOWEST : key);
          column.above = min(column.above, isAbove ? key : (LANES)WIDE_HIGHEST);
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
  const WIDE rank = VolumeOf(2 * radius + 1) / 2;

  // The first pivot is the lowest key, which brings the lower bound to the window's least value. The second is just
  // under the highest, which brings the upper bound down in the same way.
  LANES low = (LANES)WIDE_LOWEST;
  LANES high = (LANES)WIDE_HIGHEST;
  for (int pass = 0; any(low != high); ++pass)
  {
    const LANES middle = low + CONVERT(WIDE, WIDTH)((AS_UNSIGNED(high) - AS_UNSIGNED(low)) >> 1);
    const LANES pivot = pass == 0 ? low : pass == 1 ? (low < high ? high + (low < high) : low) : middle;
    const Tally tally = Count(input, size, position + start, columns, radius, pivot);
    high = tally.count > rank ? tally.below : high;
    low = tally.count > rank ? low : tally.above;
  }

  STORE(WIDTH, low, lanes);
  UNROLL for (int lane = 0; lane < WIDTH; ++lane)
  {
    if (lane < count)
    {
      output[IndexOf(position, outputSize) + lane] = CAST(OUTPUT, FROM_KEY(lanes[lane] ^ SHIFT));
    }
  }
}
