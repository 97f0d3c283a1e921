// What all users of a PixelGraph need: its borders, and the ends of chains of links.

#include "PixelGraph.cl"

// Bit 2a stands for the start of axis a, and the next one for its end.
kernel void findBorders(global uchar * restrict borders, int4 size, int dimension)
{
  int x = size.x;
  int rowSides = 0;
  FOR_PIXELS(p, VolumeOf(size))
  {
    if (x == size.x)
    {
      const int4 position = PositionOf(p, size);
      const int4 sides = ((position == 0) & (int4)(0, 4, 16, 64)) | ((position == size - 1) & (int4)(0, 8, 32, 128));
      rowSides = (sides.y | sides.z | sides.w) & ((1 << 2 * dimension) - 1);
      x = position.x;
    }
    borders[p] = rowSides | (x == 0 ? 1 : 0) | (x == size.x - 1 ? 2 : 0);
    ++x;
  }
}

// Pointer jumping: every launch makes each chain at least 16 times shorter. A link that another item has just changed
// leads to the same end.
kernel void followLinks(global uint * links, global uint * isUnfinished, int total)
{
  FOR_PIXELS(p, total)
  {
    uint link = ATOMIC_LOAD(links + p);
    if (link < END)
    {
      for (int hop = 0; hop < 16 && link < END; ++hop)
      {
        link = ATOMIC_LOAD(links + link);
      }
      ATOMIC_STORE(links + p, link);
      if (link < END && ATOMIC_LOAD(isUnfinished) == 0)
      {
        ATOMIC_STORE(isUnfinished, 1);
      }
    }
  }
}
