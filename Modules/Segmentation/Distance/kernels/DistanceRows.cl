// The first pass of a distance map: along x, on one bit per pixel. The contour is the object's pixels that touch the
// background, if only at a corner.
//
// Each word of a row becomes a uint4: its object bits, its contour bits, and the nearest contour pixel before and after
// it, or -1. A pixel then needs nothing but its own word. The words lie column by column, so that items on neighbouring
// rows read neighbouring words.

#include "Distances.clh"

// The rows to be done are `grid`, and begin at `start` in the mask. The mask's bits beyond the image are set.
kernel void findContour(
  global const uint * restrict mask, int4 maskGrid, int4 start, global uint4 * restrict words, int4 grid, int width)
{
  if (ITEM >= VolumeOf(grid))
  {
    return;
  }
  const int4 position = PositionOf(ITEM, grid) + start;
  const int4 low = ClampedPosition(position - 1, maskGrid);
  const int4 high = ClampedPosition(position + 1, maskGrid);
  uint before = ~0U;
  uint centre = ~0U;
  uint after = ~0U;
  for (int w = low.w; w <= high.w; ++w)
  {
    for (int z = low.z; z <= high.z; ++z)
    {
      for (int y = low.y; y <= high.y; ++y)
      {
        global const uint * row = mask + IndexOf((int4)(0, y, z, w), maskGrid);
        before &= low.x < position.x ? row[low.x] : ~0U;
        centre &= row[position.x];
        after &= high.x > position.x ? row[high.x] : ~0U;
      }
    }
  }
  const uint interior = centre & (centre << 1 | before >> 31) & (centre >> 1 | after << 31);
  const uint object = mask[IndexOf(position, maskGrid)] & ~0U >> (32 - min(width - 32 * position.x, 32));
  words[position.x * (VolumeOf(grid) / grid.x) + (uint)ITEM / grid.x] = (uint4)(object, object & ~interior, 0, 0);
}

INLINE int HighestBit(uint bits)
{
  return 31 - (int)clz(bits);
}

INLINE int LowestBit(uint bits)
{
  return HighestBit(bits & -bits);
}

// The loads of so many words are in flight at once.
#define BATCH 16

// One item goes up a row, and another down.
kernel void linkWords(global uint4 * words, int rowWords, int rows)
{
  if (ITEM >= 2 * (size_t)rows)
  {
    return;
  }
  const bool isUp = ITEM < rows;
  global uint * row = (global uint *)(words + (isUp ? ITEM : ITEM - rows));
  const size_t pitch = 4 * (size_t)rows;
  int nearest = -1;
  for (int first = 0; first < rowWords; first += BATCH)
  {
    uint contours[BATCH];
    UNROLL for (int i = 0; i < BATCH; ++i)
    {
      const int word = isUp ? first + i : rowWords - 1 - first - i;
      contours[i] = first + i < rowWords ? row[pitch * word + 1] : 0;
    }
    UNROLL for (int i = 0; i < BATCH; ++i)
    {
      const int word = isUp ? first + i : rowWords - 1 - first - i;
      if (first + i < rowWords)
      {
        row[pitch * word + (isUp ? 2 : 3)] = nearest;
      }
      nearest = contours[i] == 0 ? nearest : 32 * word + (isUp ? HighestBit(contours[i]) : LowestBit(contours[i]));
    }
  }
}

// An item does one x of ROWS rows. The output has `width` pixels of each row, from `start`.
kernel void measureRows(global const uint4 * restrict words,
                        int rows,
                        global OUTPUT * restrict output,
                        int start,
                        int width,
                        global const OUTPUT * restrict positions,
                        OUTPUT spacing,
                        int finish)
{
  if (ITEM >= DivideUp(rows, ROWS) * width)
  {
    return;
  }
  const int firstRow = (uint)ITEM / width * ROWS;
  const int column = (uint)ITEM % width;
  const int x = start + column;
  const int bit = x & 31;
  const OUTPUT position = positions[x];
  UNROLL for (int i = 0; i < ROWS; ++i)
  {
    const int row = firstRow + i;
    if (row < rows)
    {
      const uint4 word = words[(x >> 5) * rows + row];
      const uint below = word.y << (31 - bit);
      const uint above = word.y >> bit;
      const int left = below != 0 ? x - (int)clz(below) : (int)word.z;
      const int right = above != 0 ? x + LowestBit(above) : (int)word.w;
      const OUTPUT toLeft = left < 0 ? FAR : Squared((OUTPUT)left * spacing - position);
      const OUTPUT toRight = right < 0 ? FAR : Squared((OUTPUT)right * spacing - position);
      output[row * width + column] = Finished(NEARER(toLeft, toRight), (word.x >> bit & 1) != 0, finish);
    }
  }
}
