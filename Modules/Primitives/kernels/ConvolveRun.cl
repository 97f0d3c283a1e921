// Inner products of a small radius for a run of neighbouring outputs, in a GPU's registers.
//
// With IS_SYMMETRIC the two outputs that give a value the same weight share the product. KEEPS_RANGE says that no sum
// can leave the range of the integer type OUTPUT.

#include "ConvolveTerm.cl"

// A kernel takes these by value, which needs no transfer.
typedef struct
{
  SUM at[MOST_WEIGHTS];
} Weights;

#define WEIGHT(weights, tap, radius) (weights).at[IS_SYMMETRIC && (tap) > (radius) ? 2 * (radius) - (tap) : (tap)]

// Sets sums[0] to sums[count - 1]. `value` is an expression of `i`, which counts from the first window's start.
#define CONVOLVE_RUN(sums, count, radius, weights, value)                                                              \
  UNROLL for (int i = 0; i < (count) + 2 * (radius); ++i)                                                              \
  {                                                                                                                    \
    const SUM term = (value);                                                                                          \
    UNROLL for (int tap = 0; tap <= 2 * (radius); ++tap)                                                               \
    {                                                                                                                  \
      if (tap == 0 && i < (count))                                                                                     \
      {                                                                                                                \
        sums[i] = OUTPUT_IS_REAL ? (SUM)0 : -(SUM)0; /* which adds nothing, where a zero's sign does not show */       \
      }                                                                                                                \
      if (i >= tap && i - tap < (count))                                                                               \
      {                                                                                                                \
        ADD_TERM(sums[i - tap], WEIGHT(weights, tap, radius), term);                                                   \
      }                                                                                                                \
    }                                                                                                                  \
  }

INLINE OUTPUT Narrowed(SUM sum)
{
  return KEEPS_RANGE ? (OUTPUT)sum : CAST(OUTPUT, sum);
}
