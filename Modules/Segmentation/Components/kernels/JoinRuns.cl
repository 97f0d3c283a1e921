// Connected components of a mask, by lock-free union-find over its runs. The union by an atomic minimum follows Komura
// (2015), and Playne and Hawick (2018).
//
// There are far fewer runs than pixels, and bit operations find where the runs of two rows touch, 32 pixels at a time.
// The earlier root always wins, so a component's root is its first run, and ranking the roots gives ITK's numbering.

#include "Runs.clh"

// The contacts but those that begin a stretch of `overlap` with a `bridged` pixel.
INLINE uint Unbridged(uint contacts, uint overlap, uint bridged)
{
  bridged &= overlap;
  UNROLL for (int step = 1; step < 32; step *= 2)
  {
    bridged |= bridged >> step & overlap;
    overlap &= overlap >> step;
  }
  return contacts & ~bridged;
}

// An item joins one word's runs to those of earlier rows. Bit i of `neighbours` stands for the row at the offset
// whose y, z and w are the ternary digits of i, less one.
kernel void joinRuns(global const uint * restrict mask,
                     global const uint * restrict runsBefore,
                     global uint * parents,
                     uint neighbours,
                     int4 grid,
                     int isFullyConnected)
{
  if (ITEM >= VolumeOf(grid))
  {
    return;
  }
  const int4 position = PositionOf(ITEM, grid);
  const Word own = WordAt(mask, ITEM, position.x == 0);
  const uint diagonal = isFullyConnected ? ~0U : 0;
  if ((own.bits | (own.left & diagonal)) == 0)
  {
    return;
  }
  const uint ownBefore = runsBefore[ITEM];
  while (neighbours != 0)
  {
    const uint i = 31 - clz(neighbours);
    neighbours ^= 1U << i;
    const int4 place = position + (int4)(1, i % 3, i / 3 % 3, i / 9) - 1;
    if (IsInside(place, grid))
    {
      const int index = IndexOf(place, grid);
      const Word other = WordAt(mask, index, position.x == 0);
      const uint otherBefore = runsBefore[index];
      // Two runs touch once: where the later one starts.
      uint contacts =
        (own.starts & (other.bits | (other.left & diagonal))) | (other.starts & (own.bits | (own.left & diagonal)));
      // Where the two rows before these along y touch too, or the row between them is set, other items make the join.
      const int dy = (int)(i % 3) - 1;
      if (i < 12 && contacts != 0 && (dy != 0 || position.y > 0))
      {
        const uint bridged = dy != 0 ? mask[index - dy * grid.x] : mask[ITEM - grid.x] & mask[index - grid.x];
        contacts = Unbridged(contacts, own.bits & other.bits, bridged);
      }
      while (contacts != 0)
      {
        const int bit = 31 - clz(contacts);
        contacts ^= 1U << bit;
        Join(parents, RunAt(own, ownBefore, bit), RunAt(other, otherBefore, bit));
      }
    }
  }
}

kernel void rankRuns(global uint * parents,
                     global const uint * restrict rootBits,
                     global const uint * restrict rootsBefore,
                     global uint * restrict ranks,
                     int runs)
{
  if (ITEM < runs)
  {
    ranks[ITEM] = RankOf(RootOf(parents, ITEM), rootBits, rootsBefore);
  }
}
