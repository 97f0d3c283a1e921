// CopyStrided.cl's transposition for bytes, which a GPU moves far faster as aligned words. step.y is 1, and the input
// has `count` bytes.
//
// A group takes WIDE by HIGH pixels of the output. It keeps the words that hold each of their columns, which are rows
// of the input. Each row of the output then moves back by up to three pixels, to where a word begins.

#define COLUMNS (WIDE + 3)
#define WORDS (HIGH / 4 + 1)
#define LOADS ((COLUMNS * WORDS + GROUP_SIZE - 1) / GROUP_SIZE)
#define LANES (GROUP_SIZE / (WIDE / 4))

// Neighbouring items read every fourth column. A gap after every four spreads those over the banks.
#define COLUMN_START(column) ((column)*WORDS + (column) / 4)

INLINE uint PartialWord(global const uchar * input, uint first, uint count)
{
  uchar bytes[3];
  UNROLL for (uint i = 0; i < 3; ++i)
  {
    bytes[i] = input[min(first + i, count - 1)];
  }
  return as_uint((uchar4)(bytes[0], bytes[1], bytes[2], 0));
}

kernel void transposeBytes(global const uchar * restrict input,
                           global uchar * restrict output,
                           int first,
                           int4 size,
                           int4 step,
                           int4 pitch,
                           uint count)
{
  local uint words[COLUMN_START(COLUMNS)];
  const int4 grid = (int4)(DivideUp(size.x + (size.x % 4 == 0 ? 0 : 3), WIDE), DivideUp(size.y, HIGH), size.zw);
  const int4 corner = PositionOf(GROUP, grid) * (int4)(WIDE, HIGH, 1, 1);
  const uint item = get_local_id(0);
  first += corner.y + corner.z * step.z + corner.w * step.w;
#define FIRST_OF(column) (uint)(first + clamp(corner.x - 3 + (int)(column), 0, size.x - 1) * step.x)

  // Places outside repeat the nearest, so that all loads are in flight at once.
  uint places[LOADS];
  uint values[LOADS];
  UNROLL for (int i = 0; i < LOADS; ++i)
  {
    const uint slot = min(item + i * GROUP_SIZE, (uint)(COLUMNS * WORDS - 1));
    places[i] = FIRST_OF(slot / WORDS) / 4 + slot % WORDS;
    values[i] = ((global const uint *)input)[min(places[i], count / 4 - 1)];
  }
  UNROLL for (int i = 0; i < LOADS; ++i)
  {
    const uint slot = item + i * GROUP_SIZE;
    if (slot < COLUMNS * WORDS)
    {
      words[slot + slot / (4 * WORDS)] = places[i] == count / 4 ? PartialWord(input, count / 4 * 4, count) : values[i];
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  // LANES is a multiple of 4, so all of an item's rows move back alike.
  const int lane = item / (WIDE / 4);
  const uint row = (uint)(corner.y + lane) * pitch.y + corner.z * pitch.z + corner.w * pitch.w;
  const int offset = item % (WIDE / 4) * 4 - row % 4;
  const int x = corner.x + offset;
  local const uchar * columns[4];
  UNROLL for (int k = 0; k < 4; ++k)
  {
    const uint column = offset + 3 + k;
    columns[k] = (local const uchar *)(words + COLUMN_START(column)) + FIRST_OF(column) % 4 + lane;
  }
  UNROLL for (int y = 0; y < HIGH; y += LANES)
  {
    const uchar bytes[4] = { columns[0][y], columns[1][y], columns[2][y], columns[3][y] };
    const uint at = row + (uint)y * pitch.y + x;
    if (corner.y + lane + y >= size.y)
    {
      break;
    }
    if (x >= 0 && x + 4 <= size.x)
    {
      *(global uint *)(output + at) = as_uint((uchar4)(bytes[0], bytes[1], bytes[2], bytes[3]));
      continue;
    }
    UNROLL for (int k = 0; k < 4; ++k)
    {
      if ((uint)(x + k) < (uint)size.x)
      {
        output[at + k] = bytes[k];
      }
    }
  }
}
