// The length of the gradient. The constants are a weight per axis.

#include "CentralDifference.cl"

INLINE WORK SumOfSquares(const WORK * slopes, WORK scale)
{
  WORK sum = 0;
  FOR_EACH_AXIS(axis)
  {
    sum += (slopes[axis] * scale) * (slopes[axis] * scale);
  }
  return sum;
}

INLINE void Evaluate(const INPUT * a, const INPUT * b, constant WORK * weights, OUTPUT * out)
{
  WORK slopes[DIMENSION];
  FOR_EACH_AXIS(axis)
  {
    slopes[axis] = CentralDifference(a, axis, weights[axis]);
  }
  const WORK sum = SumOfSquares(slopes, 1);
#if WORK_SIZE == 8
  const WORK magnitude = sqrt(sum);
#else
  // Squares leave float's range long before the slopes do.
  const WORK scale = sum > 0x1p100f ? 0x1p-80f : sum < 0x1p-100f ? 0x1p100f : 1;
  const WORK inverse = sum > 0x1p100f ? 0x1p80f : sum < 0x1p-100f ? 0x1p-100f : 1;
  const WORK magnitude = sqrt(SumOfSquares(slopes, scale)) * inverse;
#endif
  *out = CAST(OUTPUT, magnitude);
}
