// Dilation and erosion of a mask with one bit per pixel, by any structuring element.
//
// The mask has a margin of the element's radius, and the result keeps its layout but starts one radius further in. So
// every read lies ahead of the word written, at an offset that is the same for all words, and no bound is checked.
// Words in the margin get meaningless values, which no later step reads for a pixel that matters.

// An item makes WIDTH words. On a GPU they lie TEAM apart, so that neighbouring items read neighbouring words.
#define WORDS VECTOR(uint, WIDTH)
#if IS_CPU
#define READ(pointer) LOAD(WIDTH, pointer)
#define WRITE(value, pointer) STORE(WIDTH, value, pointer)
#else
#define READ(pointer) (uint4)((pointer)[0], (pointer)[TEAM], (pointer)[2 * TEAM], (pointer)[3 * TEAM])
#define WRITE(value, pointer)                                                                                          \
  (pointer)[0] = (value).x, (pointer)[TEAM] = (value).y, (pointer)[2 * TEAM] = (value).z,                              \
  (pointer)[3 * TEAM] = (value).w
#endif

// Rows of the element that have the same shape are joined first, and shifted once. `table` has, for each shape, its
// shifts as a bit mask, its number of rows, and their offsets in words. `flip` is all ones for an erosion.
kernel void spread(global const uint * restrict source,
                   global uint * restrict target,
                   global const uint * restrict table,
                   int shapes,
                   int items,
                   uint flip)
{
  if (ITEM >= items)
  {
    return;
  }
  const int first = ITEM / TEAM * (TEAM * WIDTH) + ITEM % TEAM;
  source += first;
  WORDS result = 0;
  for (int shape = 0; shape < shapes; ++shape)
  {
    uint shifts = *table++;
    const int rows = *table++;
    WORDS low = 0;
    WORDS high = 0;
    for (int row = 0; row < rows; ++row)
    {
      global const uint * words = source + table[row];
      low |= READ(words) ^ flip;
      high |= READ(words + 1) ^ flip;
    }
    table += rows;
    for (; shifts != 0; shifts >>= 1)
    {
      result |= (shifts & 1) != 0 ? low : (WORDS)0;
      low = low >> 1 | high << 31;
      high >>= 1;
    }
  }
  WRITE(result ^ flip, target + first);
}

// Gives every bit outside the box from `first` to before `end` the value `outside`.
kernel void resetOutside(global uint * bits, int4 grid, int words, int4 first, int4 end, int outside)
{
  if (ITEM >= words)
  {
    return;
  }
  const int4 position = PositionOf(ITEM, grid);
  const int from = Clamped(first.x - position.x * 32, 33);
  const int to = Clamped(end.x - position.x * 32, 33);
  const bool isRowInside = IsInside((int4)(0, (position - first).yzw), end - first);
  const uint inside = isRowInside ? (uint)((1UL << to) - (1UL << from)) : 0;
  if (inside != ~0U)
  {
    bits[ITEM] = outside ? bits[ITEM] | ~inside : bits[ITEM] & inside;
  }
}
