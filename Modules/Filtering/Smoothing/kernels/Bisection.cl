// Selects the value of a rank in WIDTH windows at once, in constant memory, by bisecting the range of their values.
//
// Each pass counts the values up to a pivot and moves one bound to the nearest value that occurs, so there are about as
// many passes as the logarithm of the number of distinct values.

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
#define GAPS VECTOR(UNSIGNED_WIDE, WIDTH)
#define AS_UNSIGNED PASTE(as_, GAPS)

// A gap counts up from the first key above the pivot, and wraps around. So the least gap is that of the nearest value
// above the pivot, and the greatest that of the nearest other one.
typedef struct
{
  LANES count; // of the values up to the pivot
  GAPS least;
  GAPS greatest;
} Tally;

#define EMPTY_TALLY                                                                                                    \
  {                                                                                                                    \
    (LANES)0, ~(GAPS)0, (GAPS)0                                                                                        \
  }

INLINE void Note(Tally * tally, LANES key, WIDE weight, LANES pivot)
{
  const GAPS gap = AS_UNSIGNED(key) + ~AS_UNSIGNED(pivot);
  tally->count = key > pivot ? tally->count : tally->count + weight;
  tally->least = min(tally->least, gap);
  tally->greatest = max(tally->greatest, gap);
}

// The first pivot is the lowest key, which brings the lower bound to the window's least value. The second is just
// under the highest, which brings the upper bound down in the same way.
INLINE LANES Pivot(int pass, LANES low, LANES high)
{
  const LANES middle = low + CONVERT(WIDE, WIDTH)((AS_UNSIGNED(high) - AS_UNSIGNED(low)) >> 1);
  return pass == 0 ? low : pass == 1 ? (low < high ? high + (low < high) : low) : middle;
}

// `rank` counts from 0.
INLINE void Narrow(LANES * low, LANES * high, Tally tally, LANES pivot, LANES rank)
{
  const LANES goesDown = tally.count > rank;
  const LANES nearest = PASTE(as_, LANES)((goesDown ? tally.greatest : tally.least) - ~AS_UNSIGNED(pivot));
  *high = goesDown ? nearest : *high;
  *low = goesDown ? *low : nearest;
}

INLINE void PutKeys(global OUTPUT * target, LANES keys, int count)
{
  WIDE lanes[WIDTH];
  STORE(WIDTH, keys, lanes);
  UNROLL for (int lane = 0; lane < WIDTH; ++lane)
  {
    if (lane < count)
    {
      target[lane] = CAST(OUTPUT, FROM_KEY(lanes[lane] ^ SHIFT));
    }
  }
}
