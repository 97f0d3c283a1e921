// Levels are unsigned integers of 32 or 64 bits that sort as the INPUT values do, so that one build of the flooding
// kernels serves many pixel types. The two zeros are one level, and NaN lies above infinity.

#include "Keys.cl"

#define SIGN_BIT (INPUT_IS_REAL || INPUT_IS_SIGNED ? (LEVEL)1 << (8 * LEVEL_SIZE - 1) : 0)

// `flip` is 0, or all ones to turn the image upside down.
INLINE LEVEL LevelOf(INPUT value, LEVEL flip)
{
#if INPUT_IS_REAL
  const KEY key = value == 0 ? 0 : TO_KEY(value);
#else
  const KEY key = value;
#endif
  return (LEVEL)key ^ SIGN_BIT ^ flip;
}

INLINE INPUT ValueOf(LEVEL level, LEVEL flip)
{
  return FROM_KEY((KEY)(level ^ SIGN_BIT ^ flip));
}
