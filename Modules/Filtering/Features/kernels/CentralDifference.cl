#define READS_WORK
#include "DifferenceStencil.cl"

// The first derivative along an axis. In double it is rounded as ITK's inner product is. In float the subtraction comes
// first, so that a large offset in the pixels costs no accuracy.
INLINE WORK CentralDifference(const Value * a, int axis, WORK weight)
{
#if WORK_SIZE == 8
  return weight * a[STEP(axis)] - weight * a[-STEP(axis)];
#elif !INPUT_IS_REAL
  return ((WORK)a[STEP(axis)] - (WORK)a[-STEP(axis)]) * weight;
#else
  return (0.5f * (WORK)a[STEP(axis)] - 0.5f * (WORK)a[-STEP(axis)]) * (2 * weight);
#endif
}
