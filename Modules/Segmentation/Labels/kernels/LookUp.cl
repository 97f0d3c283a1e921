// Replaces values through a table of `entries` values. An item takes RUN pixels: packets on a GPU, a long loop on a
// CPU.
//
// IS_DENSE: the table covers consecutive integers from `least`. Otherwise `keys` ascend, and are bisected once for
// each run of equal pixels. A value that is not in the table stays.
// IS_STEPPED: a value takes the entry of the first key that it does not exceed. One more entry serves all others.

#if INPUT_SIZE == 8
#define OFFSET ulong
#else
#define OFFSET uint
#endif

#define TABLE global const INPUT *restrict keys, global const OUTPUT *restrict values, int entries, INPUT least

INLINE OUTPUT LookUp(INPUT value, TABLE)
{
#if IS_DENSE
  const OFFSET offset = (OFFSET)value - (OFFSET)least;
  return offset < (OFFSET)entries ? values[offset] : (OUTPUT)value;
#else
  int slot = 0;
  int length = entries;
  for (; length > 1; length -= length / 2)
  {
    slot += value <= keys[slot + length / 2 - 1] ? 0 : length / 2;
  }
#if IS_STEPPED
  return values[value <= keys[slot] ? slot : slot + 1];
#else
  return value == keys[slot] ? values[slot] : CAST(OUTPUT, value);
#endif
#endif
}

#if IS_DENSE || IS_STEPPED
#define IS_REPEATED(pixels, i) false
#else
#define IS_REPEATED(pixels, i) (i > 0 && (pixels)[i] == (pixels)[i - 1] && (!INPUT_IS_REAL || (pixels)[i] != 0))
#endif

kernel void lookUp(global const INPUT * restrict input, global OUTPUT * restrict output, int count, TABLE)
{
  if (ITEM >= DivideUp(count, RUN))
  {
    return;
  }
  input += ITEM * RUN;
  output += ITEM * RUN;
  const int left = count - ITEM * RUN;
  OUTPUT result = 0;
#if !IS_CPU
  if (left >= RUN)
  {
    PACKET(INPUT, RUN) pixels;
    PACKET(OUTPUT, RUN) results;
    LOAD_PACKET(pixels, global, input)
    UNROLL for (int i = 0; i < RUN; ++i)
    {
      result = IS_REPEATED(pixels.at, i) ? result : LookUp(pixels.at[i], keys, values, entries, least);
      results.at[i] = result;
    }
    STORE_PACKET(results, global, output)
    return;
  }
#endif
  for (int i = 0; i < (left < RUN ? left : RUN); ++i)
  {
    result = IS_REPEATED(input, i) ? result : LookUp(input[i], keys, values, entries, least);
    output[i] = result;
  }
}
