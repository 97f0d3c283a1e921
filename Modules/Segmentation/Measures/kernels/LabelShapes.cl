// The sums that a label's second moments, surface and Euler number follow from, in two or three dimensions.
//
// A pixel looks only at the 13 neighbours before it. Where one has another label, a line in that direction enters the
// object, and Crofton's formula gives the surface from those counts (Lehmann and Legland, 2012). The pixel is a closed
// cube, and counts the corners, edges and faces that no earlier pixel of its label has, which add up to the Euler
// number.
//
// A group takes a block, and an item lines along y. The group sums in local memory, relative to the block and so in 32
// bits, and then adds to each label's record once. All sums are integers, so their order does not matter.

#include "LabelSlots.clh"

// A block's sums: x, y and z; their six products; the counts of the seven kinds of direction and of the pixels, two in
// a word; and the Euler number.
#define AT_PRODUCTS 3
#define AT_COUNTS 9
#define AT_EULER 13
#define WORDS 14

// A record has the products, the seven counts and the Euler number, modulo 2^64, each as its lower and upper word.
#define RECORD 28

#define FOR_PRODUCTS(i, j, k) UNROLL for (int i = 0, k = 0; i < 3; ++i) UNROLL for (int j = 0; j <= i; ++j, ++k)

#if GROUP_SIZE == 1
#define ADD_LOCAL(pointer, value) (*(pointer) += (value))
#else
#define ADD_LOCAL(pointer, value) atomic_add(pointer, value)
#endif

INLINE void AddWide(global uint * words, ulong value)
{
  const uint lower = (uint)value;
  const uint upper = (uint)(value >> 32) + (lower != 0 && atomic_add(words, lower) > ~lower ? 1 : 0);
  if (upper != 0)
  {
    atomic_add(words + 1, upper);
  }
}

INLINE void AddToRecord(global uint * record, const uint * sums, int4 origin)
{
  const ulong at[3] = { origin.x, origin.y, origin.z };
  const ulong count = sums[AT_COUNTS + 3] >> 16;
  FOR_PRODUCTS(i, j, k)
  {
    AddWide(record + 2 * k, sums[AT_PRODUCTS + k] + at[i] * sums[j] + at[j] * sums[i] + count * at[i] * at[j]);
  }
  UNROLL for (int kind = 0; kind < 7; ++kind)
  {
    AddWide(record + 12 + 2 * kind, sums[AT_COUNTS + kind / 2] >> kind % 2 * 16 & 0xFFFF);
  }
  AddWide(record + 26, (long)(int)sums[AT_EULER]);
}

// Neighbour i lies at the ternary digits of i, less one.
#define OFFSET_OF(i) (int4)((i) % 3 - 1, (i) / 3 % 3 - 1, (i) / 9 - 1, 0)

INLINE void TakeNeighbours(uint * sums, global const LABEL * pixel, int4 position, int4 size)
{
  uint same = 0;
  UNROLL for (int i = 0; i < 13; ++i)
  {
    same |= IsInside(position + OFFSET_OF(i), size) && pixel[IndexOf(OFFSET_OF(i), size)] == *pixel ? 1U << i : 0;
  }
  if (same == 0x1FFF)
  {
    return;
  }
  UNROLL for (int i = 0; i < 13; ++i)
  {
    const int kind = (i % 3 != 1) + 2 * (i / 3 % 3 != 1) + 4 * (i / 9 != 1) - 1;
    sums[AT_COUNTS + kind / 2] += (~same >> i & 1) << kind % 2 * 16;
  }
  // The part of the cube towards neighbour i is shared with the pixels between the two.
  UNROLL for (int i = 0; i < 27; ++i)
  {
    const uint sharers = (2 | 1 << i % 3) * (8 | 1 << i / 3 % 3 * 3) * (512 | 1 << i / 9 * 9);
    const int sign = ((i % 3 == 1) + (i / 3 % 3 == 1) + (i / 9 == 1)) % 2 == 0 ? 1 : -1;
    sums[AT_EULER] += (same & sharers) == 0 ? sign : 0;
  }
}

// The group's table has ENTRIES of a slot, counted from 1, and its sums. False if it has no room.
INLINE bool AddToBlock(local uint * table, uint slot, const uint * sums)
{
  for (uint probe = 0; probe < 4; ++probe)
  {
    local uint * entry = table + ((slot * 0x9E3779B1U >> 16) + probe) % ENTRIES * (WORDS + 1);
    const uint owner = atomic_cmpxchg(entry, 0, slot + 1);
    if (owner == 0 || owner == slot + 1)
    {
      UNROLL for (int i = 0; i < WORDS; ++i)
      {
        ADD_LOCAL(entry + 1 + i, sums[i]);
      }
      return true;
    }
  }
  return false;
}

// The `core` begins at `start` in the labels, and at `origin` in the image. A block has at most 8192 pixels.
kernel void sumShapes(global const LABEL * restrict labels,
                      int4 size,
                      int4 start,
                      int4 core,
                      int4 origin,
                      int4 block,
                      int4 grid,
                      LABEL_TABLE,
                      global uint * records)
{
  local uint table[ENTRIES * (WORDS + 1)];
  for (int i = get_local_id(0); i < ENTRIES * (WORDS + 1); i += GROUP_SIZE)
  {
    table[i] = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  const int4 corner = PositionOf(GROUP, grid) * block;
  const int4 own = min(block, core - corner);
  for (int line = get_local_id(0); line < own.x * own.z; line += GROUP_SIZE)
  {
    uint at[3] = { line % own.x, 0, line / own.x };
    const int4 first = start + corner + (int4)(at[0], 0, at[2], 0);
    global const LABEL * pixel = labels + IndexOf(first, size);
    uint sums[WORDS] = { 0 };
    for (; at[1] < own.y; ++at[1], pixel += size.x)
    {
      if (*pixel == 0)
      {
        continue;
      }
      TakeNeighbours(sums, pixel, first + (int4)(0, at[1], 0, 0), size);
      sums[1] += at[1];
      sums[AT_PRODUCTS + 2] += at[1] * at[1];
      sums[AT_COUNTS + 3] += 1 << 16;
      if (at[1] + 1 == own.y || pixel[size.x] != *pixel)
      {
        sums[0] = at[0] * (sums[AT_COUNTS + 3] >> 16);
        sums[2] = at[2] * (sums[AT_COUNTS + 3] >> 16);
        FOR_PRODUCTS(i, j, k)
        {
          sums[AT_PRODUCTS + k] = i != 1 ? at[i] * sums[j] : j != 1 ? at[j] * sums[i] : sums[AT_PRODUCTS + k];
        }
        const uint slot = SLOT_OF(*pixel);
        if (!AddToBlock(table, slot, sums))
        {
          AddToRecord(records + (size_t)slot * RECORD, sums, origin + corner);
        }
        UNROLL for (int i = 0; i < WORDS; ++i)
        {
          sums[i] = 0;
        }
      }
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int entry = get_local_id(0); entry < ENTRIES; entry += GROUP_SIZE)
  {
    local const uint * words = table + entry * (WORDS + 1);
    if (words[0] != 0)
    {
      uint sums[WORDS];
      UNROLL for (int i = 0; i < WORDS; ++i)
      {
        sums[i] = words[1 + i];
      }
      AddToRecord(records + (size_t)(words[0] - 1) * RECORD, sums, origin + corner);
    }
  }
}
