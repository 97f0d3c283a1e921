// The sum of the second derivatives. The constants are the neighbours' weight on each axis, and then the centre's.
// The terms are added in raster order, as ITK does, because they cancel and their sum's sign marks edges.

#include "CancellingSum.clh"
#include "DifferenceStencil.cl"

INLINE void Evaluate(const INPUT * a, const INPUT * b, const WORK * weights, OUTPUT * out)
{
  CancellingSum sum = { 0, 0 };
  UNROLL for (int axis = DIMENSION - 1; axis >= 0; --axis)
  {
    AddTerm(&sum, weights[axis], a[-STEP(axis)]);
  }
  AddTerm(&sum, weights[DIMENSION], a[0]);
  FOR_EACH_AXIS(axis)
  {
    AddTerm(&sum, weights[axis], a[STEP(axis)]);
  }
  *out = ValueOf(sum);
}
