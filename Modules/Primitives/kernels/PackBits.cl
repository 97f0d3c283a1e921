// Packs a comparison to one bit per pixel. An item makes one word.
//
// Rows start anywhere, so the item loads the aligned packets that its 32 pixels lie in, and shifts the bits instead.

#include "ByteLanes.clh"

#define PER_PACKET (16 / INPUT_SIZE)

// Bit i tells whether pixel `first` + i equals `value`, for at least `count` pixels.
INLINE uint EqualBits(global const INPUT * input, int first, int count, int total, INPUT value)
{
  const int skipped = first % PER_PACKET;
  ulong bits = 0;
  UNROLL for (int offset = 0; offset <= 32; offset += PER_PACKET)
  {
    const int at = first - skipped + offset;
    uint equal = 0;
    if (offset < skipped + count && at + PER_PACKET <= total)
    {
      PACKET(INPUT, PER_PACKET) packet;
      LOAD_PACKET(packet, global, input + at)
#if INPUT_SIZE == 1 && HAS_BYTE_LANES
      const uint4 bits4 = BitsOfBytes(EqualBytes(packet.quads[0], value));
      equal = bits4.x | bits4.y << 4 | bits4.z << 8 | bits4.w << 12;
#else
      UNROLL for (int i = 0; i < PER_PACKET; ++i)
      {
        equal |= packet.at[i] == value ? 1U << i : 0;
      }
#endif
    }
    else if (offset < skipped + count)
    {
      for (int i = 0; at + i < total; ++i)
      {
        equal |= input[at + i] == value ? 1U << i : 0;
      }
    }
    bits |= (ulong)equal << offset;
  }
  return bits >> skipped;
}

// The image begins at `start` in the mask, whose size in words is `grid`.
kernel void pack(global const INPUT * restrict input,
                 global uint * restrict bits,
                 int4 size,
                 int4 start,
                 int4 grid,
                 int words,
                 INPUT value,
                 int isEqual,
                 int outside,
                 int intersect)
{
  if (ITEM >= words)
  {
    return;
  }
  const int4 position = PositionOf(ITEM, grid) * (int4)(32, 1, 1, 1) - start;
  uint word = outside ? ~0U : 0;
  if (IsInside(position, size))
  {
    const int count = size.x - position.x < 32 ? size.x - position.x : 32;
    const uint inside = ~0U >> (32 - count);
    const uint equal = EqualBits(input, IndexOf(position, size), count, VolumeOf(size), value);
    word = ((isEqual ? equal : ~equal) & inside) | (word & ~inside);
  }
  bits[ITEM] = intersect ? word & bits[ITEM] : word;
}
