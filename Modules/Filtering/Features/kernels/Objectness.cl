// Frangi's vesselness (1998), as Antiga (2007) generalised it to objects of any dimension, from one Hessian per item.
//
// `objectness` writes the measure. `keepStrongest` folds it into the best response over the scales so far: a pixel of
// STATE_COMPONENTS values, which are the measure as an OUTPUT holds it, then, if there are more, its sigma and Hessian.

#include "SymmetricEigenvalues.clh"

#define ENTRIES (DIMENSION * (DIMENSION + 1) / 2)

// The square of one magnitude over the geometric mean of those after it; negative if that mean is 0.
INLINE REAL SquaredRatio(const REAL * magnitudes, int first)
{
  REAL numerator = 0;
  REAL product = 1;
  FOR_AXES(i, 0)
  {
    numerator = i == first ? magnitudes[i] : numerator;
    product *= i > first ? magnitudes[i] : 1;
  }
  const int count = DIMENSION - 1 - first;
  const REAL mean = count == 1 ? product : DIMENSION < 4 || count == 2 ? sqrt(product) : cbrt(product);
  const REAL ratio = numerator / mean;
  return product > 0 ? ratio * ratio : -1;
}

// 1 - exp(-x). ITK's plain form would leave a float no digits for a weak response.
INLINE REAL Rise(REAL x)
{
  return REAL_SIZE == 8 ? 1 - exp(-x) : -expm1(-x);
}

// Whether floats show that a Hessian's eigenvalues have the wrong signs, as they have for most pixels. That spares a
// device its slow doubles. In a dark vessel or blob of a volume, no two eigenvalues have a negative sum. Those sums are
// the eigenvalues of the trace minus the Hessian, so that matrix has no negative invariant.
INLINE bool IsPlainlyWrong(global const INPUT * upper, int objectDimension, int bright)
{
#if HAS_FAST_DOUBLE || REAL_SIZE == 4 || INPUT_SIZE == 8 || DIMENSION != 3
  return false;
#else
  float largest = 0;
  UNROLL for (int n = 0; n < ENTRIES; ++n)
  {
    largest = fmax(largest, fabs((float)upper[n]));
  }
  const float unit = (bright ? -1 : 1) / largest;
  const float xx = upper[0] * unit, xy = upper[1] * unit, xz = upper[2] * unit;
  const float yy = upper[3] * unit, yz = upper[4] * unit, zz = upper[5] * unit;
  const float a = yy + zz, b = xx + zz, c = xx + yy;
  const float minors = a * b + a * c + b * c - xy * xy - xz * xz - yz * yz;
  const float determinant = a * (b * c - yz * yz) - xy * (xy * c + yz * xz) - xz * (xy * yz + b * xz);
  const float margin = -0x1p-14f;
  return objectDimension < 2 && largest > 0x1p-100f && largest < 0x1p100f && !isnan(determinant) &&
         (a + b + c < margin || minors < margin || determinant < margin);
#endif
}

INLINE REAL
Measure(global const INPUT * upper, REAL alpha, REAL beta, REAL gamma, int objectDimension, int bright, int scales)
{
  if (IsPlainlyWrong(upper, objectDimension, bright))
  {
    return 0;
  }
  REAL hessian[ENTRIES];
  UNROLL for (int n = 0; n < ENTRIES; ++n)
  {
    hessian[n] = upper[n];
  }
  REAL values[DIMENSION];
  const REAL unit = Eigenvalues(hessian, values);
  // By magnitude; of two opposite values, the negative comes first.
  FOR_AXES(i, 0)
  {
    FOR_AXES(j, i + 1)
    {
      const REAL a = values[i];
      const REAL b = values[j];
      const bool swaps = Magnitude(b) < Magnitude(a) || (b == -a && b < a);
      values[i] = swaps ? b : a;
      values[j] = swaps ? a : b;
    }
  }
  bool hasWrongSign = false;
  REAL squares = 0;
  FOR_AXES(i, 0)
  {
    hasWrongSign |= i >= objectDimension && (bright ? values[i] > 0 : values[i] < 0);
    values[i] = Magnitude(values[i]);
    squares += (values[i] * unit) * (values[i] * unit);
  }
  if (hasWrongSign)
  {
    return 0;
  }

  REAL measure = 1;
  if (objectDimension < DIMENSION - 1)
  {
    const REAL roundness = SquaredRatio(values, objectDimension);
    measure = roundness < 0 ? 0 : alpha != 0 ? Rise(0.5f * roundness / (alpha * alpha)) : 1;
  }
  if (objectDimension > 0)
  {
    const REAL blobness = SquaredRatio(values, objectDimension - 1);
    measure = blobness < 0 || beta == 0 ? 0 : measure * exp(-0.5f * blobness / (beta * beta));
  }
  if (gamma != 0)
  {
    measure *= Rise(0.5f * squares / (gamma * gamma));
  }
  return scales ? measure * (values[DIMENSION - 1] * unit) : measure;
}

#define MEASURE_PARAMETERS REAL alpha, REAL beta, REAL gamma, int objectDimension, int bright, int scales

#define MEASURE_THIS_ITEM                                                                                              \
  if (ITEM >= count)                                                                                                   \
  {                                                                                                                    \
    return;                                                                                                            \
  }                                                                                                                    \
  global const INPUT * hessian = hessians + ITEM * ENTRIES;                                                            \
  const REAL measure = Measure(hessian, alpha, beta, gamma, objectDimension, bright, scales)

#ifndef STATE
kernel void objectness(global const INPUT * restrict hessians,
                       global OUTPUT * restrict output,
                       int count,
                       MEASURE_PARAMETERS)
{
  MEASURE_THIS_ITEM;
  output[ITEM] = CAST(OUTPUT, measure);
}
#else
kernel void keepStrongest(global const INPUT * restrict hessians,
                          global STATE * restrict after,
                          int count,
                          MEASURE_PARAMETERS,
                          global const STATE * restrict before,
                          float sigma)
{
  MEASURE_THIS_ITEM;
  before += ITEM * STATE_COMPONENTS;
  after += ITEM * STATE_COMPONENTS;
  const STATE response = CAST(OUTPUT, measure);
  const bool isStronger = before[0] < response;
  UNROLL for (int n = 0; n < STATE_COMPONENTS; ++n)
  {
    after[n] = !isStronger ? before[n] : n == 0 ? response : n == 1 ? sigma : (STATE)hessian[n < 2 ? 0 : n - 2];
  }
}
#endif
