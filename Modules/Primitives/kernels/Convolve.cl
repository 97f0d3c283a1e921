// An inner product of any radius along one axis of an image seen as [outer][length][inner]. The output has `count`
// positions along the axis, from `start`.
//
// An item computes WIDTH consecutive scalars. On a CPU they are one vector wherever the border treats them alike.

#include "ConvolveTerm.clh"

kernel void convolve(global const INPUT * restrict input,
                     global OUTPUT * restrict output,
                     global const Weight * restrict weights,
                     int radius,
                     int inner,
                     int outer,
                     int length,
                     int start,
                     int count)
{
  const int span = count * inner;
  const int itemsPerSpan = DivideUp(span, WIDTH);
  if (ITEM >= itemsPerSpan * outer)
  {
    return;
  }
  const int slab = (uint)ITEM / itemsPerSpan;
  const int first = ((int)ITEM - slab * itemsPerSpan) * WIDTH;
  input += slab * length * inner;
  output += slab * span;

#if WIDTH > 1
  const int along = first / inner;
  const int across = first - along * inner;
  const int centre = start + along;
  if (first + WIDTH <= span &&
      (across + WIDTH <= inner || (centre >= radius && start + (first + WIDTH - 1) / inner + radius < length)))
  {
    VECTOR(SUM, WIDTH) sums = 0;
    for (int tap = -radius; tap <= radius; ++tap)
    {
      ADD_TERM(sums,
               weights[tap + radius],
               CONVERT(SUM, WIDTH)(LOAD(WIDTH, input + Clamped(centre + tap, length) * inner + across)));
    }
    SUM lanes[WIDTH];
    STORE(WIDTH, sums, lanes);
    UNROLL for (int lane = 0; lane < WIDTH; ++lane)
    {
      output[first + lane] = CAST(OUTPUT, lanes[lane]);
    }
    return;
  }
#endif
  for (int scalar = first; scalar < first + WIDTH && scalar < span; ++scalar)
  {
    const int position = scalar / inner;
    global const INPUT * line = input + (scalar - position * inner);
    SUM sum = 0;
#if ESTIMATES
#define STORED line[Clamped(start + position + tap - radius, length) * inner]
    Flat flat = NO_FLAT;
    ESTIMATE_PRODUCT(sum, flat, 2 * radius + 1, , weights[tap], STORED, STORED)
#else
    SEQUENTIAL for (int tap = -radius; tap <= radius; ++tap)
    {
      ADD_TERM(sum, weights[tap + radius], (SUM)line[Clamped(start + position + tap, length) * inner]);
    }
#endif
    output[scalar] = CAST(OUTPUT, sum);
  }
}
