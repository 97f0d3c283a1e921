// The length of the gradient. The constants are a weight per axis.

#include "CentralDifference.clh"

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
  // Squares leave float's range long before the slopes do. A CPU's loop is faster without the test.
  const bool isHuge = sum > 0x1p100f;
  const bool isTiny = sum < 0x1p-100f;
  if (WORK_SIZE == 4 && (IS_CPU || isHuge || isTiny))
  {
    inverse = isHuge ? 0x1p80f : isTiny ? 0x1p-100f : 1;
    sum = SumOfSquares(slopes, isHuge ? 0x1p-80f : isTiny ? 0x1p100f : 1);
  }
  const WORK magnitude = sqrt(sum) * inverse;
  *out = CAST(OUTPUT, magnitude);
}
