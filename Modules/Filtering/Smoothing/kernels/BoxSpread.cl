// The standard deviation of a box, summed pixel by pixel in the type SUM. An item computes one scalar. With CROPS,
// pixels outside the image are left out, not repeated.
//
// In double, the sums are ITK's and in its order. In float they would cancel, so they are of the differences from the
// centre, and keep their rounding errors.

#include "ErrorFree.clh"

kernel void boxSpread(global const INPUT * restrict input,
                      global OUTPUT * restrict output,
                      int4 size,
                      int4 start,
                      int4 outputSize,
                      int4 radius,
                      int components)
{
  if (ITEM >= VolumeOf(outputSize) * components)
  {
    return;
  }
  const int4 centre = start + PositionOf((uint)ITEM / components, outputSize);
  const int4 first = CROPS ? ClampedPosition(centre - radius, size) : centre - radius;
  const int4 last = CROPS ? ClampedPosition(centre + radius, size) : centre + radius;
  input += (uint)ITEM % components;
  const SUM base = SUM_SIZE == 4 ? input[IndexOf(centre, size) * components] : 0;
  SUM sum = 0;
  SUM squares = 0;
  float errors[2] = { 0, 0 };
  for (int4 at = first; at.w <= last.w; ++at.w)
  {
    for (at.z = first.z; at.z <= last.z; ++at.z)
    {
      for (at.y = first.y; at.y <= last.y; ++at.y)
      {
        const int row = IndexOf(ClampedPosition((int4)(0, at.yzw), size), size);
        SEQUENTIAL for (int x = first.x; x <= last.x; ++x)
        {
          const SUM value = input[(row + Clamped(x, size.x)) * components] - base;
          sum = SUM_SIZE == 4 ? SumWithError(sum, value, errors) : sum + value;
          squares = SUM_SIZE == 4 ? SumWithError(squares, value * value, errors + 1) : squares + value * value;
        }
      }
    }
  }
  const int4 sides = last - first + 1;
  const SUM count = (SUM)sides.x * sides.y * sides.z * sides.w;
  sum += errors[0];
  const SUM variance = (squares + errors[1] - sum * sum / count) / (count - 1);
  const SUM deviation = variance < 0 || (CROPS && count == 1) ? 0 : sqrt(variance);
  output[ITEM] = CAST(OUTPUT, deviation);
}
