// One axis of the search for the nearest label, separated as in Saito and Toriwaki (1994). Between the passes a pixel
// has the nearest label so far and its squared distance, which is infinite beyond the limit. Of equally near labels
// the lowest wins. A pixel looks outwards, and stops where the way along the line alone is too long.
//
// The output begins at `start` in the input. IS_FIRST has no input squares, and IS_LAST no output squares.

#if IS_FIRST
#define SQUARE_AT(p) (labels[p] != 0 ? 0 : INFINITY)
#else
#define SQUARE_AT(p) squares[p]
#endif

kernel void expandLabels(global const INPUT * restrict labels,
                         global const float * restrict squares,
                         int4 size,
                         global OUTPUT * restrict output,
                         global float * restrict outputSquares,
                         int4 outputSize,
                         int4 start,
                         int4 along,
                         float weight,
                         float limit)
{
  const int4 grid = (int4)(DivideUp(outputSize.x, RUN), outputSize.yzw);
  if (ITEM >= VolumeOf(grid))
  {
    return;
  }
  const int pitch = IndexOf(along, size);
  const int length = IndexOf(along * size, (int4)1);
  int4 position = PositionOf(ITEM, grid) * (int4)(RUN, 1, 1, 1);
  for (int i = 0; i < RUN && position.x < outputSize.x; ++i, ++position.x)
  {
    const int p = IndexOf(start + position, size);
    const int before = IndexOf(along * (start + position), (int4)1);
    const int after = length - 1 - before;
    float least = SQUARE_AT(p);
    INPUT label = labels[p];
    for (int step = 1; step <= max(before, after); ++step)
    {
      const float way = (float)step * step * weight;
      if (way > least || way > limit)
      {
        break;
      }
      UNROLL for (int side = 0; side < 2; ++side)
      {
        // Past an end this tries the pixel itself, in vain.
        const int q = p + (side == 0 ? (step <= before ? -step : 0) : step <= after ? step : 0) * pitch;
        const float square = way + SQUARE_AT(q);
        if (square <= limit && square <= least)
        {
          label = square < least || labels[q] < label ? labels[q] : label;
          least = square;
        }
      }
    }
    output[IndexOf(position, outputSize)] = CAST(OUTPUT, label);
    if (!IS_LAST)
    {
      outputSquares[IndexOf(position, outputSize)] = least;
    }
  }
}
