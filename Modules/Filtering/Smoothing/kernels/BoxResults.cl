// Turns the totals of BoxLines.cl into pixels. `size` and `start` are those of the filter's input.
//
// With a TILE, the totals are transposed: a GPU runs along x only slowly, so it swaps x with all the other axes before
// that pass, and swaps back here. A group moves a square through local memory, so both sides are coalesced.

#include "BoxTerms.clh"

INLINE SUM CountAcrossRow(int row, int4 size, int4 start, int4 outputSize, int4 radius)
{
  const int4 centre = start + PositionOf(row * outputSize.x, outputSize);
  return (SUM)CountAlong(centre.y, radius.y, size.y) * (SUM)CountAlong(centre.z, radius.z, size.z) *
         (SUM)CountAlong(centre.w, radius.w, size.w);
}

#if TILE

#define EACH_OF_TILE(across, down)                                                                                     \
  UNROLL for (int step = 0, down = get_local_id(0) / TILE, across = get_local_id(0) % TILE;                            \
              step < TILE * TILE / GROUP_SIZE;                                                                         \
              ++step, down += GROUP_SIZE / TILE)

// Where this group's square starts in a source of this width.
INLINE int2 CornerOf(int width)
{
  const uint tiles = DivideUp(width, TILE);
  return (int2)(GROUP % tiles * TILE, GROUP / tiles * TILE);
}

INLINE void LoadTile(local Total (*tile)[TILE + 1], global const Total * source, int2 corner, int width, int height)
{
  EACH_OF_TILE(x, y)
  {
    tile[y][x] = source[Clamped(corner.y + y, height) * width + Clamped(corner.x + x, width)];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
}

kernel void boxTranspose(global const Total * restrict source, global Total * restrict target, int width, int height)
{
  local Total tile[TILE][TILE + 1];
  const int2 corner = CornerOf(width);
  LoadTile(tile, source, corner, width, height);
  EACH_OF_TILE(y, x)
  {
    if (corner.x + x < width && corner.y + y < height)
    {
      target[(corner.x + x) * height + corner.y + y] = tile[y][x];
    }
  }
}

#endif

kernel void boxResults(global const Total * restrict totals,
                       global OUTPUT * restrict output,
                       int4 size,
                       int4 start,
                       int4 outputSize,
                       int4 radius,
                       int components,
                       float unit)
{
  const int rows = outputSize.y * outputSize.z * outputSize.w;
  const int columns = outputSize.x * components;
#if TILE
  local Total tile[TILE][TILE + 1];
  local SUM counts[TILE];
  const int2 corner = CornerOf(rows);
  if (get_local_id(0) < TILE)
  {
    counts[get_local_id(0)] =
      CountAcrossRow(Clamped(corner.x + get_local_id(0), rows), size, start, outputSize, radius);
  }
  LoadTile(tile, totals, corner, rows, columns);
  EACH_OF_TILE(column, row)
  {
    if (corner.x + row < rows && corner.y + column < columns)
    {
      const SUM count = counts[row] * CountAlong(start.x + (corner.y + column) / components, radius.x, size.x);
      output[(corner.x + row) * columns + corner.y + column] = ResultOf(tile[column][row], count, unit);
    }
  }
#else
  if (ITEM >= rows)
  {
    return;
  }
  const SUM across = CountAcrossRow(ITEM, size, start, outputSize, radius);
  totals += ITEM * columns;
  output += ITEM * columns;
  for (int column = 0; column < columns; ++column)
  {
    const int x = components == 1 ? column : column / components;
    output[column] = ResultOf(totals[column], across * CountAlong(start.x + x, radius.x, size.x), unit);
  }
#endif
}
