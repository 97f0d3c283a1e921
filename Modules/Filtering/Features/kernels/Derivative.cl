// The derivative of ORDER 1 or 2 along AXIS. The constants are its three weights.

#include "CancellingSum.clh"
#include "CentralDifference.clh"

INLINE void Evaluate(const Value * a, const Value * b, const WORK * weights, OUTPUT * out)
{
#if ORDER == 1
  const WORK sum = CentralDifference(a, AXIS, weights[2]);
#else
  // Adding to -0 changes nothing, not even the sign of a zero.
  CancellingSum terms = { -(WORK)0, 0 };
  UNROLL for (int i = 0; i < 3; ++i)
  {
    AddTerm(&terms, weights[i], a[(i - 1) * STEP(AXIS)]);
  }
  const WORK sum = ValueOf(terms);
#endif
  *out = CAST(OUTPUT, sum);
}
