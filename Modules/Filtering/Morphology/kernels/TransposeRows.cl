// Turns a matrix's rows into columns. A group moves a square of TILE pixels through local memory, so that both its
// reads and its writes are adjacent. PIXEL is any type of the pixels' size.

kernel void transpose(global const PIXEL * restrict input, global PIXEL * restrict output, int columns, int rows)
{
  // The extra word puts a column's pixels in different banks.
  local PIXEL tile[TILE][TILE + (PIXEL_SIZE < 4 ? 4 / PIXEL_SIZE : 1)];
  const uint across = DivideUp(columns, TILE);
  const int left = GROUP % across * TILE;
  const int top = GROUP / across * TILE;
  const uint item = get_local_id(0);
  global const PIXEL * source = input + ((long)top * columns + left);
  global PIXEL * target = output + ((long)left * rows + top);
  _Pragma("unroll 16") for (uint pass = 0; pass < TILE * TILE; pass += GROUP_SIZE)
  {
    const int x = (pass + item) % TILE;
    const int y = (pass + item) / TILE;
    if (y < TILE)
    {
      tile[y][x] = left + x < columns && top + y < rows ? source[(long)y * columns + x] : 0;
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  _Pragma("unroll 16") for (uint pass = 0; pass < TILE * TILE; pass += GROUP_SIZE)
  {
    const int y = (pass + item) % TILE;
    const int x = (pass + item) / TILE;
    if (x < TILE && left + x < columns && top + y < rows)
    {
      target[(long)x * rows + y] = tile[y][x];
    }
  }
}
