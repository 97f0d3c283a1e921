// The passes of N4 (Tustison and others, 2010) over an image. `logs` is its logarithm, and NaN where a pixel does not
// count.
//
// Pixels lie on a grid, so the fit of Lee, Wolberg and Shin (1997) and the spline's values are both products of a
// weight for each axis. They are taken one axis at a time, with an image seen as [outer][length][inner]. A position has
// `width` weights, for the nodes from its `firstNodes` on. All sums have a fixed order, or are of integers.

#if IS_CPU
#define EACH_PIXEL(number)                                                                                             \
  for (int number = (long)count * ITEM / items, end_ = (long)count * (ITEM + 1) / items; number < end_; ++number)
#else
#define EACH_PIXEL(number) for (int number = ITEM; number < count; number += items)
#endif
#define AXIS_PARAMETERS                                                                                                \
  global const float *restrict weights, global const int *restrict firstNodes, int width, int inner, int length,       \
    int nodes

// A pixel's shares of its two bins are whole numbers that add up to this.
#define SHARES 1024

// Each bin has two counters, for the lower 16 bits of the groups' sums and for the rest.
kernel void countLevels(int count,
                        int items,
                        global const float * restrict logs,
                        global const float * restrict bias,
                        float lowest,
                        float perBin,
                        int bins,
                        global uint * restrict histogram,
                        local uint * own)
{
  for (int bin = get_local_id(0); bin < bins; bin += GROUP_SIZE)
  {
    own[bin] = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  EACH_PIXEL(number)
  {
    const float place = (logs[number] - bias[number] - lowest) * perBin;
    if (place == place)
    {
      const int bin = Clamped((int)place, bins - 1);
      const uint upper = Clamped((int)((place - bin) * SHARES + 0.5f), SHARES + 1);
#if GROUP_SIZE == 1
      own[bin] += SHARES - upper;
      own[bin + 1] += upper;
#else
      atomic_add(own + bin, SHARES - upper);
      atomic_add(own + bin + 1, upper);
#endif
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int bin = get_local_id(0); bin < bins; bin += GROUP_SIZE)
  {
    atomic_add(histogram + 2 * bin, own[bin] & 0xffff);
    atomic_add(histogram + 2 * bin + 1, own[bin] >> 16);
  }
}

// How far each pixel lies above the true level that its own makes one expect, times its confidence. Without `expected`
// it is the confidence alone.
kernel void findResiduals(int count,
                          global const float * restrict logs,
                          global const float * restrict bias,
                          global const float * restrict confidence,
                          float lowest,
                          float perBin,
                          int bins,
                          global const float * restrict expected,
                          global float * restrict residuals)
{
  if (ITEM >= count)
  {
    return;
  }
  const float level = logs[ITEM] - bias[ITEM];
  float residual = 0;
  if (level == level)
  {
    const float place = (level - lowest) * perBin;
    const int bin = Clamped((int)place, bins - 1);
    residual = expected ? level - (expected[bin] + (expected[bin + 1] - expected[bin]) * (place - bin)) : 1;
    residual *= confidence ? confidence[ITEM] : 1;
  }
  residuals[ITEM] = residual;
}

// From positions to nodes. `spans` has the first position under each node, and the one after its last.
kernel void gatherOnNodes(int count,
                          AXIS_PARAMETERS,
                          global const int2 * restrict spans,
                          global const float * restrict input,
                          global float * restrict output)
{
  if (ITEM >= count)
  {
    return;
  }
  const int4 at = PositionOf(ITEM, (int4)(inner, nodes, INT_MAX, 1));
  input += at.z * length * inner + at.x;
  float sum = 0;
  for (int position = spans[at.y].x; position < spans[at.y].y; ++position)
  {
    sum += weights[position * width + at.y - firstNodes[position]] * input[position * inner];
  }
  output[ITEM] = sum;
}

INLINE float SplineAt(int number, AXIS_PARAMETERS, global const float * input)
{
  const int4 at = PositionOf(number, (int4)(inner, length, INT_MAX, 1));
  input += (at.z * nodes + firstNodes[at.y]) * inner + at.x;
  float sum = 0;
  for (int k = 0; k < width; ++k)
  {
    sum += weights[at.y * width + k] * input[k * inner];
  }
  return sum;
}

kernel void spreadFromNodes(int count,
                            AXIS_PARAMETERS,
                            global const float * restrict input,
                            global float * restrict output)
{
  if (ITEM < count)
  {
    output[ITEM] = SplineAt(ITEM, weights, firstNodes, width, inner, length, nodes, input);
  }
}

INLINE float4 Joined(float4 a, float4 b)
{
  return (float4)(a.xy + b.xy, b.z < a.z ? b.z : a.z, b.w > a.w ? b.w : a.w);
}

// The last axis gives the new bias. Over the pixels that count, an item's totals are the sum of the field's relative
// changes, that of their squares, and the lowest and the highest corrected level. `ratios` gets each pixel's factor of
// change, and 0 where it does not count.
kernel void renewBias(int count,
                      int items,
                      AXIS_PARAMETERS,
                      global const float * restrict input,
                      global const float * restrict logs,
                      global float * restrict bias,
                      global float * restrict ratios,
                      global float4 * restrict totals)
{
  if (ITEM >= items)
  {
    return;
  }
  float4 total = (float4)(0, 0, INFINITY, -INFINITY);
  EACH_PIXEL(number)
  {
    float ratio = 0;
    const float next = SplineAt(number, weights, firstNodes, width, inner, length, nodes, input);
    const float level = logs[number] - next;
    if (level == level)
    {
      const float step = bias[number] - next;
      const float change = fabs(step) < 0.05f ? step * (1 + step * (0.5f + step * (1.0f / 6))) : exp(step) - 1;
      total = Joined(total, (float4)(change, change * change, level, level));
      ratio = 1 + change;
    }
    ratios[number] = ratio;
    bias[number] = next;
  }
  totals[ITEM] = total;
}

kernel void joinTotals(int count, int items, global const float4 * restrict input, global float4 * restrict totals)
{
  if (ITEM >= items)
  {
    return;
  }
  float4 total = (float4)(0, 0, INFINITY, -INFINITY);
  EACH_PIXEL(number)
  {
    total = Joined(total, input[number]);
  }
  totals[ITEM] = total;
}
