// Numbers the runs of a mask before they are joined, and the roots among them afterwards.

#include "Numbering.clh"
#include "Runs.clh"

// How many runs start in each of the WORDS words of a place, and in all.
INLINE uint CountStarts(global const uint * mask, int pitch, int words, uint place, uint * counts)
{
  uint total = 0;
  uint x = place * WORDS % pitch;
  UNROLL for (int i = 0; i < WORDS; ++i)
  {
    const uint index = place * WORDS + i;
    counts[i] = index < words ? popcount(WordAt(mask, index, x == 0).starts) : 0;
    total += counts[i];
    x = x + 1 < pitch ? x + 1 : 0;
  }
  return total;
}

kernel void countRuns(NUMBERING_PARAMETERS, global const uint * restrict mask, int pitch, int words)
{
  local uint room[ROOM];
  uint total = 0;
  FOR_TURNS(place)
  {
    uint counts[WORDS];
    total += CountStarts(mask, pitch, words, place, counts);
  }
  StoreCount(total, groupCounts, room);
}

// Each run also becomes its own parent.
kernel void numberRuns(NUMBERING_PARAMETERS,
                       global const uint * restrict mask,
                       int pitch,
                       int words,
                       global uint * restrict runsBefore,
                       global uint * restrict parents)
{
  local uint room[ROOM];
  const uint first = FirstNumber(groupCounts, room);
  uint next = first;
  FOR_TURNS(place)
  {
    uint counts[WORDS];
    uint before = TakeNumbers(CountStarts(mask, pitch, words, place, counts), &next, room);
    UNROLL for (int i = 0; i < WORDS; ++i)
    {
      if (place * WORDS + i < words)
      {
        runsBefore[place * WORDS + i] = before;
      }
      before += counts[i];
    }
  }
  for (uint run = first + get_local_id(0); run < next; run += GROUP_SIZE)
  {
    parents[run] = run;
  }
}

// A bit for each of the 32 runs from `first` on.
INLINE uint RootBits(global const uint * parents, uint first, uint runs)
{
  uint bits = 0;
#if !IS_CPU
  if (first + 32 <= runs)
  {
    PACKET(uint, 32) block;
    LOAD_PACKET(block, global, parents + first)
    UNROLL for (uint i = 0; i < 32; ++i)
    {
      bits |= block.at[i] == first + i ? 1U << i : 0;
    }
    return bits;
  }
#endif
  for (uint i = 0; i < min(runs - first, 32U); ++i)
  {
    bits |= parents[first + i] == first + i ? 1U << i : 0;
  }
  return bits;
}

kernel void markRoots(NUMBERING_PARAMETERS,
                      global const uint * restrict parents,
                      int runs,
                      global uint * restrict rootBits)
{
  local uint room[ROOM];
  uint total = 0;
  FOR_TURNS(place)
  {
    if (place < places)
    {
      const uint bits = RootBits(parents, 32 * place, runs);
      rootBits[place] = bits;
      total += popcount(bits);
    }
  }
  StoreCount(total, groupCounts, room);
}

kernel void numberRoots(NUMBERING_PARAMETERS, global const uint * restrict rootBits, global uint * restrict rootsBefore)
{
  local uint room[ROOM];
  uint next = FirstNumber(groupCounts, room);
  FOR_TURNS(place)
  {
    const uint before = TakeNumbers(place < places ? popcount(rootBits[place]) : 0, &next, room);
    if (place < places)
    {
      rootsBefore[place] = before;
    }
  }
}
