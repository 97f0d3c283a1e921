// Finds the connected components that hold a seed. The seeds are a mask like the components' own.

#include "Runs.clh"

kernel void seedPoints(global uint * seeds, global const int4 * restrict points, int4 grid, int count)
{
  if (ITEM < count)
  {
    const int4 point = points[ITEM];
    atomic_or(seeds + IndexOf((int4)(point.x / 32, point.yzw), grid), 1U << point.x % 32);
  }
}

// The image's border lies at `first` and `last`, which may be outside the mask.
kernel void seedBorder(global uint * restrict seeds, int4 grid, int4 first, int4 last)
{
  if (ITEM < VolumeOf(grid))
  {
    const int4 position = PositionOf(ITEM, grid);
    const uint ends = (first.x == 0 && position.x == 0 ? 1 : 0) | (last.x / 32 == position.x ? 1U << last.x % 32 : 0);
    seeds[ITEM] = any(position.yzw == first.yzw) || any(position.yzw == last.yzw) ? ~0U : ends;
  }
}

kernel void findSeeded(global const uint * restrict mask,
                       global const uint * restrict runsBefore,
                       global const uint * restrict ranks,
                       global const uint * restrict seeds,
                       global uint * isSeeded,
                       int pitch,
                       int words)
{
  if (ITEM >= words)
  {
    return;
  }
  const uint hits = seeds[ITEM] & mask[ITEM];
  for (uint starts = hits & ~(hits << 1); starts != 0;)
  {
    const int bit = 31 - clz(starts);
    starts ^= 1U << bit;
    global uint * flag = isSeeded + ranks[RunAt(WordAt(mask, ITEM, (uint)ITEM % pitch == 0), runsBefore[ITEM], bit)];
    if (ATOMIC_LOAD(flag) == 0)
    {
      ATOMIC_STORE(flag, 1);
    }
  }
}
