// What all users of a PixelGraph need: its borders, and the ends of chains of links.

#include "PixelGraph.clh"

// Bit 2a stands for the start of axis a, and the next one for its end.
kernel void findBorders(global uchar * restrict borders, int4 size, int dimension)
{
  int x = size.x;
  int rowSides = 0;
  FOR_RUN(p, VolumeOf(size))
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

#define HOPS 64

// An item follows so many chains abreast, so that they wait for memory together.
#define CHAINS (IS_CPU ? 1 : RUN)

// Pointer jumping: every launch makes each chain at least HOPS times shorter. A link that another item has just changed
// leads to the same end.
kernel void followLinks(global uint * links, global uint * isUnfinished, int total)
{
  for (int turn = 0; turn < RUN; turn += CHAINS)
  {
    const uint first = IS_CPU ? ITEM * RUN + turn : GROUP * GROUP_SIZE * RUN + get_local_id(0);
    uint chains[CHAINS];
    bool isOpen[CHAINS];
    uint ended = END;
    UNROLL for (int i = 0; i < CHAINS; ++i)
    {
      chains[i] = first + i * GROUP_SIZE < total ? ATOMIC_LOAD(links + first + i * GROUP_SIZE) : END;
      isOpen[i] = chains[i] < END;
      ended &= chains[i];
    }
    for (int hop = 0; hop < HOPS && ended == 0; ++hop)
    {
      ended = END;
      UNROLL for (int i = 0; i < CHAINS; ++i)
      {
        chains[i] = chains[i] < END ? ATOMIC_LOAD(links + chains[i]) : chains[i];
        ended &= chains[i];
      }
    }
    UNROLL for (int i = 0; i < CHAINS; ++i)
    {
      if (isOpen[i])
      {
        ATOMIC_STORE(links + first + i * GROUP_SIZE, chains[i]);
      }
    }
    if (ended == 0 && ATOMIC_LOAD(isUnfinished) == 0)
    {
      ATOMIC_STORE(isUnfinished, 1);
    }
  }
}
