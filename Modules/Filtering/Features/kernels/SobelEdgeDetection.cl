// The length of the Sobel gradient, in 2 or 3 dimensions. In 3 the weights across a slope are 6, 3 and 1, or with
// IS_SEPARABLE the products of 1, 2, 1 along each axis, as they always are in 2.
//
// In double the terms are added in raster order, as ITK does. In float opposite pixels are subtracted first, so that a
// large offset in the pixels costs no accuracy; neighbouring outputs share those differences.

#define READS_WORK
#include "DifferenceStencil.cl"

INLINE WORK SobelSlope(const Value * a, int axis)
{
  WORK sum = 0;
  UNROLL for (int i = 0; i < (DIMENSION == 2 ? 9 : 27); ++i)
  {
    const int x = i % 3 - 1;
    const int y = i / 3 % 3 - 1;
    const int z = DIMENSION == 2 ? 0 : i / 9 - 1;
    const int side = axis == 0 ? x : axis == 1 ? y : z;
    const int across = x * x + y * y + z * z - 1;
#if DIMENSION == 2 || defined(IS_SEPARABLE)
    const WORK weight = across < 0 ? 0 : 1 << (DIMENSION - 1 - across);
#else
    const WORK weight = across == 0 ? 6 : across == 1 ? 3 : 1;
#endif
    const int at = x * STEP(0) + y * STEP(1) + z * STEP(2);
#if WORK_SIZE == 8
    if (side != 0)
    {
      sum += side * weight * a[at];
    }
#else
    if (side > 0)
    {
      sum = MULTIPLY_ADD(weight, (WORK)a[at] - (WORK)a[at - 2 * STEP(axis)], sum);
    }
#endif
  }
  return sum;
}

INLINE void Evaluate(const Value * a, const Value * b, const WORK * constants, OUTPUT * out)
{
  OUTPUT sum = 0;
  FOR_EACH_AXIS(axis)
  {
    const OUTPUT slope = SobelSlope(a, axis);
    sum += slope * slope;
  }
  *out = sqrt(sum);
}
