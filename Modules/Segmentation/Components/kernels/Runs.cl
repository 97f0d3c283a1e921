// The runs of a mask with one bit per pixel: its stretches of set bits along x, numbered in raster order.

typedef struct
{
  uint bits;
  uint left;   // each pixel's left neighbour
  uint starts; // the pixels that begin a run
} Word;

INLINE Word WordAt(global const uint * mask, int index, bool isFirstInRow)
{
  const uint bits = mask[index];
  const uint left = bits << 1 | (isFirstInRow ? 0 : mask[index - 1] >> 31);
  const Word word = { bits, left, bits & ~left };
  return word;
}

// The last run that starts at or before a bit. `before` counts the runs that start in earlier words.
INLINE uint RunAt(Word word, uint before, int bit)
{
  return before + popcount(word.starts << (31 - bit)) - 1;
}

// How many of the runs before this one are the first of their component.
INLINE uint RankOf(uint root, global const uint * rootBits, global const uint * rootsBefore)
{
  return rootsBefore[root / 32] + popcount(rootBits[root / 32] & ((1U << root % 32) - 1));
}

// A run's parent is an earlier run of its component, or itself. Paths are halved on the way up: any ancestor is a
// valid parent, so items that race here all write right values. A stale read gives an ancestor too, so the reads may
// come from a core's own cache, which spares a large component's root from being fetched by every item.
INLINE uint RootOf(global uint * parents, uint run)
{
  uint parent = ATOMIC_LOAD(parents + run);
  while (parent != run)
  {
    const uint grandparent = ATOMIC_LOAD(parents + parent);
    if (grandparent != parent)
    {
      ATOMIC_STORE(parents + run, grandparent);
    }
    run = parent;
    parent = grandparent;
  }
  return run;
}
