// Sets of pixels for work that spreads from pixel to pixel. A set has a bit per pixel, and a list of its words that are
// not zero, so a round costs only as much as its pixels.
//
// A round empties one set and fills the other. Their counts take turns among three places, so that one can be cleared
// while the other two are in use. A third set collects pixels over many rounds.

// Places in `counts`, after those three.
#define COLLECTED 3
#define NEXT_ROUND 4

typedef struct
{
  global uint * bits;
  global uint * list;
  global uint * count;
} Set;

#define WORKLIST_PARAMETERS global uint *sets, global uint *counts, uint round
#define SET_AT(number, place)                                                                                          \
  ((Set){ sets + 2 * (number)*DivideUp(total, 32), sets + (2 * (number) + 1) * DivideUp(total, 32), counts + (place) })
#define DUE_IN(round) SET_AT((round) % 2, (round) % 3)
#define COLLECTION SET_AT(2, COLLECTED)

INLINE void Insert(Set set, uint p)
{
  const uint bit = 1U << p % 32;
  if ((ATOMIC_LOAD(set.bits + p / 32) & bit) == 0 && atomic_or(set.bits + p / 32, bit) == 0)
  {
    set.list[atomic_inc(set.count)] = p / 32;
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
