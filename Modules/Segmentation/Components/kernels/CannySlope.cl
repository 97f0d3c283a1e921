// Canny's comparisons feel every rounding, so each of its values has the type that it has in ITK: INPUT, or WORK where
// ITK's expression is in double.

#include "DifferenceStencil.cl"

// The backward-pointing first derivative. Halving is exact, so it needs no wider type to be rounded as ITK's is.
INLINE INPUT CannySlope(const INPUT * a, int axis)
{
  return (a[-STEP(axis)] - a[STEP(axis)]) * (INPUT)0.5f;
}

// Keeps the squared length of the gradient from being zero.
#if HAS_DOUBLE
#define SQUARED_LENGTH_FLOOR ((INPUT)0.0001)
#else
#define SQUARED_LENGTH_FLOOR 0.0001f
#endif
