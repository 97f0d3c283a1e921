// What one point adds to a metric. For all three, the derivative is a sum over the points of a pull times the moving
// image's gradient times the transform's Jacobian.
//
// FIXED and MOVING are the pixel types, and the rest comes from DeviceTransform::AddDefines.

#include "MetricPoints.cl"

#define REAL GEOMETRY
#define REAL4 VECTOR(REAL, 4)

#define VALUES_PARAMETERS global const uchar *counts, global const FIXED *fixed, global const MOVING *moving

// A value's place among Mattes's bins. ITK works this out in the transform's type, which decides values on an edge.
INLINE REAL BinPlace(REAL value, REAL binSize, REAL normalizedMinimum)
{
  return (POINT)((POINT)(value / binSize) - normalizedMinimum);
}

// Two bins at each end are padding for the window.
INLINE int BinAt(REAL place, int bins)
{
  return place >= bins - 3 ? bins - 3 : place > 2 ? (int)place : 2;
}

// The first of the four joint bins under a pair's window, and how far into its bin the moving value lies. `terms` has
// the bin size and the normalized minimum of the fixed image, then of the moving one.
INLINE int JointBin(REAL fixedValue, REAL movingValue, REAL4 terms, int bins, REAL * fraction)
{
  const REAL place = BinPlace(movingValue, terms.z, terms.w);
  const int bin = BinAt(place, bins);
  *fraction = fmin(fmax(place - bin, (REAL)0), (REAL)1);
  return BinAt(BinPlace(fixedValue, terms.x, terms.y), bins) * bins + bin - 1;
}

// With `ratios`, the logarithm of each joint bin over its moving marginal, the metric is Mattes's. Otherwise `terms`
// has the fixed and the moving mean, and the factor on the moving value.
#define PULL_PARAMETERS                                                                                                \
  VALUES_PARAMETERS, global const MOVING *gradients, REAL4 terms, int bins, global const REAL *ratios
#define PULL(number) Pull(fixed[number], moving[number], terms, bins, ratios)

INLINE REAL Pull(REAL fixedValue, REAL movingValue, REAL4 terms, int bins, global const REAL * ratios)
{
  if (!ratios)
  {
    return (fixedValue - terms.x) - terms.z * (movingValue - terms.y);
  }
  REAL t;
  global const REAL * r = ratios + JointBin(fixedValue, movingValue, terms, bins, &t);
  const REAL s = 1 - t;
  return (r[1] - r[0]) * (s * s * 0.5f) + (r[2] - r[1]) * (0.5f + s * t) + (r[3] - r[2]) * (t * t * 0.5f);
}
