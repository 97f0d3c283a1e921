// The second derivative along the gradient. Canny's edges (1986) lie where it is zero.

#include "CannySlope.clh"

INLINE void Evaluate(const INPUT * a, const INPUT * b, const WORK * constants, OUTPUT * out)
{
  INPUT slopes[DIMENSION];
  FOR_EACH_AXIS(i)
  {
    slopes[i] = CannySlope(a, i);
  }
  INPUT sum = 0;
  FOR_EACH_AXIS(i)
  {
    FOR_EACH_AXIS(j)
    {
      if (j > i)
      {
        const INPUT mixed =
          ((WORK)a[-STEP(i) - STEP(j)] - a[STEP(j) - STEP(i)] - a[STEP(i) - STEP(j)] + a[STEP(i) + STEP(j)]) * 0.25f;
        sum += (WORK)2 * slopes[i] * slopes[j] * mixed;
      }
    }
  }
  INPUT squaredLength = SQUARED_LENGTH_FLOOR;
  FOR_EACH_AXIS(i)
  {
    const INPUT second = a[-STEP(i)] - (WORK)2 * a[0] + a[STEP(i)];
    sum += slopes[i] * slopes[i] * second;
    squaredLength += slopes[i] * slopes[i];
  }
  *out = (WORK)sum / squaredLength;
}
