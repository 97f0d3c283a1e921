// Interpolation by a product of weights along the axes: B-splines and windowed sincs, rounded as ITK's are.
//
// TAPS is the number of pixels on each axis. A sinc has SINC_WINDOW, SINC_WINDOW_RADIUS and SINC_BORDER; without them
// it is the B-spline of order TAPS - 1. INPUT is the type of the pixels or coefficients, and REAL that of the sums.

#include "EachAxis.cl"
#include "Reflected.cl"

// The whole image, and the part of it that is in the buffer.
typedef struct
{
  int4 imageStart;
  int4 imageSize;
  int4 start;
  int4 size;
} Holding;

typedef struct
{
  int offsets[DIMENSION][TAPS];
  REAL weights[DIMENSION][TAPS];
} Taps;

#define EACH_TAP(tap) UNROLL for (int tap = 0; tap < TAPS; ++tap)
#define RATIO(a, b) ((REAL)(a) / (b))

#ifdef SINC_WINDOW

#if REAL_SIZE == 8
#define PI M_PI
#else
#define PI M_PI_F
#endif

// These are numbered as the choices of SincWindow and SincBoundary are.
#define HAMMING 0
#define COSINE 1
#define WELCH 2
#define LANCZOS 3
#define CONSTANT_BORDER 1
#define PERIODIC_BORDER 2

INLINE REAL Sinc(REAL angle)
{
  return angle == 0 ? 1 : sin(angle) / angle;
}

INLINE REAL Window(REAL x)
{
  const int radius = SINC_WINDOW_RADIUS;
  switch (SINC_WINDOW)
  {
    case HAMMING:
      return RATIO(54, 100) + RATIO(46, 100) * cos(x * (PI / radius));
    case COSINE:
      return cos(x * (PI / (2 * radius)));
    case WELCH:
      return 1 - x * RATIO(1, radius * radius) * x;
    case LANCZOS:
      return Sinc(x * (PI / radius));
    default:
      return RATIO(42, 100) + RATIO(1, 2) * cos(x * (PI / radius)) + RATIO(8, 100) * cos(x * (2 * PI / radius));
  }
}

// Gives the taps' positions in the image, and their weights.
INLINE void TapsAlong(INDEX index, int start, int length, int * positions, REAL * weights)
{
  const INDEX below = floor(index);
  const REAL fraction = (REAL)((GEOMETRY)index - below);
  REAL x = fraction + TAPS / 2;
  REAL total = 0;
  for (int tap = 0; tap < TAPS; ++tap)
  {
    // ITK counts down from the radius, which costs the fraction bits that float cannot spare.
    x = REAL_SIZE == 8 ? x - 1 : fraction + (TAPS / 2 - 1 - tap);
    const int position = (int)below - start + tap - (TAPS / 2 - 1);
    const REAL weight = fraction == 0 ? (REAL)(tap == TAPS / 2 - 1) : Window(x) * Sinc(PI * x);
    total += weight;
    weights[tap] = SINC_BORDER == CONSTANT_BORDER && (uint)position >= (uint)length ? 0 : weight;
    positions[tap] = SINC_BORDER == PERIODIC_BORDER ? (position % length + length) % length : Clamped(position, length);
  }
  // ITK's weights do not add up to 1, which draws a ripple on a flat region.
  for (int tap = 0; NORMALIZES_SINC && tap < TAPS; ++tap)
  {
    weights[tap] /= total;
  }
}

#else

#define ORDER (TAPS - 1)

// The pieces of the spline at a distance x from tap ORDER / 2, in the factorisation of Thevenaz, Blu and Unser.
INLINE void SplineWeights(REAL x, REAL * weights)
{
#if ORDER == 0
  weights[0] = 1;
#elif ORDER == 1
  weights[0] = 1 - x;
  weights[1] = x;
#elif ORDER == 2
  weights[1] = 0.75f - x * x;
  weights[2] = 0.5f * (x - weights[1] + 1);
  weights[0] = 1 - weights[1] - weights[2];
#elif ORDER == 3
  weights[3] = RATIO(1, 6) * x * x * x;
  weights[0] = RATIO(1, 6) + 0.5f * x * (x - 1) - weights[3];
  weights[2] = x + weights[0] - 2 * weights[3];
  weights[1] = 1 - weights[0] - weights[2] - weights[3];
#elif ORDER == 4
  const REAL square = x * x;
  const REAL edge = (0.5f - x) * (0.5f - x);
  const REAL odd = x * (RATIO(1, 6) * square - RATIO(11, 24));
  const REAL even = RATIO(19, 96) + square * (0.25f - RATIO(1, 6) * square);
  weights[0] = edge * (RATIO(1, 24) * edge);
  weights[1] = even + odd;
  weights[3] = even - odd;
  weights[4] = weights[0] + odd + 0.5f * x;
  weights[2] = 1 - weights[0] - weights[1] - weights[3] - weights[4];
#else
  const REAL square = x * x;
  const REAL bow = square - x;
  const REAL centred = x - 0.5f;
  const REAL shared = bow * (bow - 3);
  const REAL innerEven = RATIO(1, 24) * (bow * (bow - 5) + RATIO(46, 5));
  const REAL innerOdd = RATIO(-1, 12) * centred * (shared + 4);
  const REAL outerEven = RATIO(1, 16) * (RATIO(9, 5) - shared);
  const REAL outerOdd = RATIO(1, 24) * centred * (bow * bow - bow - 5);
  weights[5] = RATIO(1, 120) * x * square * square;
  weights[0] = RATIO(1, 24) * (RATIO(1, 5) + bow + bow * bow) - weights[5];
  weights[1] = outerEven + outerOdd;
  weights[2] = innerEven + innerOdd;
  weights[3] = innerEven - innerOdd;
  weights[4] = outerEven - outerOdd;
#endif
}

