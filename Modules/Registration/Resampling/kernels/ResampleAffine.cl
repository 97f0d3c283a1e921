// Resamples scalars through a linear transform in float: linearly, or with TAPS by a B-spline of order 2 or 3.
//
// Which pixels are inside has been decided by InsideSpans, in ITK's own arithmetic. Without `spans`, all are.

#include "FixedPoint.clh"
#include "Interpolate.clh"
#include "ToOutput.clh"

// Each method has two functions. InInterior is for pixels whose taps are all in the buffer, and is false for the
// others. A tile holds every tap that the image has, so which of the two a pixel takes does not depend on the tile.
#ifdef TAPS

#include "Taps.clh"

// Gives the first tap's position.
INLINE int WeighTaps(long index, float * weights)
{
  const long shifted = index + (ORDER % 2 == 0 ? 1L << (FRACTION_BITS - 1) : 0);
  SplineWeights(Fraction(shifted) - (ORDER % 2 == 0 ? 0.5f : 0), weights);
  return WholePart(shifted) - ORDER / 2;
}

#define TURNS (TAPS == 4 && !IS_CPU)
#if TURNS
// A GPU's load takes time for each row that it touches, and under a rotation neighbouring items lie in many. They have
// far more in common if each takes a cubic's rows in the order of their indices modulo 4. `first` is the first tap's.
INLINE void TurnTaps(Taps * taps, int axis, int first){
#define TURN(T, values)                                                                                                \
  {                                                                                                                    \
    const T given = (T)(values[0], values[1], values[2], values[3]);                                                   \
    const T once = first & 1 ? given.wxyz : given;                                                                     \
    const T turned = first & 2 ? once.zwxy : once;                                                                     \
    values[0] = turned.x;                                                                                              \
    values[1] = turned.y;                                                                                              \
    values[2] = turned.z;                                                                                              \
    values[3] = turned.w;                                                                                              \
  }
  TURN(int4, taps->offsets[axis]) TURN(float4, taps->weights[axis])
}
#endif

INLINE bool InInterior(global const INPUT * samples, const long * index, int4 start, int4 size, float * value)
{
  Taps taps;
  int firsts[DIMENSION];
  EACH_AXIS(axis)
  {
    firsts[axis] = WeighTaps(index[axis], taps.weights[axis]);
  }
  uint offset;
  if (!PlaceInteriorTaps(firsts, size, 1, &taps, &offset))
  {
    return false;
  }
#if TURNS
  UNROLL for (int axis = 1; axis < DIMENSION; ++axis)
  {
    TurnTaps(&taps, axis, firsts[axis] + Along(start, axis));
  }
#endif
  const float sum = SumTaps(samples + offset, &taps);
  *value = CLAMPED(sum);
  return true;
}

INLINE float Anywhere(
  global const INPUT * samples, const long * index, int4 imageStart, int4 imageSize, int4 start, int4 size)
{
  Taps taps;
  EACH_AXIS(axis)
  {
    const int corner = WeighTaps(index[axis], taps.weights[axis]) + Along(start, axis) - Along(imageStart, axis);
    EACH_TAP(tap)
    {
      taps.offsets[axis][tap] = Reflected(corner + tap, Along(imageSize, axis));
    }
  }
  PlaceTaps((Holding){ imageStart, imageSize, start, size }, 1, &taps);
  return SumTaps(samples, &taps);
}

#else

DEFINE_LINEAR(Linear, INPUT)

// Also false near a value that is not finite, which must not spread to where its weight is 0.
INLINE bool InInterior(global const INPUT * samples, const long * index, int4 start, int4 size, float * value)
{
  if (!HasCorners(index, size))
  {
    return false;
  }
  float corners[1 << DIMENSION];
  LoadCorners(samples, index, size, corners);
  *value = BlendCorners(corners, index);
  return fabs(*value) <= FLT_MAX;
}

INLINE float Anywhere(
  global const INPUT * samples, const long * index, int4 imageStart, int4 imageSize, int4 start, int4 size)
{
  Cell cell;
  cell.first = 0;
  int stride = 1;
  EACH_AXIS(axis)
  {
    const int below = WholePart(index[axis]);
    cell.weights[axis] = Fraction(index[axis]);
    cell.steps[axis] = (uint)below < (uint)(Along(size, axis) - 1) && cell.weights[axis] > 0 ? stride : 0;
    cell.first += Clamped(below, Along(size, axis)) * stride;
    stride *= Along(size, axis);
  }
  return Linear(samples, cell, 1);
}

#endif

kernel void ResampleAffine(RUN_PARAMETERS,
                           global const INPUT * restrict samples,
                           int4 imageStart,
                           int4 imageSize,
                           int4 start,
                           int4 size,
                           global const int2 * restrict spans,
                           OUTPUT outside,
                           global OUTPUT * restrict output,
                           FIXED_POINT_PARAMETERS)
{
  Cursor cursor = FIRST_CURSOR;
  EACH_PIXEL(at)
  {
    const int row = RowOf(at, extent);
    OUTPUT result = outside;
    float value;
    if (InInterior(samples, cursor.index, start, size, &value))
    {
      result = CAST(OUTPUT, ROUNDS ? round(value) : value);
    }
    else if (spans == 0 || (at.x >= spans[row].x && at.x < spans[row].y))
    {
      value = Anywhere(samples, cursor.index, imageStart, imageSize, start, size);
      result = TO_OUTPUT(value);
    }
    output[row * extent.x + at.x] = result;
    Advance(&cursor);
  }
}
