// The prefilter of a B-spline of order 2 or 3 along one axis, in float, with one read and one write of the image.
//
// The recursions forget at the rate of the pole z, so an item starts them HALO values before and after its RUN outputs,
// and keeps all in registers. Runs are counted from the start of the line, whichever part of it the output holds.
// With TRANSPOSES the lines are whole, lie along x and hold a window. A group's runs then adjoin in memory, and move
// through local memory so that they coalesce. The arguments are those of SplineLines.cl.

#include "Reflected.clh"

#define WINDOW (RUN + 2 * HALO)

// For a line that holds a window, where one reflection is enough.
INLINE int ReflectedOnce(int position, int length)
{
  return length - 1 - (int)abs(max(length - 1 - (int)abs(position), -HALO));
}

// Both recursions start as if the line went on unchanged. The factor -z of the second is put off to the end.
INLINE void Filter(float * values, float z, float gain)
{
  const float steady = 1 / (1 - z);
  values[0] *= steady;
  UNROLL for (int n = 1; n < WINDOW; ++n)
  {
    values[n] = MULTIPLY_ADD(z, values[n - 1], values[n]);
  }
  values[WINDOW - 1] *= steady;
  UNROLL for (int n = WINDOW - 2; n >= HALO; --n)
  {
    values[n] = MULTIPLY_ADD(z, values[n + 1], values[n]);
  }
  UNROLL for (int n = HALO; n < HALO + RUN; ++n)
  {
    values[n] *= -z * gain;
  }
}

kernel void SplineWindows(global const INPUT * restrict input,
                          global float * restrict output,
                          int lines,
                          int stride,
                          int length,
                          int skipped,
                          int kept,
                          float z,
                          float gain)
{
  const uint runs = DivideUp(length, RUN);
  float values[WINDOW];
#if TRANSPOSES
#define START_OF(run) ((int)((run) / runs * length + (run) % runs * RUN))
#define TILE (GROUP_SIZE * RUN + 2 * HALO)
  local float tile[TILE];
  const int item = get_local_id(0);
  const uint run = min((uint)ITEM, lines * runs - 1);
  const int begin = START_OF(GROUP * GROUP_SIZE);
  const int count = START_OF(min((GROUP + 1) * GROUP_SIZE, lines * runs)) - begin;
  UNROLL for (int n = 0; n < TILE; n += GROUP_SIZE)
  {
    if (n + GROUP_SIZE <= TILE || n + item < TILE)
    {
      tile[n + item] = (float)input[clamp(begin - HALO + n + item, 0, lines * length - 1)];
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  const int first = run % runs * RUN;
  const int line = (int)(run / runs) * length - begin;
  UNROLL for (int n = 0; n < WINDOW; ++n)
  {
    values[n] = tile[HALO + line + ReflectedOnce(first - HALO + n, length)];
  }
  Filter(values, z, gain);
  barrier(CLK_LOCAL_MEM_FENCE);
  UNROLL for (int n = 0; n < RUN; ++n)
  {
    if (run == ITEM && first + n < length)
    {
      tile[line + first + n] = values[HALO + n];
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  UNROLL for (int n = 0; n < GROUP_SIZE * RUN; n += GROUP_SIZE)
  {
    if (n + item < count)
    {
      output[begin + n + item] = tile[n + item];
    }
  }
#else
  if (ITEM >= (size_t)lines * runs)
  {
    return;
  }
  const int inner = (uint)ITEM % (uint)stride;
  const int outer = (uint)ITEM / (uint)stride / runs;
  const int first = (uint)ITEM / (uint)stride % runs * RUN;
  input += outer * length * stride + inner;
  output += outer * kept * stride + inner;
  if (length >= WINDOW)
  {
    UNROLL for (int n = 0; n < WINDOW; ++n)
    {
      values[n] = (float)input[ReflectedOnce(first - HALO + n, length) * stride];
    }
  }
  else
  {
    int position = Reflected(first - HALO, length);
    int step = Reflected(first - HALO + 1, length) - position;
    UNROLL for (int n = 0; n < WINDOW; ++n)
    {
      values[n] = (float)input[position * stride];
      step = position == 0 ? 1 : position == length - 1 ? -1 : step;
      position += step;
    }
  }
  Filter(values, z, gain);
  UNROLL for (int n = 0; n < RUN; ++n)
  {
    if ((uint)(first + n - skipped) < (uint)kept)
    {
      output[(first + n - skipped) * stride] = values[HALO + n];
    }
  }
#endif
}
