// Sets of pixels for work that spreads from pixel to pixel. A set has a bit per pixel, and a list of its words that are
// not zero, so a round costs only as much as its pixels.
//
// A round empties one set and fills the other. Their counts take turns among three places, so that one can be cleared
// while the other two are in use. A third set collects pixels over many rounds.
//
// Items would queue at the count of a large set, and list its words in no order. So without `lists` they only set bits,
// and ListWords() makes the list afterwards.

#include "Numbering.cl"

// Places in `counts`, after those three.
#define COLLECTED 3
#define NEXT_ROUND 4

typedef struct
{
  global uint * bits;
  global uint * list;
  global uint * count;
  bool lists;
} Set;

#define WORKLIST_PARAMETERS global uint *sets, global uint *counts, uint round, int lists
#define SET_AT(number, place)                                                                                          \
  ((Set){ sets + 2 * (number)*DivideUp(total, 32),                                                                     \
          sets + (2 * (number) + 1) * DivideUp(total, 32),                                                             \
          counts + (place),                                                                                            \
          lists })
#define DUE_IN(round) SET_AT((round) % 2, (round) % 3)
#define COLLECTION SET_AT(2, COLLECTED)

INLINE void Insert(Set set, uint p)
{
  const uint bit = 1U << p % 32;
  if ((ATOMIC_LOAD(set.bits + p / 32) & bit) != 0)
  {
    return;
  }
  if (!set.lists)
  {
    atomic_or(set.bits + p / 32, bit);
  }
  else if (atomic_or(set.bits + p / 32, bit) == 0)
  {
    set.list[atomic_inc(set.count)] = p / 32;
  }
}

// Lists a group's LISTED words. The set's count starts at 0.
INLINE void ListWords(Set set, uint words, local uint * room, local uint * start)
{
  const uint first = GROUP * LISTED + get_local_id(0) * (LISTED / GROUP_SIZE);
  const uint end = min(first + LISTED / GROUP_SIZE, words);
  uint count = 0;
  for (uint word = first; word < end; ++word)
  {
    count += set.bits[word] != 0;
  }
  uint total = 0;
  uint entry = TakeNumbers(count, &total, room);
  if (get_local_id(0) == 0)
  {
    *start = total != 0 ? atomic_add(set.count, total) : 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  entry += *start;
  for (uint word = first; count != 0 && word < end; ++word)
  {
    if (set.bits[word] != 0)
    {
      set.list[entry++] = word;
    }
  }
}

// Removes the lowest bit, and gives its position.
INLINE uint TakeLowest(uint * bits)
{
  const uint lowest = *bits & -*bits;
  *bits ^= lowest;
  return 31 - clz(lowest);
}

// LANES items share a word. This removes one lane's bits from the set, and gives them.
INLINE uint TakeShare(Set set, uint word, uint lane)
{
#if LANES == 1
  const uint bits = set.bits[word];
  set.bits[word] = 0;
  return bits;
#else
  const uint share = UINT_MAX / ((1U << LANES) - 1) << lane;
  return atomic_and(set.bits + word, ~share) & share;
#endif
}
