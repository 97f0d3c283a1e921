// Connected components of a mask, by lock-free union-find over its runs.
//
// There are far fewer runs than pixels, and bit operations find where the runs of two rows touch, 32 pixels at a time.
// The earlier root always wins, so a component's root is its first run, and ranking the roots gives ITK's numbering.

#include "Runs.cl"

// There is one count more than there are words, so that the scan ends with the total.
kernel void countRuns(global const uint * restrict mask, global uint * restrict counts, int pitch, int words)
{
  if (ITEM <= words)
  {
    counts[ITEM] = ITEM < words ? popcount(WordAt(mask, ITEM, (uint)ITEM % pitch == 0).starts) : 0;
  }
}

kernel void separateRuns(global uint * parents, int runs)
{
  if (ITEM < runs)
  {
    parents[ITEM] = ITEM;
  }
}

INLINE void Join(global uint * parents, uint a, uint b)
{
  a = RootOf(parents, a);
  b = RootOf(parents, b);
  while (a != b)
  {
    const uint later = a > b ? a : b;
    b = a > b ? b : a;
    // If the later run is no longer a root, this gives its true parent, so every turn climbs.
    const uint parent = atomic_cmpxchg(parents + later, later, b);
    a = parent == later ? b : RootOf(parents, parent);
  }
}

// An item joins one word's runs to those of the earlier rows at `neighbours`.
kernel void joinRuns(global const uint * restrict mask,
                     global const uint * restrict runsBefore,
                     global uint * parents,
                     constant int4 * neighbours,
                     int neighbourCount,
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
  for (int i = 0; i < neighbourCount; ++i)
  {
    if (IsInside(position + neighbours[i], grid))
    {
      const int index = IndexOf(position + neighbours[i], grid);
      const Word other = WordAt(mask, index, position.x == 0);
      const uint otherBefore = runsBefore[index];
      // Two runs touch once: where the later one starts.
      uint contacts =
        (own.starts & (other.bits | (other.left & diagonal))) | (other.starts & (own.bits | (own.left & diagonal)));
      while (contacts != 0)
      {
        const int bit = 31 - clz(contacts);
        contacts ^= 1U << bit;
        Join(parents, RunAt(own, ownBefore, bit), RunAt(other, otherBefore, bit));
      }
    }
  }
}

// An item looks at 32 runs. Here too there is one count more.
kernel void markRoots(global const uint * restrict parents,
                      global uint * restrict rootBits,
                      global uint * restrict counts,
                      int runs)
{
  if (ITEM > DivideUp(runs, 32))
  {
    return;
  }
  const int first = ITEM * 32;
  uint bits = 0;
  for (int i = 0; i < 32 && first + i < runs; ++i)
  {
    bits |= parents[first + i] == first + i ? 1U << i : 0;
  }
  rootBits[ITEM] = bits;
  counts[ITEM] = popcount(bits);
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
