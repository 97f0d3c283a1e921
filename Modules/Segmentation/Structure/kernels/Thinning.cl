// Thinning of a mask with a bit per pixel, whose size in words is `grid`. An item takes a word.
//
// Slices follow ITK's four rules (after Gonzalez and Woods), on all 32 pixels at once.
//
// Volumes are peeled from six directions in turn (Lee, Kashyap and Chu, 1994). A step first lists the pixels that face
// its direction, end no line, and are simple: the topology is the same without them (Bertrand and Malandain, 1994).
// It then removes those that are still simple, in eight subfields by the parities of x, y and z. No two pixels of a
// subfield touch, so the order within it does not matter. Objects are 26-connected, and the background 6-connected.

INLINE uint WordAt(global uint * bits, int4 place, int4 grid)
{
  return IsInside(place, grid) ? ATOMIC_LOAD(bits + IndexOf(place, grid)) : 0;
}

// For each of a word's pixels: its left neighbour, itself, and its right neighbour.
INLINE uint3 RowAt(global uint * bits, int4 place, int4 grid)
{
  const uint own = WordAt(bits, place, grid);
  return (uint3)(own << 1 | WordAt(bits, place - (int4)(1, 0, 0, 0), grid) >> 31,
                 own,
                 own >> 1 | WordAt(bits, place + (int4)(1, 0, 0, 0), grid) << 31);
}

INLINE void Count(uint bits, uint * once, uint * twice)
{
  *twice |= *once & bits;
  *once |= bits;
}

// With `repeats`, the pixels at the border go on beyond it. `width` is in pixels.
kernel void thinSlices(global uint * input,
                       global uint * restrict output,
                       int4 grid,
                       int width,
                       int rule,
                       int repeats,
                       global uint * changed)
{
  if (ITEM >= VolumeOf(grid))
  {
    return;
  }
  const uint own = ATOMIC_LOAD(input + ITEM);
  uint removed = 0;
  if (own != 0)
  {
    const int4 place = PositionOf(ITEM, grid);
    const uint first = repeats && place.x == 0 ? 1 : 0;
    const uint last = repeats && place.x == grid.x - 1 ? 1U << (width - 1) % 32 : 0;
    uint3 rows[3];
    UNROLL for (int k = 0; k < 3; ++k)
    {
      const int y = place.y + k - 1;
      rows[k] = RowAt(input, (int4)(place.x, repeats ? Clamped(y, grid.y) : y, place.zw), grid);
      rows[k] |= (uint3)(first, 0, last) & rows[k].y;
    }
    const uint ring[] = { rows[0].y, rows[0].z, rows[1].z, rows[2].z, rows[2].y, rows[2].x, rows[1].x, rows[0].x };
    uint once[] = { 0, 0, 0 };
    uint twice[] = { 0, 0, 0 };
    UNROLL for (int k = 0; k < 8; ++k)
    {
      Count(ring[k], once, twice);
      Count(~ring[k], once + 1, twice + 1);
      Count(ring[k] & ~ring[(k + 1) % 8], once + 2, twice + 2);
    }
    const uint faces = rule == 0   ? ~(ring[2] & ring[4])
                       : rule == 1 ? ~(ring[0] | ring[6])
                       : rule == 2 ? ~(ring[0] & ring[6])
                                   : ~(ring[2] | ring[4]);
    // The neighbours are two to six, in one piece of the ring.
    removed = own & faces & twice[0] & twice[1] & ~twice[2];
  }
  output[ITEM] = own & ~removed;
  if (removed != 0 && ATOMIC_LOAD(changed) == 0)
  {
    ATOMIC_STORE(changed, 1);
  }
}

// A cube is a pixel's 26 neighbours, with the one at (x, y, z), each from 0 to 2, in the bit x + 3 y + 9 z.
#define NEIGHBOURS 0777757777U
#define FACES 0020252020U
#define FACES_AND_EDGES 0272757272U

INLINE uint AlongX(uint cube)
{
  return (cube & 0333333333U) << 1 | (cube & 0666666666U) >> 1;
}

INLINE uint AlongY(uint cube)
{
  return (cube & 0077077077U) << 3 | (cube & 0770770770U) >> 3;
}

INLINE uint AlongZ(uint cube)
{
  return cube << 9 | cube >> 9;
}

// The neighbours must be one piece, and so must the background at the pixel's faces, by way of its edges.
INLINE bool IsSimple(uint cube)
{
  const uint open = ~cube & FACES;
  uint reached = open & -open;
  for (uint before = 0; (open & ~reached) != 0 && reached != before;)
  {
    before = reached;
    reached |= (AlongX(reached) | AlongY(reached) | AlongZ(reached)) & ~cube & FACES_AND_EDGES;
  }
  if (open == 0 || cube == 0 || (open & ~reached) != 0)
  {
    return false;
  }
  reached = cube & -cube;
  for (uint before = 0; reached != cube && reached != before;)
  {
    before = reached;
    reached |= AlongX(reached);
    reached |= AlongY(reached);
    reached = (reached | AlongZ(reached)) & cube;
  }
  return reached == cube;
}

