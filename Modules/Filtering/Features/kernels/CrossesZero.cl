#include "DifferenceStencil.cl"

// As in ITK, a signed integer's lowest value is its own magnitude.
INLINE INPUT Magnitude(INPUT value)
{
#if INPUT_IS_REAL
  return value < 0 ? -value : value;
#else
  return value < 0 ? (INPUT)(0 - (ulong)value) : value;
#endif
}

// Whether a neighbour along an axis has another sign and lies farther from zero. The earlier pixel wins a tie.
INLINE bool CrossesZero(const INPUT * a)
{
  const INPUT own = a[0];
  bool crosses = false;
  UNROLL for (int i = 0; i < 2 * DIMENSION; ++i)
  {
    const bool isLater = i % 2 != 0;
    const INPUT other = a[isLater ? STEP(i / 2) : -STEP(i / 2)];
    const bool differs = ((own < 0) != (other < 0)) | ((own > 0) != (other > 0));
    crosses |= differs & (isLater ? Magnitude(own) <= Magnitude(other) : Magnitude(own) < Magnitude(other));
  }
  return crosses;
}
