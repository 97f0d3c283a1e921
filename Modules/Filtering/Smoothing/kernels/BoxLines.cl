// Window totals along one axis of an image seen as [outer][length][inner], at a cost that is the same for any radius.
// The source is the filter's input if IS_FIRST, and otherwise totals. The target has `count` positions, from `start`.
//
// The outputs are cut into blocks as long as a window (van Herk; Gil and Werman). All windows of a block share one
// pixel, so a running sum down from it and another up from it give them all. Blocks are anchored to the image, so any
// tile adds in the same order. Nothing is subtracted, so a NaN or a huge value affects only the windows that hold it.
//
// An item takes `run` blocks of up to WIDTH neighbouring lines, and has BATCH positions' loads in flight.

#include "BoxTerms.clh"

#if IS_FIRST
#define SOURCE INPUT
#define TERM(value) TermOf(value, unit)
#else
#define SOURCE Total
#define TERM(value) (value)
#endif

// A float's error would grow with the radius.
#if IS_FLOAT_MEAN && HAS_DOUBLE
typedef double Running;
#else
typedef Total Running;
#endif

INLINE Total TermAt(global const SOURCE * line, int position, int length, int inner, float unit)
{
  const Total term = TERM(line[Clamped(position, length) * inner]);
  return CROPS && (uint)position >= (uint)length ? (Total)0 : term;
}

// The first block starts at `anchor`. Each window holds both ends of its line `excess` more times than `radius` says.
kernel void boxLines(global const SOURCE * restrict source,
                     global Total * restrict target,
                     int inner,
                     int outer,
                     int length,
                     int start,
                     int count,
                     int radius,
                     int excess,
                     int anchor,
                     int run,
                     float unit)
{
  const int window = 2 * radius + 1;
  const int end = start + count;
  const int4 grid = (int4)(DivideUp(inner, WIDTH), DivideUp(end - anchor, window * run), outer, 1);
  if (ITEM >= VolumeOf(grid))
  {
    return;
  }
  const int4 cell = PositionOf(ITEM, grid);
  const int lanes = WIDTH == 1 ? 1 : min(WIDTH, inner - cell.x * WIDTH);
  source += cell.z * length * inner + cell.x * WIDTH;
  target += cell.z * count * inner + cell.x * WIDTH;

  for (int done = 0, block = anchor + cell.y * run * window; done < run && block < end; ++done, block += window)
  {
    const int low = block > start ? block : start;
    const int high = block + window < end ? block + window : end;
    Running sums[WIDTH];
    for (int lane = 0; lane < lanes; ++lane)
    {
      sums[lane] = excess > 0 ? (TERM(source[lane]) + TERM(source[(length - 1) * inner + lane])) * (SUM)excess : 0;
    }
    for (int top = block + window - 1; top >= low; top -= BATCH)
    {
      for (int lane = 0; lane < lanes; ++lane)
      {
        Total terms[BATCH];
        UNROLL for (int i = 0; i < BATCH; ++i)
        {
          terms[i] = top - i >= low ? TermAt(source + lane, top - i - radius, length, inner, unit) : 0;
        }
        UNROLL for (int i = 0; i < BATCH; ++i)
        {
          sums[lane] += terms[i];
          if (top - i >= low && top - i < high)
          {
            target[(top - i - start) * inner + lane] = sums[lane];
          }
        }
      }
    }

    for (int lane = 0; lane < lanes; ++lane)
    {
      sums[lane] = 0;
    }
    for (int bottom = block + 1; bottom < high; bottom += BATCH)
    {
      for (int lane = 0; lane < lanes; ++lane)
      {
        Total terms[BATCH];
        Total below[BATCH];
        UNROLL for (int i = 0; i < BATCH; ++i)
        {
          terms[i] = bottom + i < high ? TermAt(source + lane, bottom + i + radius, length, inner, unit) : 0;
          below[i] = bottom + i >= low && bottom + i < high ? target[(bottom + i - start) * inner + lane] : 0;
        }
        UNROLL for (int i = 0; i < BATCH; ++i)
        {
          sums[lane] += terms[i];
          if (bottom + i >= low && bottom + i < high)
          {
            target[(bottom + i - start) * inner + lane] = below[i] + sums[lane];
          }
        }
      }
    }
  }
}
