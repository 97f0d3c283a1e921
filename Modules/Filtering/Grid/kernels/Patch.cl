// Cuts an output into patches of SPAN scalars by RUN rows, one per item. On a GPU SPAN is 1, so that access is
// coalesced for any row length; on a CPU it is long, so that the divisions here do not count.

typedef struct
{
  int4 First;
  int EndX;
  int EndY;
} Patch;

// size.x counts scalars. False if this item has no patch.
INLINE bool FindPatch(int4 size, Patch * patch)
{
  const int4 grid = (int4)(DivideUp(size.x, SPAN), DivideUp(size.y, RUN), size.z, size.w);
  if (ITEM >= (size_t)VolumeOf(grid))
  {
    return false;
  }
  const int4 first = PositionOf(ITEM, grid) * (int4)(SPAN, RUN, 1, 1);
  patch->First = first;
  patch->EndX = SPAN == 1 || size.x - first.x > SPAN ? first.x + SPAN : size.x;
  patch->EndY = RUN == 1 || size.y - first.y > RUN ? first.y + RUN : size.y;
  return true;
}

// Where a position's entries are in a table that holds those of the four axes one after another.
INLINE uint4 EntriesOf(int4 position, int4 size)
{
  const uint4 count = as_uint4(size);
  return as_uint4(position) + (uint4)(0, count.x, count.x + count.y, count.x + count.y + count.z);
}