// Gives the first tap's index. ITK chooses the taps in float, whatever the type of the index.
INLINE int WeighTapsAt(INDEX index, REAL * weights)
{
  const float centre = floor((float)index + (ORDER % 2 == 0 ? 0.5f : 0));
  SplineWeights((REAL)((GEOMETRY)index - centre), weights);
  return (int)centre - ORDER / 2;
}

INLINE void TapsAlong(INDEX index, int start, int length, int * positions, REAL * weights)
{
  const int first = WeighTapsAt(index, weights) - start;
  EACH_TAP(tap)
  {
    positions[tap] = Reflected(first + tap, length);
  }
}

#endif

// Turns positions in the image into offsets in the buffer.
INLINE void PlaceTaps(Holding holding, int components, Taps * taps)
{
  int stride = components;
  EACH_AXIS(axis)
  {
    const int skipped = Along(holding.start, axis) - Along(holding.imageStart, axis);
    EACH_TAP(tap)
    {
      taps->offsets[axis][tap] = Clamped(taps->offsets[axis][tap] - skipped, Along(holding.size, axis)) * stride;
    }
    stride *= Along(holding.size, axis);
  }
}

// For taps that start at the positions `firsts` in a buffer: false unless all are in it. Their offsets then count from
// `offset`, and along x are constants, which saves most of the work on addresses.
INLINE bool PlaceInteriorTaps(const int * firsts, int4 size, int components, Taps * taps, uint * offset)
{
  bool isInterior = true;
  int stride = components;
  *offset = 0;
  EACH_AXIS(axis)
  {
    isInterior &= (uint)firsts[axis] < (uint)max(Along(size, axis) - (TAPS - 1), 0);
    EACH_TAP(tap)
    {
      taps->offsets[axis][tap] = tap * stride;
    }
    *offset += (uint)firsts[axis] * stride;
    stride *= Along(size, axis);
  }
  return isInterior;
}

INLINE void FindTaps(const INDEX * index, Holding holding, int components, Taps * taps)
{
  EACH_AXIS(axis)
  {
    const int start = Along(holding.imageStart, axis);
    TapsAlong(index[axis], start, Along(holding.imageSize, axis), taps->offsets[axis], taps->weights[axis]);
  }
  PlaceTaps(holding, components, taps);
}

// An axis beyond the image's has one tap.
#define TAPS_ALONG(axis) ((axis) < DIMENSION ? TAPS : 1)
#define TAP_OFFSET(axis, tap) ((axis) < DIMENSION ? taps->offsets[(axis) % DIMENSION][tap] : 0)
#define TAP_WEIGHT(axis, tap) ((axis) < DIMENSION ? taps->weights[(axis) % DIMENSION][tap] : 1)

INLINE REAL SumTaps(global const INPUT * values, const Taps * taps)
{
  REAL sum = 0;
  for (int t = 0; t < TAPS_ALONG(3); ++t)
  {
#if TAPS <= 4 && !IS_CPU && !defined(SINC_WINDOW)
    UNROLL
#endif
    for (int z = 0; z < TAPS_ALONG(2); ++z)
    {
      const REAL alongZ = TAP_WEIGHT(2, z);
      const REAL alongT = TAP_WEIGHT(3, t);
      const int plane = TAP_OFFSET(2, z) + TAP_OFFSET(3, t);
      REAL planeSum = 0;
#if TAPS <= 6
      UNROLL
#endif
      for (int y = 0; y < TAPS; ++y)
      {
        global const INPUT * row = values + (plane + taps->offsets[1][y]);
        REAL rowSum = 0;
        EACH_TAP(x)
        {
          const REAL value = (REAL)row[taps->offsets[0][x]];
          // An integer output shows the order of the products, so double keeps ITK's.
#if REAL_SIZE == 4
          rowSum = MULTIPLY_ADD(value, taps->weights[0][x], rowSum);
#elif defined(SINC_WINDOW)
          sum += value * taps->weights[0][x] * taps->weights[1][y] * alongZ * alongT;
#else
          sum += taps->weights[0][x] * taps->weights[1][y] * alongZ * alongT * value;
#endif
        }
        planeSum = MULTIPLY_ADD(rowSum, taps->weights[1][y], planeSum);
      }
#if REAL_SIZE == 4
      sum = MULTIPLY_ADD(planeSum, alongZ * alongT, sum);
#endif
    }
  }
  return sum;
}
