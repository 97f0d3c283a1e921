// The value of a rank in large windows. The pixels of a block and its halo are sorted once, as in the method of Suomela
// (2014), and a window's result is then the n-th of that list that lies in the window.
//
// For each coordinate along each axis, a *row* of bits marks the entries of the list that lie below it. So two rows per
// axis give a box's entries, a word at a time, and counting bits finds the n-th. A window is a union of boxes.
//
// An entry is a key above a *place*, which holds the pixel's coordinates in the block's halo. Only the first AXES axes
// have rows.

#include "Keys.clh"

typedef struct
{
  int4 size;
  int4 start; // of the first block's halo, in the input
  int4 outputSize;
  int4 block;
  int4 side; // with the halo
  int4 grid;
  int4 shifts;
  int count; // the entries in a list, with those that fill it up
  int covers;
  int parts;
  int members;
  int repeatsEdge;
  float share;
} Layout;

#if ENTRY_SIZE == 16
typedef ulong2 Entry;
#define NOWHERE UINT_MAX
#define ENTRY(key, place) (Entry)(key, place)
#define KEY_OF(entry) (entry).x
#define PLACE_OF(entry) ((uint)(entry).y)
#define PRECEDES(a, b) ((a).x < (b).x)
#else
#if ENTRY_SIZE == 8
typedef ulong Entry;
#define PLACE_BITS 32
#else
typedef uint Entry;
#define PLACE_BITS (32 - 8 * INPUT_SIZE)
#endif
#define NOWHERE (UINT_MAX >> (32 - PLACE_BITS))
#define ENTRY(key, place) ((Entry)(key) << PLACE_BITS | (place))
#define KEY_OF(entry) ((entry) >> PLACE_BITS)
#define PLACE_OF(entry) ((uint)(entry)&NOWHERE)
#define PRECEDES(a, b) ((a) < (b))
#endif

INLINE ulong UnsignedKey(INPUT value)
{
  return ((ulong)TO_KEY(value) + ((ulong)INPUT_IS_SIGNED << (8 * INPUT_SIZE - 1))) & ULONG_MAX >> (64 - 8 * INPUT_SIZE);
}

INLINE uint PlaceOf(int4 position, int4 shifts)
{
  return position.x | position.y << shifts.y | position.z << shifts.z | position.w << shifts.w;
}

INLINE int4 PositionAt(uint place, int4 shifts)
{
  const int4 above = (int4)(place) >> shifts;
  return above - ((int4)(above.yzw, 0) << ((int4)(shifts.yzw, shifts.w) - shifts));
}

// Each axis's first row.
INLINE int4 FirstRows(int4 side)
{
  return (int4)(0, side.x + 1, side.x + side.y + 2, side.x + side.y + side.z + 3);
}

INLINE int RowCount(int4 side)
{
  return side.x + side.y + (AXES > 2 ? side.z : 0) + (AXES > 3 ? side.w : 0) + AXES;
}

// Of the window whose lowest corner is at this position in the input; -1 if no pixel counts.
INLINE int RankFor(int4 corner, global const int4 * boxes, const Layout * layout)
{
  int entries = layout->members;
  if (!layout->repeatsEdge &&
      !(IsInside(corner, layout->size) && IsInside(corner + layout->side - layout->block, layout->size)))
  {
    entries = 0;
    for (int part = layout->covers; part < layout->covers + layout->parts; ++part)
    {
      const int4 low = corner + boxes[2 * part];
      entries += VolumeOf(max(min(low + boxes[2 * part + 1], layout->size) - max(low, (int4)0), (int4)0));
    }
  }
  // ITK multiplies in float.
  return min((int)(layout->share * (float)(entries - 1)), entries - 1);
}

// Sets `result` to the entries in the window of the pixel whose rows are `at`. ROW(n) gives a row's bits.
#define IN_RANGE(axis) (ROW(high.axis) & ~ROW(low.axis))
#define FIND_MEMBERS(result, at)                                                                                       \
  result = 0;                                                                                                          \
  for (int box = 0; box < (IS_BOX ? 1 : layout.covers); ++box)                                                         \
  {                                                                                                                    \
    const int4 low = IS_BOX ? (at) : (at) + boxes[2 * box];                                                            \
    const int4 high = low + (IS_BOX ? window : boxes[2 * box + 1]);                                                    \
    result |=                                                                                                          \
      IN_RANGE(x) & IN_RANGE(y) & (AXES > 2 ? IN_RANGE(z) : IN_RANGE(x)) & (AXES > 3 ? IN_RANGE(w) : IN_RANGE(x));     \
  }

// Counted from 0.
INLINE int NthBit(ulong bits, int n)
{
  int bit = 0;
  UNROLL for (int width = 32; width > 0; width /= 2)
  {
    const int below = popcount((uint)(bits >> bit) & UINT_MAX >> (32 - width));
    bit += n >= below ? width : 0;
    n -= n >= below ? below : 0;
  }
  return bit;
}

INLINE OUTPUT ValueAt(global const INPUT * input, int4 position, int4 size)
{
  const INPUT value = FROM_KEY(TO_KEY(input[IndexOf(ClampedPosition(position, size), size)]));
  return CAST(OUTPUT, value);
}

#if IS_CPU
#include "BlockRanksCpu.clh"
#else
#include "BlockRanksGpu.clh"
#endif
