// The gradient. The constants are a weight per axis, whether to rotate the result, and the rotation, row by row.

#include "CentralDifference.clh"

INLINE void Evaluate(const Value * a, const Value * b, const WORK * constants, OUTPUT * out)
{
  OUTPUT slopes[DIMENSION];
  FOR_EACH_AXIS(axis)
  {
    out[axis] = slopes[axis] = CentralDifference(a, axis, constants[axis]);
  }
  if (constants[DIMENSION] != 0)
  {
    FOR_EACH_AXIS(row)
    {
      WORK sum = 0;
      FOR_EACH_AXIS(column)
      {
        sum += constants[DIMENSION + 1 + row * DIMENSION + column] * slopes[column];
      }
      out[row] = sum;
    }
  }
}
