// Keeps the connected groups of candidates that hold a strong one.
//
// A candidate's grade has bit 0 set above the lower threshold, and bit 1 above the upper one. Its label numbers its
// group from 1. `kept` has a bit per label. An item takes RUN pixels, as packets.

#define STRONG 2

INLINE void Keep(volatile global uint * kept, uint label)
{
  // Most pixels belong to a few large groups, whose bits are set already.
  if ((ATOMIC_LOAD(kept + label / 32) >> label % 32 & 1) == 0)
  {
    atomic_or(kept + label / 32, 1U << label % 32);
  }
}

kernel void markStrongEdges(global const uint * restrict labels,
                            global const uchar * restrict grades,
                            volatile global uint * kept,
                            int count)
{
  if (ITEM >= DivideUp(count, RUN))
  {
    return;
  }
  const int first = ITEM * RUN;
  if (count - first < RUN)
  {
    for (int i = first; i < count; ++i)
    {
      if ((grades[i] & STRONG) != 0)
      {
        Keep(kept, labels[i]);
      }
    }
    return;
  }
  PACKET(uchar, RUN) own;
  LOAD_PACKET(own, global, grades + first)
  uint previous = 0;
  UNROLL for (int i = 0; i < RUN; ++i)
  {
    if ((own.at[i] & STRONG) != 0 && labels[first + i] != previous)
    {
      previous = labels[first + i];
      Keep(kept, previous);
    }
  }
}

INLINE OUTPUT IsKept(global const uint * restrict kept, uint label)
{
  return kept[label / 32] >> label % 32 & 1;
}

kernel void paintKeptEdges(global const uint * restrict labels,
                           global const uint * restrict kept,
                           global OUTPUT * restrict output,
                           int count)
{
  if (ITEM >= DivideUp(count, RUN))
  {
    return;
  }
  const int first = ITEM * RUN;
  if (count - first < RUN)
  {
    for (int i = first; i < count; ++i)
    {
      output[i] = IsKept(kept, labels[i]);
    }
    return;
  }
  PACKET(uint, RUN) own;
  LOAD_PACKET(own, global, labels + first)
  PACKET(OUTPUT, RUN) results;
  UNROLL for (int i = 0; i < RUN; ++i)
  {
    results.at[i] = IsKept(kept, own.at[i]);
  }
  STORE_PACKET(results, global, output + first)
}
