// Finds the nearest or the FARTHEST pixel on a label's surface, by branch and bound in a tree of its patches. The cost
// follows the surfaces' areas, and not the number of labels, their extents or their distances.
//
// An item takes the pixels of one patch, and starts each search from the last one's answer. Where only the largest
// distance is wanted, the items of a set share the largest so far, and drop what cannot pass it.

#include "Patches.clh"

// The `count` patches from `first` have surface pixels. They are dealt evenly to the leaves, which are a power of two.
// Node n of the tree has the children 2n and 2n + 1, and its box is at `root` + n.
typedef struct
{
  uint first;
  uint count;
  uint leaves;
  uint root;
} Set;

typedef struct
{
  int4 low;
  int4 high;
} Bounds;

// The search is for the least cost.
typedef struct
{
  VECTOR(REAL, 4) weights;
  int4 from;
  int4 found;
  REAL cost;
} Search;

// No pixel of the box costs less, even after rounding.
INLINE REAL CostOf(const Search * search, int4 low, int4 high)
{
  const int4 gap =
    FARTHEST ? max(search->from - low, high - search->from) : clamp(search->from, low, high) - search->from;
  const VECTOR(REAL, 4) length = CONVERT(REAL, 4)(gap);
  const VECTOR(REAL, 4) terms = length * length * search->weights;
  return (FARTHEST ? -1 : 1) * (terms.x + terms.y + terms.z + terms.w);
}

INLINE void SearchPatch(Search * search, global const Patch * patch)
{
  const int4 corner = vload4(0, patch->corner);
  if (CostOf(search, corner, corner + PLACE_OF(63)) < search->cost)
  {
    FOR_BITS(bit, patch->surface)
    {
      const int4 pixel = corner + PLACE_OF(bit);
      const REAL cost = CostOf(search, pixel, pixel);
      search->found = cost < search->cost ? pixel : search->found;
      search->cost = cost < search->cost ? cost : search->cost;
    }
  }
}

// It ends once the cost is no more than `enough`. A bit of the trail says that a level's other child is yet to be
// tried.
INLINE void SearchTree(Search * search, Set set, global const Patch * patches, global const Bounds * boxes, REAL enough)
{
#define NODE_COST(node) CostOf(search, boxes[set.root + (node)].low, boxes[set.root + (node)].high)
  uint node = 1;
  uint trail = 0;
  while (search->cost > enough)
  {
    if (NODE_COST(node) < search->cost)
    {
      if (node < set.leaves)
      {
        node = 2 * node + (NODE_COST(2 * node + 1) < NODE_COST(2 * node) ? 1 : 0);
        trail = 2 * trail + 1;
        continue;
      }
      const int shift = 31 - clz(set.leaves);
      const ulong dealt = (ulong)set.count * (node - set.leaves);
      for (uint i = dealt >> shift; i < (dealt + set.count) >> shift; ++i)
      {
        SearchPatch(search, patches + set.first + i);
      }
    }
    if (trail == 0)
    {
      return;
    }
    const int up = 31 - clz(trail & -trail);
    node = node >> up ^ 1;
    trail = trail >> up ^ 1;
  }
}

// Takes `count` patches from `first`. Each gives the `largest` square of its pixels that are astray, from the other
// set of its pair, or if FARTHEST, of those on the surface, from its own. A smaller one will do if another patch has
// more. `floors` has a float for each set that is no more than that maximum. Surface pixels give their `squares` too,
// the first of which has the number `firstPixel`.
kernel void searchPatches(global const Patch * restrict patches,
                          global const Set * restrict sets,
                          global const Bounds * restrict boxes,
                          global const REAL * restrict weights,
                          global uint * floors,
                          int first,
                          int count,
                          global REAL * restrict largest,
                          global REAL * restrict squares,
                          uint firstPixel)
{
  if (ITEM >= count)
  {
    return;
  }
  const Patch own = patches[first + ITEM];
  const uint number = own.key >> 32;
  const Set set = sets[FARTHEST ? number : number ^ 1];
  const int4 corner = vload4(0, own.corner);
  Search search;
  search.weights = vload4(0, weights);
  search.found = vload4(0, patches[set.first].corner) + PLACE_OF(63 - clz(patches[set.first].surface));
  uint pixel = (uint)own.key - firstPixel;
  REAL most = 0;
  FOR_BITS(bit, own.surface | own.astray)
  {
    const REAL known = fmax(most, (REAL)as_float(ATOMIC_LOAD(floors + number)));
    const bool isListed = squares != 0 && (own.surface >> bit & 1) != 0;
    const bool counts = FARTHEST || (own.astray >> bit & 1) != 0;
    if (!isListed && !counts)
    {
      continue;
    }
    search.from = corner + PLACE_OF(bit);
    search.cost = FARTHEST ? -known : CostOf(&search, search.found, search.found);
    SearchTree(&search, set, patches, boxes, FARTHEST ? -INFINITY : isListed ? 0 : known);
    if (isListed)
    {
      squares[pixel++] = search.cost;
    }
    if (counts && fabs(search.cost) > known)
    {
      most = fabs(search.cost);
      atomic_max(floors + number, as_uint((float)most * (1 - 0x1p-20f)));
    }
  }
  largest[ITEM] = most;
}
