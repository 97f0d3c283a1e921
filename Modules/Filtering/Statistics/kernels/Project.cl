// Reduces each line along one axis to a TOTAL: its sum, unless IS_MAXIMUM, IS_MINIMUM or IS_MEAN is set. One item
// takes a whole line, in ITK's order, so sums round as ITK's do.
//
// The input is `slabs` of `length` rows of `width` scalars, and the output a row for each slab. Where the last axis
// takes the place of the projected one, slabs are transposed: `between` of them lie along the axes in between.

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

INLINE OUTPUT Finish(TOTAL total, int length)
{
#if IS_MEAN
  const REAL mean = (REAL)total / length;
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
kernel void project(
  global const INPUT * restrict input, global OUTPUT * restrict output, int width, int length, int slabs, int between)
{
  if (ITEM >= slabs)
  {
    return;
  }
#if IS_CPU && TOTAL_IS_REAL && !IS_MAXIMUM && !IS_MINIMUM
  // Intel's compiler would otherwise vectorise the sum, and so change its order.
  volatile TOTAL total = Start();
#else
  TOTAL total = Start();
#endif
  int at = ITEM * length;
  const int end = at + length;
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
  for (; at < end; ++at)
  {
    total = Take(total, input[at]);
  }
  output[OutputRow(ITEM, slabs, between)] = Finish(total, length);
}

#else

// An item takes RUN neighbouring lines. On a GPU, RUN divides `width`.
kernel void project(
  global const INPUT * restrict input, global OUTPUT * restrict output, int width, int length, int slabs, int between)
{
  const int runs = DivideUp(width, RUN);
  if (ITEM >= runs * slabs)
  {
    return;
  }
  const int slab = (uint)ITEM / runs;
  const int first = (ITEM - slab * runs) * RUN;
  const int lines = IS_CPU && width - first < RUN ? width - first : RUN;
  input += slab * length * width + first;
  output += OutputRow(slab, slabs, between) * width + first;

  TOTAL totals[RUN];
  for (int i = 0; i < lines; ++i)
  {
    totals[i] = Start();
  }
#if IS_CPU
  for (int row = 0; row < length; ++row)
  {
    for (int i = 0; i < lines; ++i)
    {
      totals[i] = Take(totals[i], input[row * width + i]);
    }
  }
#else
#pragma unroll 8
  for (int row = 0; row < length; ++row)
  {
    PACKET(INPUT, RUN) run;
    LOAD_PACKET(run, global, input + row * width);
    UNROLL for (int i = 0; i < RUN; ++i)
    {
      totals[i] = Take(totals[i], run.at[i]);
    }
  }
#endif
  for (int i = 0; i < lines; ++i)
  {
    output[i] = Finish(totals[i], length);
  }
}

#endif
