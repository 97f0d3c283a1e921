// Counts the pixels from starts[0] to `last` in bins, each of which starts at a pixel value. The host has found those
// values, and how far a straight line strays from them. So the line decides only for pixels that it puts near the
// middle of a bin, and for the others it shortens the bisection.
//
// On a CPU each item has its own row of `counts`. On a GPU there is one row, and with IS_LOCAL each group counts in
// local memory first.

#include "SharePixels.clh"

// Adding this rounds to an integer, which then stands in the low bits.
#define ROUNDER 0x1p23f

// The middle of bin b is where (value - line.x) * line.y is b, and the line is right within line.z of that. line.w is
// the last bin that it may give.
INLINE int BinOf(INPUT value, global const INPUT * restrict starts, int bins, float4 line)
{
  const float unbounded = ((float)value - line.x) * line.y;
#if IS_CPU
  const float guess = unbounded > line.w ? line.w : unbounded > 0 ? unbounded : 0;
#else
  const float guess = fmin(fmax(unbounded, 0.0f), line.w);
#endif
  const float rounded = guess + ROUNDER;
  int bin = as_int(rounded) - as_int(ROUNDER);
  if (fabs(guess - (rounded - ROUNDER)) < line.z)
  {
    return bin;
  }
  int low = 0;
  int high = bins - 1;
  // The guess, a neighbour, and only then halves.
  for (int probe = 0;; ++probe)
  {
    if (value < starts[bin])
    {
      high = --bin;
    }
    else if (bin < high && value >= starts[bin + 1])
    {
      low = ++bin;
    }
    else
    {
      return bin;
    }
    bin = probe == 0 ? bin : (low + high) / 2;
  }
}

kernel void countBins(SHARED_PIXELS,
                      global const INPUT * restrict starts,
                      INPUT last,
                      int bins,
                      float4 line,
                      global uint * counts,
                      local uint * groupCounts)
{
#if IS_CPU
#define COUNT(bin) ++counts[ITEM * bins + bin]
#elif IS_LOCAL
#define COUNT(bin) atomic_inc(groupCounts + bin)
  for (int bin = get_local_id(0); bin < bins; bin += GROUP_SIZE)
  {
    groupCounts[bin] = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
#else
#define COUNT(bin) atomic_inc(counts + bin)
#endif

  const INPUT least = starts[0];
#define TAKE(runValues, runMarks, length)                                                                              \
  ALONG_RUN for (int i = 0; i < length; ++i)                                                                           \
  {                                                                                                                    \
    const INPUT taken = (runValues)[i];                                                                                \
    if (taken >= least && taken <= last && (!HAS_MASK || (runMarks)[i] == maskValue))                                  \
    {                                                                                                                  \
      COUNT(BinOf(taken, starts, bins, line));                                                                         \
    }                                                                                                                  \
  }
  FOR_EACH_RUN(TAKE)

#if IS_LOCAL
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int bin = get_local_id(0); bin < bins; bin += GROUP_SIZE)
  {
    if (groupCounts[bin] != 0)
    {
      atomic_add(counts + bin, groupCounts[bin]);
    }
  }
#endif
}
