// The value of a rank among the pixels under a structuring element, by bisection. Places outside the image do not
// count.
//
// An item computes WIDTH pixels along x. The element is a list of runs along x, two int4 each: its first member's
// offset, and its length.

#include "Bisection.clh"

// Outside the row they are the highest key, which leaves the lower ranks as they are.
INLINE LANES KeysAt(global const INPUT * row, int x, int length)
{
  if (x >= 0 && x <= length - WIDTH)
  {
    const LANES bits = CONVERT(WIDE, WIDTH)(LOAD(WIDTH, (global const KEY *)row + x));
#if INPUT_IS_REAL
    return isnan(LOAD(WIDTH, row + x)) ? (LANES)WIDE_HIGHEST : bits < 0 ? bits ^ WIDE_HIGHEST : bits;
#else
    return bits ^ SHIFT;
#endif
  }
  WIDE lanes[WIDTH];
  UNROLL for (int lane = 0; lane < WIDTH; ++lane)
  {
    lanes[lane] = (uint)(x + lane) < (uint)length ? (WIDE)TO_KEY(row[x + lane]) ^ SHIFT : WIDE_HIGHEST;
  }
  return LOAD(WIDTH, lanes);
}

kernel void rank(global const INPUT * restrict input,
                 global OUTPUT * restrict output,
                 global const int4 * restrict runs,
                 int runCount,
                 float share,
                 int4 size,
                 int4 start,
                 int4 outputSize,
                 int4 grid)
{
  if (ITEM >= VolumeOf(grid))
  {
    return;
  }
  const int4 position = PositionOf(ITEM, grid) * (int4)(WIDTH, 1, 1, 1);
  const int4 centre = position + start;
  const WIDE numbers[] = { 0, 1, 2, 3, 4, 5, 6, 7 };
  const LANES lanes = LOAD(WIDTH, numbers);

  LANES entries = (LANES)0;
  for (int run = 0; run < runCount; ++run)
  {
    const int4 at = centre + runs[2 * run];
    if (IsInside((int4)(0, at.yzw), size))
    {
      const LANES first = lanes + (WIDE)at.x;
      entries += max(min(first + (WIDE)runs[2 * run + 1].x, (LANES)size.x) - max(first, (LANES)0), (LANES)0);
    }
  }
  // ITK multiplies in float, which may round a large count up.
  const LANES rank = min(CONVERT(WIDE, WIDTH)(share * CONVERT(float, WIDTH)(entries - 1)), entries - 1);

  LANES low = (LANES)WIDE_LOWEST;
  LANES high = (LANES)WIDE_HIGHEST;
  const LANES isIdle = entries == 0 | lanes >= (WIDE)(outputSize.x - position.x);
  for (int pass = 0; any(low != high & ~isIdle); ++pass)
  {
    const LANES pivot = Pivot(pass, low, high);
    Tally tally = EMPTY_TALLY;
    for (int run = 0; run < runCount; ++run)
    {
      const int4 at = centre + runs[2 * run];
      if (IsInside((int4)(0, at.yzw), size))
      {
        global const INPUT * row = input + IndexOf((int4)(0, at.yzw), size);
        const int end = at.x + runs[2 * run + 1].x < size.x ? at.x + runs[2 * run + 1].x : size.x;
        for (int x = at.x > -WIDTH ? at.x : 1 - WIDTH; x < end; ++x)
        {
          Note(&tally, KeysAt(row, x, size.x), 1, pivot);
        }
      }
    }
    Narrow(&low, &high, tally, rank);
  }
  const LANES highest = (LANES)((WIDE)TO_KEY((INPUT)INPUT_HIGHEST) ^ SHIFT);
  PutKeys(output + IndexOf(position, outputSize), isIdle ? highest : low, outputSize.x - position.x);
}
