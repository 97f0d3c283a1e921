// Moves pixels whose place in the input is `first` plus a step along each axis: flips, permutations, crops and shrinks.
// It is for GPUs, and needs no tables.
//
// A group takes a square of EDGE pixels, and an item a part of one column of it. With TRANSPOSES, the input's x is the
// output's y. The square is then read along y and turned in local memory, so that both sides are coalesced. Each of
// its rows then moves back by less than SKEW pixels, to where a sector of the output begins: writing part of a sector
// is slow.

#define LANES (GROUP_SIZE / EDGE)
#define MARGIN (SKEW > 1 ? (SKEW + LANES - 1) / LANES * LANES : 0)

kernel void copyStrided(
  global const INPUT * restrict input, global OUTPUT * restrict output, int first, int4 size, int4 step, int4 pitch)
{
  const int4 grid = (int4)(DivideUp(size.x + SKEW - 1, EDGE), DivideUp(size.y, EDGE), size.zw);
  const int4 corner = PositionOf(GROUP, grid) * (int4)(EDGE, EDGE, 1, 1);
  const int column = get_local_id(0) % EDGE;
  const int lane = get_local_id(0) / EDGE;
  input += first + corner.z * step.z + corner.w * step.w;

  // Places outside repeat the nearest, so that all loads are in flight at once.
  const int2 along = TRANSPOSES ? step.yx : step.xy;
  const int2 start = TRANSPOSES ? corner.yx : corner.xy;
  const int2 last = (TRANSPOSES ? size.yx : size.xy) - 1;
  input += min(start.x + column, last.x) * along.x;
  INPUT values[(MARGIN + EDGE) / LANES];
  UNROLL for (int i = 0; i < (MARGIN + EDGE) / LANES; ++i)
  {
    values[i] = input[clamp(start.y - MARGIN + lane + i * LANES, 0, last.y) * along.y];
  }
#if TRANSPOSES
  // With an odd number of words in a row, a column lies in all banks.
  local INPUT square[MARGIN + EDGE][EDGE + (INPUT_SIZE < 4 ? 4 / INPUT_SIZE : 1)];
  UNROLL for (int i = 0; i < (MARGIN + EDGE) / LANES; ++i)
  {
    square[lane + i * LANES][column] = values[i];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
  UNROLL for (int i = 0; i < EDGE / LANES; ++i)
  {
    const int y = lane + i * LANES;
    const uint row = (uint)(corner.y + y) * pitch.y + corner.z * pitch.z + corner.w * pitch.w;
    const int x = column - (int)(row % SKEW);
#if TRANSPOSES
    const INPUT value = square[MARGIN + x][y];
#else
    const INPUT value = values[i];
#endif
    if ((uint)(corner.x + x) < (uint)size.x && corner.y + y < size.y)
    {
      output[row + corner.x + x] = CAST(OUTPUT, value);
    }
  }
}
