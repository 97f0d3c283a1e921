// The sparse field's passes over the whole image: its start, the lists of its pixels, and its end.

#include "LevelSetState.clh"

// The distance to the surface, from the steeper of the two differences along each axis, which have the type SLOPE.
INLINE VALUE FirstLevel(global const VALUE * shifted, int pixel, const int * around, global const Constants * given)
{
  const VALUE own = shifted[pixel];
  VALUE squares = 0;
  UNROLL for (int axis = 0; axis < 4; ++axis)
  {
    const int before = around[BEFORE(axis)];
    const int after = around[AFTER(axis)];
    const SLOPE ahead = after != NONE ? (shifted[after] - own) * given->Scale[axis] : 0;
    const SLOPE behind = before != NONE ? (own - shifted[before]) * given->Scale[axis] : 0;
    squares += fabs(ahead) > fabs(behind) ? ahead * ahead : behind * behind;
  }
  const VALUE limit = given->Unit / 2;
  return fmin(fmax(-limit, own / (VALUE)(sqrt((REAL)squares) + given->LeastNorm)), limit);
}

// Marks the active pixels and the layers next to them. The marks are padded to whole spans.
kernel void startLevels(global const VALUE * shifted,
                        global const uchar * crossings,
                        global VALUE * levels,
                        global int * marks,
                        global const Constants * given,
                        int4 size,
                        int dimension,
                        VALUE farLevel)
{
  const int pixel = ITEM;
  if (pixel >= VolumeOf(size))
  {
    if (pixel < DivideUp(VolumeOf(size), SPAN) * SPAN)
    {
      marks[pixel] = BORDER;
    }
    return;
  }
  int around[NEIGHBOURS];
  FindNeighbours(pixel, size, around);
  if (crossings[pixel])
  {
    marks[pixel] = ACTIVE;
    levels[pixel] = FirstLevel(shifted, pixel, around, given);
    return;
  }
  int neighbours = 0;
  int touches = 0;
  FOR_NEIGHBOURS(n)
  {
    if (around[n] != NONE)
    {
      ++neighbours;
      touches |= crossings[around[n]];
    }
  }
  const VALUE own = shifted[pixel];
  marks[pixel] = touches ? ARRIVED + (own < 0 ? 1 : 2) : neighbours < 2 * dimension ? BORDER : FAR;
  levels[pixel] = own > 0 ? farLevel : -farLevel;
}

// Counts each span's marks up to `highest`. One more item writes the zero that a scan turns into the total.
kernel void countMarks(global const int4 * marks, global uint * counts, int spans, int highest)
{
  const int span = ITEM;
  if (span <= spans)
  {
    uint found = 0;
    for (int i = 0; i < SPAN / 4 && span < spans; ++i)
    {
      const int4 four = marks[span * (SPAN / 4) + i];
      found += (four.x <= highest) + (four.y <= highest) + (four.z <= highest) + (four.w <= highest);
    }
    counts[span] = found;
  }
}

// Lists those pixels, the last one first.
kernel void listMarks(global const int * marks, global const uint * before, global int * list, int spans, int highest)
{
  const int span = ITEM;
  if (span < spans && before[span] != before[span + 1])
  {
    uint place = before[spans] - before[span];
    for (int pixel = span * SPAN; pixel < (span + 1) * SPAN; ++pixel)
    {
      if (marks[pixel] <= highest)
      {
        list[--place] = pixel;
      }
    }
  }
}

// Pixels that the band has left behind still have their last level.
kernel void flattenLevels(global const int * marks, global VALUE * levels, int pixels, VALUE farLevel)
{
  const int pixel = ITEM;
  if (pixel < pixels && marks[pixel] == FAR)
  {
    levels[pixel] = levels[pixel] > 0 ? farLevel : -farLevel;
  }
}
