// The second derivative along the gradient. Canny's edges (1986) lie where it is zero.

#include "CannySlope.clh"
#include "ErrorFree.clh"

#define EACH_PAIR_OF_AXES(i, j) FOR_EACH_AXIS(i) FOR_EACH_AXIS(j) if (j > i)

// What ITK computes in double: the mixed derivatives' part of the sum, and the second derivative along each axis.
INLINE INPUT Curve(const INPUT * a, const INPUT * slopes, INPUT * seconds)
{
  INPUT sum = 0;
  EACH_PAIR_OF_AXES(i, j)
  {
    const INPUT mixed =
      ((WORK)a[-STEP(i) - STEP(j)] - a[STEP(j) - STEP(i)] - a[STEP(i) - STEP(j)] + a[STEP(i) + STEP(j)]) * 0.25f;
    sum += (WORK)2 * slopes[i] * slopes[j] * mixed;
  }
  FOR_EACH_AXIS(i)
  {
    seconds[i] = a[-STEP(i)] - (WORK)2 * a[0] + a[STEP(i)];
  }
  return sum;
}

#define ESTIMATES (INPUT_SIZE == 4 && !HAS_FAST_DOUBLE)

#if ESTIMATES
// Four floats' sum, rounded once. A double and a pair of floats both hold it if no term is under 2^-20 of another.
INLINE float RoundedSum(float4 terms, bool * isSure)
{
  const float4 sizes = fabs(terms);
  const float most = fmax(fmax(sizes.x, sizes.y), fmax(sizes.z, sizes.w));
  *isSure &= all(sizes == 0 || sizes >= fmax(most * 0x1p-20f, 0x1p-60f)) && most < 0x1p60f;
  float low = 0;
  const float high = SumWithError(SumWithError(SumWithError(terms.x, terms.y, &low), terms.z, &low), terms.w, &low);
  return high + low;
}

// Curve() in floats. False if its bits might be others.
INLINE bool EstimateCurve(const float * a, const float * slopes, float * seconds, float * sum)
{
  bool isSure = true;
  *sum = 0;
  EACH_PAIR_OF_AXES(i, j)
  {
    const float4 corners = {
      a[-STEP(i) - STEP(j)], -a[STEP(j) - STEP(i)], -a[STEP(i) - STEP(j)], a[STEP(i) + STEP(j)]
    };
    const float mixed = RoundedSum(corners, &isSure) * 0.25f;
    float low = 0;
    const float both = ProductWithError(2 * slopes[i], slopes[j], &low);
    low *= mixed;
    const float term = ProductWithError(both, mixed, &low);
    // The errors of tiny products underflow.
    isSure &= fmin(fabs(both), fabs(term)) > 0x1p-80f || slopes[i] == 0 || slopes[j] == 0 || mixed == 0;
    const float error = (fabs(term) + fabs(*sum)) * 0x1p-44f;
    const float high = SumWithError(*sum, term, &low);
    isSure &= RoundsAlike(high, low, error, sum);
  }
  FOR_EACH_AXIS(i)
  {
    seconds[i] = RoundedSum((float4)(a[-STEP(i)], -2 * a[0], a[STEP(i)], 0), &isSure);
  }
  return isSure;
}
#endif

INLINE void Evaluate(const INPUT * a, const INPUT * b, const WORK * constants, OUTPUT * out)
{
  INPUT slopes[DIMENSION];
  FOR_EACH_AXIS(i)
  {
    slopes[i] = CannySlope(a, i);
  }
  INPUT seconds[DIMENSION];
  INPUT sum;
#if ESTIMATES
  if (!EstimateCurve(a, slopes, seconds, &sum) && (HAS_DOUBLE || isnan(sum)))
#endif
  {
    sum = Curve(a, slopes, seconds);
  }
  INPUT squaredLength = SQUARED_LENGTH_FLOOR;
  FOR_EACH_AXIS(i)
  {
    sum += slopes[i] * slopes[i] * seconds[i];
    squaredLength += slopes[i] * slopes[i];
  }
  *out = (Quotient)sum / squaredLength;
}
