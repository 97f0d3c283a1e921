// The sums over a metric's points. Each group adds its share in a fixed order and the host adds the groups, so a result
// repeats exactly. GROUP_SIZE is a power of two, and `items` a multiple of it.

#include "MetricTerms.clh"

#if IS_CPU
#define EACH_POINT(number)                                                                                             \
  for (int number = (long)count * ITEM / items, end_ = (long)count * (ITEM + 1) / items; number < end_; ++number)
#else
#define EACH_POINT(number) for (int number = ITEM; number < count; number += items)
#endif

INLINE void WriteSum(REAL sum, local REAL * scratch, global REAL * target)
{
#if GROUP_SIZE == 1
  *target = sum;
#else
  const int lane = get_local_id(0);
  scratch[lane] = sum;
  for (int width = GROUP_SIZE / 2; width > 0; width /= 2)
  {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lane < width)
    {
      scratch[lane] += scratch[lane + width];
    }
  }
  if (lane == 0)
  {
    *target = scratch[0];
  }
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
}

#define WRITE_SUMS(sums, length)                                                                                       \
  local REAL scratch[GROUP_SIZE];                                                                                      \
  UNROLL for (int k = 0; k < (length); ++k)                                                                            \
  {                                                                                                                    \
    WriteSum(sums[k], scratch, partials + GROUP * (length) + k);                                                       \
  }

// The count, the two sums, the three sums of products, all about the given means, and the sum of squared differences.
kernel void sumValues(int count, int items, global REAL * partials, VALUES_PARAMETERS, REAL fixedMean, REAL movingMean)
{
  REAL sums[7] = { 0 };
  EACH_POINT(number)
  {
    if (counts[number])
    {
      const REAL f = fixed[number] - fixedMean;
      const REAL m = moving[number] - movingMean;
      const REAL difference = (FIXED)(fixed[number] - moving[number]);
      sums[0] += 1;
      sums[1] += f;
      sums[2] += m;
      sums[3] += f * f;
      sums[4] += m * m;
      sums[5] += f * m;
      sums[6] += difference * difference;
    }
  }
  WRITE_SUMS(sums, 7)
}

#define MOMENTS (1 + 2 * DIMENSION)

// The mass, and on each axis the first and the second moment about `centre`. A point's mass is base + slope * value.
kernel void sumMoments(int count,
                       int items,
                       global REAL * partials,
                       POINTS_PARAMETERS,
                       global const REAL * centre,
                       global const uchar * counts,
                       global const FIXED * values,
                       REAL base,
                       REAL slope)
{
  REAL sums[MOMENTS] = { 0 };
  EACH_POINT(number)
  {
    if (counts[number])
    {
      REAL point[DIMENSION];
      PointAt(POINTS, number, point);
      const REAL mass = base + slope * values[number];
      sums[0] += mass;
      EACH_AXIS(axis)
      {
        const REAL arm = point[axis] - centre[axis];
        sums[1 + 2 * axis] += mass * arm;
        sums[2 + 2 * axis] += mass * arm * arm;
      }
    }
  }
  WRITE_SUMS(sums, MOMENTS)
}

#define AFFINE_TERMS (DIMENSION * (DIMENSION + 1))

// The derivative by an affine map about `centre`: by its offset, and then by each column of its matrix.
kernel void sumPulls(
  int count, int items, global REAL * partials, POINTS_PARAMETERS, global const REAL * centre, PULL_PARAMETERS)
{
  REAL sums[AFFINE_TERMS] = { 0 };
  EACH_POINT(number)
  {
    if (counts[number])
    {
      REAL point[DIMENSION];
      PointAt(POINTS, number, point);
      const REAL pull = PULL(number);
      EACH_AXIS(row)
      {
        const REAL force = pull * gradients[(size_t)number * DIMENSION + row];
        sums[row] += force;
        EACH_AXIS(column)
        {
          sums[(column + 1) * DIMENSION + row] += force * (point[column] - centre[column]);
        }
      }
    }
  }
  WRITE_SUMS(sums, AFFINE_TERMS)
}

// Adds to a counter of two words, the low one first. The carries come to the same in any order.
#define ADD_WIDE(counter, amount)                                                                                      \
  {                                                                                                                    \
    const uint low_ = (uint)(amount);                                                                                  \
    const uint high_ = (uint)((amount) >> 32) + (low_ != 0 && atomic_add(counter, low_) > ~low_);                      \
    if (high_ != 0)                                                                                                    \
    {                                                                                                                  \
      atomic_add(counter + 1, high_);                                                                                  \
    }                                                                                                                  \
  }

INLINE void AddWindow(const ulong * window, int first, int isLocal, local uint * own, global uint * histogram)
{
  UNROLL for (int k = 0; k < 4; ++k)
  {
    if (!isLocal)
    {
      ADD_WIDE(histogram + 2 * (first + k), window[k])
    }
    else if (GROUP_SIZE == 1)
    {
      local uint * counter = own + 2 * (first + k);
      const ulong sum = upsample(counter[1], counter[0]) + window[k];
      counter[0] = (uint)sum;
      counter[1] = (uint)(sum >> 32);
    }
    else
    {
      ADD_WIDE(own + 2 * (first + k), window[k])
    }
  }
}

// Mattes's joint histogram, in units of 2^-32. A point's four weights add up to exactly one. An item keeps adding to
// one window for as long as its points fall there, which spares the background's bins most atomics.
kernel void countPairs(int count,
                       int items,
                       global uint * histogram,
                       VALUES_PARAMETERS,
                       REAL4 terms,
                       int bins,
                       int isLocal,
                       local uint * own)
{
  const int kept = isLocal ? bins * bins : 0;
  for (int word = get_local_id(0); word < 2 * kept; word += GROUP_SIZE)
  {
    own[word] = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  ulong window[4] = { 0 };
  int first = 0;
  EACH_POINT(number)
  {
    if (counts[number])
    {
      REAL t;
      const int bin = JointBin(fixed[number], moving[number], terms, bins, &t);
      if (bin != first)
      {
        AddWindow(window, first, isLocal, own, histogram);
        window[0] = window[1] = window[2] = window[3] = 0;
        first = bin;
      }
      const REAL s = 1 - t;
      const REAL sixth = (REAL)0x1p32f / 6;
      const ulong before = (uint)(s * s * s * sixth + 0.5f);
      const ulong at = (uint)((4 + t * t * (3 * t - 6)) * sixth + 0.5f);
      const ulong last = (uint)(t * t * t * sixth + 0.5f);
      window[0] += before;
      window[1] += at;
      window[2] += (1UL << 32) - before - at - last;
      window[3] += last;
    }
  }
  AddWindow(window, first, isLocal, own, histogram);

  barrier(CLK_LOCAL_MEM_FENCE);
  for (int bin = get_local_id(0); bin < kept; bin += GROUP_SIZE)
  {
    const ulong sum = upsample(own[2 * bin + 1], own[2 * bin]);
    ADD_WIDE(histogram + 2 * bin, sum)
  }
}
