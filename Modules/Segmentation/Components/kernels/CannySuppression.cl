// The gradient's length where it is greatest along its own direction, and 0 elsewhere. The inputs are the smoothed
// image and its second derivative along the gradient.
//
// An integer output takes only how that compares with the constants, the lower and the upper threshold: 2 above the
// upper one, or else 1 above the lower one.

#include "CannySlope.clh"
#include "CrossesZero.clh"

INLINE void Evaluate(const INPUT * a, const INPUT * b, const WORK * thresholds, OUTPUT * out)
{
  INPUT squaredLength = SQUARED_LENGTH_FLOOR;
  FOR_EACH_AXIS(axis)
  {
    squaredLength += CannySlope(a, axis) * CannySlope(a, axis);
  }
  const INPUT magnitude = sqrt((Quotient)squaredLength);
  INPUT third = 0;
  FOR_EACH_AXIS(axis)
  {
    third += CannySlope(b, axis) * (INPUT)((Quotient)CannySlope(a, axis) / magnitude);
  }
  const INPUT strength = (third <= 0) & CrossesZero(b) ? magnitude : 0 * magnitude;
#if OUTPUT_IS_REAL
  *out = strength;
#else
  // ITK narrows even a double to float for the upper threshold.
  *out = (float)strength > (INPUT)thresholds[1] ? 2 : strength > (INPUT)thresholds[0] ? 1 : 0;
#endif
}
