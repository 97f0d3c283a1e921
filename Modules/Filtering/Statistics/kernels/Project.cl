// Reduces each line along one axis to a TOTAL: its sum, unless IS_MAXIMUM, IS_MINIMUM or IS_MEAN is set. An item
// goes along its lines in ITK's order, so sums round as ITK's do.
//
// The input is `slabs` of `length` rows of `width` scalars, and the output a row for each slab. Where the last axis
// takes the place of the projected one, slabs are transposed: `between` of them lie along the axes in between.
//
// Lines may be cut into `parts` of `share` rows. Each part then gives a row, for another launch to reduce. A mean is
// that of `terms` values.

#define PROJECTED                                                                                                      \
  global const INPUT *restrict input, global OUTPUT *restrict output, int width, int length, int slabs, int between,   \
    int parts, int share, int terms

INLINE TOTAL Start()
{
  return IS_MAXIMUM ? TOTAL_LOWEST : IS_MINIMUM ? TOTAL_HIGHEST : (TOTAL)0;
}

INLINE TOTAL Take(TOTAL total, INPUT value)
{
#if IS_MAXIMUM
  return total < value ? value : total;
#elif IS_MINIMUM
  return value < total ? value : total;
#elif TOTAL_IS_REAL || INPUT_IS_REAL
  return CAST(TOTAL, total + value);
#else
  return (TOTAL)((ulong)total + (ulong)value);
#endif
}

INLINE OUTPUT Finish(TOTAL total, int terms)
{
#if IS_MEAN
  const REAL mean = (REAL)total / terms;
  return CAST(OUTPUT, mean);
#else
  return CAST(OUTPUT, total);
#endif
}

INLINE int OutputRow(int slab, int slabs, int between)
{
  return slab % between * (slabs / between) + slab / between;
}

#if ALONG_ROWS

// `width` is 1, so a line is contiguous. On a GPU an item reads whole cache lines, RUN scalars at a time.
kernel void project(PROJECTED)
{
  if (ITEM >= slabs * parts)
  {
    return;
  }
  TOTAL total = Start();
  const int start = (uint)ITEM % parts * share;
  int at = (uint)ITEM / parts * length + start;
  const int end = at + min(share, length - start);
#if !IS_CPU
  for (; at < end && at % (16 / INPUT_SIZE) != 0; ++at)
  {
    total = Take(total, input[at]);
  }
  for (; at + RUN <= end; at += RUN)
  {
    PACKET(INPUT, RUN) run;
    LOAD_PACKET(run, global, input + at);
    UNROLL for (int i = 0; i < RUN; ++i)
    {
      total = Take(total, run.at[i]);
    }
  }
#endif
#if TOTAL_IS_REAL && !IS_MAXIMUM && !IS_MINIMUM
  SEQUENTIAL
#endif
  for (; at < end; ++at)
  {
    total = Take(total, input[at]);
  }
  output[OutputRow(ITEM, slabs, between)] = Finish(total, terms);
}

#else

#if IS_RAGGED
// Gives the RUN scalars from `at`, which fill a word but may lie across two.
INLINE ulong WordFrom(global const INPUT * input, uint at)
{
  global const ulong * words = (global const ulong *)input + at / RUN;
  const uint shift = at % RUN * INPUT_SIZE * 8;
#ifdef __ENDIAN_LITTLE__
  return words[0] >> shift | words[1] << 8 << (56 - shift);
#else
  return words[0] << shift | words[1] >> 8 >> (56 - shift);
#endif
}
#endif

// An item takes RUN neighbouring lines. On a GPU, RUN divides `width` unless IS_RAGGED, and then rows have at least two
// words.
kernel void project(PROJECTED)
{
  const int runs = DivideUp(width, RUN);
  if (ITEM >= runs * slabs * parts)
  {
    return;
  }
  const uint segment = (uint)ITEM / runs;
  const int first = (ITEM - segment * runs) * RUN;
  const int lines = (IS_CPU || IS_RAGGED) && width - first < RUN ? width - first : RUN;
  const int start = segment % parts * share;
  const int rows = min(share, length - start);
  const int corner = (segment / parts * length + start) * width + first;
  output += OutputRow(segment, slabs, between) * width + first;

  TOTAL totals[RUN];
#if IS_CPU
  input += corner;
  for (int i = 0; i < lines; ++i)
  {
    totals[i] = Start();
  }
  for (int row = 0; row < rows; ++row)
  {
    for (int i = 0; i < lines; ++i)
    {
      totals[i] = Take(totals[i], input[row * width + i]);
    }
  }
  for (int i = 0; i < lines; ++i)
  {
    output[i] = Finish(totals[i], terms);
  }
#else
  UNROLL for (int i = 0; i < RUN; ++i)
  {
    totals[i] = Start();
  }
  // The words around the image's last scalars would reach beyond it.
  const int last = corner + (rows - 1) * width;
  const bool endsImage = IS_RAGGED && rows > 0 && slabs * length * width - last < 2 * RUN;
#pragma unroll ROWS_AT_ONCE
  for (int row = 0; row < rows - endsImage; ++row)
  {
    PACKET(INPUT, RUN) run;
#if IS_RAGGED
    run.pair = as_uint2(WordFrom(input, corner + row * width));
#else
    LOAD_PACKET(run, global, input + corner + row * width);
#endif
    UNROLL for (int i = 0; i < RUN; ++i)
    {
      totals[i] = Take(totals[i], run.at[i]);
    }
  }
  UNROLL for (int i = 0; i < RUN; ++i)
  {
    if (i < lines)
    {
      output[i] = Finish(endsImage ? Take(totals[i], input[last + i]) : totals[i], terms);
    }
  }
#endif
}

#endif
