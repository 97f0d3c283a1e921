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
#define AS_UNSIGNED PASTE(as_, VECTOR(UNSIGNED_WIDE, WIDTH))

typedef struct
{
  LANES count; // of the values up to the pivot
  LANES below; // the greatest of them
  LANES above; // the least of the others
} Tally;

#define EMPTY_TALLY                                                                                                    \
  {                                                                                                                    \
    (LANES)0, (LANES)WIDE_LOWEST, (LANES)WIDE_HIGHEST                                                                  \
  }

INLINE void Note(Tally * tally, LANES key, WIDE weight, LANES pivot)
{
  const LANES isAbove = key > pivot;
  tally->count += ~isAbove & weight;
  tally->below = max(tally->below, isAbove ? (LANES)WIDE_LOWEST : key);
  tally->above = min(tally->above, isAbove ? key : (LANES)WIDE_HIGHEST);
}

// The first pivot is the lowest key, which brings the lower bound to the window's least value. The second is just
// under the highest, which brings the upper bound down in the same way.
INLINE LANES Pivot(int pass, LANES low, LANES high)
{
  const LANES middle = low + CONVERT(WIDE, WIDTH)((AS_UNSIGNED(high) - AS_UNSIGNED(low)) >> 1);
  return pass == 0 ? low : pass == 1 ? (low < high ? high + (low < high) : low) : middle;
}

// `rank` counts from 0.
INLINE void Narrow(LANES * low, LANES * high, Tally tally, LANES rank)
{
  *high = tally.count > rank ? tally.below : *high;
  *low = tally.count > rank ? *low : tally.above;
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
