// The length of the gradient. The constants are a weight per axis.

#include "CentralDifference.cl"

INLINE WORK SumOfSquares(const WORK * slopes, WORK scale)
{
  WORK sum = 0;
  FOR_EACH_AXIS(axis)
  {
    const WORK slope = slopes[axis] * scale;
    sum = WORK_SIZE == 4 ? MULTIPLY_ADD(slope, slope, sum) : sum + slope * slope;
  }
  return sum;
}

INLINE void Evaluate(const Value * a, const Value * b, const WORK * weights, OUTPUT * out)
{
  WORK slopes[DIMENSION];
  FOR_EACH_AXIS(axis)
  {
    slopes[axis] = CentralDifference(a, axis, weights[axis]);
  }
  WORK sum = SumOfSquares(slopes, 1);
  WORK inverse = 1;
  // Squares leave float's range long before the slopes do.
  if (WORK_SIZE == 4 && (sum > 0x1p100f || sum < 0x1p-100f))
  {
    inverse = sum > 1 ? 0x1p80f : 0x1p-100f;
    sum = SumOfSquares(slopes, sum > 1 ? 0x1p-80f : 0x1p100f);
  }
  const WORK magnitude = sqrt(sum) * inverse;
  *out = CAST(OUTPUT, magnitude);
}
