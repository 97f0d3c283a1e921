// The maximum under a structuring element of any shape and size, from two reads for each of its runs along x. The
// element is cut into runs as by Urbach and Wilkinson (2008).
//
// The image is padded and becomes one long array of keys, so that a shift is an offset and nothing needs a border test.
// Joining that array with a shift of itself doubles the stretch that each key stands for, and two stretches cover a
// run. Many runs that differ only in their row share those two reads. `flip` is 0, or all ones to reverse the order of
// the keys and so take the minimum.
//
// A team of TEAM items shares SPAN pixels of a row, or BATCH keys of the array.

#include "Keys.clh"

// The part of a row that this item's team moves.
#define ROW_PART(grid) (PositionOf(ITEM / TEAM, grid) * (int4)(SPAN, 1, 1, 1))
#define EACH_COLUMN(from, to) for (int x = (from) + (int)(ITEM % TEAM); x < (to); x += TEAM)

INLINE long RowStart(int4 position, int4 size)
{
  return (long)size.x * (position.y + size.y * (position.z + size.z * position.w));
}

// `start` is where the padded array begins in the input.
kernel void pad(global const INPUT * restrict input,
                global KEY * restrict keys,
                int4 size,
                int4 start,
                int4 paddedSize,
                int4 grid,
                INPUT boundary,
                int flip)
{
  if (ITEM / TEAM >= VolumeOf(grid))
  {
    return;
  }
  const int4 position = ROW_PART(grid);
  const int4 at = position + start;
  const int end = min(position.x + SPAN, paddedSize.x);
  const bool hasRow = IsInside((int4)(0, at.yzw), size);
  const int first = hasRow ? clamp(-start.x, position.x, end) : end;
  const int last = clamp(size.x - start.x, first, end);
  global const INPUT * source = input + (hasRow ? RowStart(at, size) : 0);
  global KEY * target = keys + RowStart(position, paddedSize);
  EACH_COLUMN(position.x, first) target[x] = TO_KEY(boundary) ^ (KEY)flip;
  EACH_COLUMN(first, last) target[x] = TO_KEY(source[start.x + x]) ^ (KEY)flip;
  EACH_COLUMN(last, end) target[x] = TO_KEY(boundary) ^ (KEY)flip;
}

// Joins read past the last key.
kernel void clearTail(global KEY * keys, long first, int count)
{
  if (ITEM < count)
  {
    keys[first + ITEM] = 0;
  }
}

#if IS_CPU
#define WIDTH 16
#define LANES VECTOR(KEY, WIDTH)
#define READ(pointer) LOAD(WIDTH, pointer)
#define WRITE(lanes, pointer) STORE(WIDTH, lanes, pointer)
#else
#define WIDTH 1
#define LANES KEY
#define READ(pointer) (*(pointer))
#define WRITE(lanes, pointer) (*(pointer) = (lanes))
#endif
#define EACH_PART UNROLL for (int part = 0; part < BATCH / TEAM / WIDTH; ++part)
#define PLACE (part * TEAM * WIDTH)

// The maximum of `count` shifts of the keys and, if it `adds`, of what the result holds.
kernel void join(global const KEY * restrict keys,
                 global KEY * restrict result,
                 global const long * restrict offsets,
                 int count,
                 int adds,
                 int batches)
{
  if (ITEM / TEAM >= batches)
  {
    return;
  }
  const size_t first = ITEM / TEAM * BATCH + ITEM % TEAM;
  global const KEY * seed = adds ? result + first : keys + first + offsets[0];
  LANES best[BATCH / TEAM / WIDTH];
  EACH_PART best[part] = READ(seed + PLACE);
  for (int i = adds ? 0 : 1; i < count; ++i)
  {
    global const KEY * shifted = keys + first + offsets[i];
    EACH_PART best[part] = max(best[part], READ(shifted + PLACE));
  }
  EACH_PART WRITE(best[part], result + first + PLACE);
}

// As `join`, for shifts by whole rows, which are whole packets. An item takes one packet.
kernel void joinRows(global const VECTOR(KEY, PACKET_KEYS) * restrict keys,
                     global VECTOR(KEY, PACKET_KEYS) * restrict result,
                     global const long * restrict offsets,
                     int count,
                     int adds,
                     int batches)
{
  if (ITEM / (BATCH / PACKET_KEYS) >= batches)
  {
    return;
  }
  VECTOR(KEY, PACKET_KEYS) best = adds ? result[ITEM] : keys[ITEM + (ulong)offsets[0] / PACKET_KEYS];
  for (int i = adds ? 0 : 1; i < count; ++i)
  {
    best = max(best, keys[ITEM + (ulong)offsets[i] / PACKET_KEYS]);
  }
  result[ITEM] = best;
}

kernel void crop(
  global const KEY * restrict keys, global INPUT * restrict output, int4 paddedSize, int4 size, int4 grid, int flip)
{
  if (ITEM / TEAM >= VolumeOf(grid))
  {
    return;
  }
  const int4 position = ROW_PART(grid);
  const int end = min(position.x + SPAN, size.x);
  global const KEY * source = keys + RowStart(position, paddedSize);
  global INPUT * target = output + RowStart(position, size);
  EACH_COLUMN(position.x, end) target[x] = FROM_KEY(source[x] ^ (KEY)flip);
}
