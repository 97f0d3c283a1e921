// The derivative of ORDER 1 or 2 along AXIS. The constants are its three weights.

#include "CentralDifference.clh"

INLINE void Evaluate(const Value * a, const Value * b, const WORK * weights, OUTPUT * out)
{
#if ORDER == 1
  const WORK sum = CentralDifference(a, AXIS, weights[2]);
#else
  const WORK sum = weights[0] * a[-STEP(AXIS)] + weights[1] * a[0] + weights[2] * a[STEP(AXIS)];
#endif
  *out = CAST(OUTPUT, sum);
}