// Those of a word's `pixels` that are simple and have so many neighbours.
INLINE uint SimpleAmong(uint pixels, int fewest, global uint * bits, int4 place, int4 grid)
{
  // The words to the left and right matter only to the first and the last pixel.
  ulong rows[9];
  UNROLL for (int k = 0; k < 9; ++k)
  {
    const int4 row = place + (int4)(0, k % 3 - 1, k / 3 - 1, 0);
    rows[k] = (ulong)WordAt(bits, row, grid) << 1;
    rows[k] |= (pixels & 1) != 0 ? WordAt(bits, row - (int4)(1, 0, 0, 0), grid) >> 31 : 0;
    rows[k] |= pixels >> 31 != 0 ? (ulong)WordAt(bits, row + (int4)(1, 0, 0, 0), grid) << 33 : 0;
  }
  uint simple = 0;
  while (pixels != 0)
  {
    const uint x = 31 - clz(pixels);
    pixels ^= 1U << x;
    uint cube = 0;
    UNROLL for (int k = 0; k < 9; ++k)
    {
      cube |= ((uint)(rows[k] >> x) & 7) << 3 * k;
    }
    cube &= NEIGHBOURS;
    simple |= (int)popcount(cube) >= fewest && IsSimple(cube) ? 1U << x : 0;
  }
  return simple;
}

// There is a list of words and their pixels for each parity of y and z, with `room` places. Even and odd steps have
// their own four `counts`. `stirred` is the last step that removed a pixel in or beside a word.
#define PEELING_PARAMETERS                                                                                             \
  global uint *bits, int4 grid, global uint *stirred, global uint2 *lists, int room, global uint *counts, uint step

kernel void listSimple(PEELING_PARAMETERS, int4 direction)
{
  if (ITEM == 0)
  {
    vstore4((uint4)0, (step + 1) % 2, counts);
  }
  if (ITEM >= VolumeOf(grid) || ATOMIC_LOAD(bits + ITEM) == 0 || stirred[ITEM] + 6 < step)
  {
    return;
  }
  const int4 place = PositionOf(ITEM, grid);
  const uint own = ATOMIC_LOAD(bits + ITEM);
  const uint next = WordAt(bits, place + direction, grid);
  uint pixels = own & ~(direction.x < 0 ? own << 1 | next >> 31 : direction.x > 0 ? own >> 1 | next << 31 : next);
  pixels = pixels != 0 ? SimpleAmong(pixels, 2, bits, place, grid) : 0;
  if (pixels != 0)
  {
    const int list = place.y % 2 + place.z % 2 * 2;
    lists[list * room + atomic_inc(counts + step % 2 * 4 + list)] = (uint2)((uint)ITEM, pixels);
  }
}

kernel void removeSimple(PEELING_PARAMETERS, int subfield, int items, global uint * changed)
{
  const int count = ITEM < items ? counts[step % 2 * 4 + subfield / 2] : 0;
#if IS_CPU
  for (int i = (long)count * ITEM / items, end = (long)count * (ITEM + 1) / items; i < end; ++i)
#else
  for (int i = ITEM; i < count; i += items)
#endif
  {
    const uint2 entry = lists[subfield / 2 * room + i];
    const int4 place = PositionOf(entry.x, grid);
    uint pixels = entry.y & 0x55555555U << subfield % 2;
    pixels = pixels != 0 ? SimpleAmong(pixels, 1, bits, place, grid) : 0;
    if (pixels == 0)
    {
      continue;
    }
    ATOMIC_STORE(bits + entry.x, ATOMIC_LOAD(bits + entry.x) & ~pixels);
    for (int x = -(int)(pixels & 1); x <= (int)(pixels >> 31); ++x)
    {
      UNROLL for (int k = 0; k < 9; ++k)
      {
        const int4 beside = place + (int4)(x, k % 3 - 1, k / 3 - 1, 0);
        if (IsInside(beside, grid))
        {
          ATOMIC_STORE(stirred + IndexOf(beside, grid), step);
        }
      }
    }
    if (ATOMIC_LOAD(changed) == 0)
    {
      ATOMIC_STORE(changed, 1);
    }
  }
}

// An item takes RUN pixels of a word.
#define RUN (IS_CPU ? 32 : 4)

kernel void unpackSkeleton(global const uint * restrict bits, int4 grid, global OUTPUT * restrict output, int width)
{
  const int word = ITEM / (32 / RUN);
  if (word < VolumeOf(grid))
  {
    const int row = word / grid.x;
    const int first = (word - row * grid.x) * 32 + ITEM % (32 / RUN) * RUN;
    const uint own = bits[word] >> first % 32;
    for (int x = 0; x < min(RUN, width - first); ++x)
    {
      output[row * width + first + x] = own >> x & 1;
    }
  }
}
