// Resamples scalars through a linear transform in float: linearly, or with TAPS by a B-spline of order 2 or 3.
//
// Float cannot hold a continuous index closely enough, and double is slow on most GPUs, so the index is a fixed-point
// integer. Its sums are exact, and so the same in any tile. Which pixels are inside has been decided by InsideSpans, in
// ITK's own arithmetic.

#include "Interpolate.cl"
#include "PixelRuns.cl"
#include "ToOutput.cl"

// An index has FRACTION_BITS below the point, and counts from the start of the buffer.
INLINE int WholePart(long index)
{
  return (int)(index >> FRACTION_BITS);
}

// The leading bits of the fraction become those of a float between 1 and 2, which is faster than a conversion.
INLINE float Fraction(long index)
{
  return as_float(0x3F800000 | ((int)(index >> (FRACTION_BITS - 23)) & 0x7FFFFF)) - 1;
}

// Each method has two functions. InInterior is for pixels whose taps are all in the buffer, and is false for the
// others. A tile holds every tap that the image has, so which of the two a pixel takes does not depend on the tile.
#ifdef TAPS

#include "Taps.cl"

// Gives the first tap's position.
INLINE int WeighTaps(long index, float * weights)
{
  const long shifted = index + (ORDER % 2 == 0 ? 1L << (FRACTION_BITS - 1) : 0);
  SplineWeights(Fraction(shifted) - (ORDER % 2 == 0 ? 0.5f : 0), weights);
  return WholePart(shifted) - ORDER / 2;
}

INLINE bool InInterior(global const INPUT * samples, const long * index, int4 size, float * value)
{
  Taps taps;
  uint offset = 0;
  int stride = 1;
  bool isInterior = true;
  EACH_AXIS(axis)
  {
    const uint corner = WeighTaps(index[axis], taps.weights[axis]);
    isInterior &= corner < (uint)max(Along(size, axis) - ORDER, 0);
    EACH_TAP(tap)
    {
      taps.offsets[axis][tap] = tap * stride;
    }
    offset += corner * stride;
    stride *= Along(size, axis);
  }
  if (isInterior)
  {
    const float sum = SumTaps(samples + offset, &taps);
    *value = CLAMPED(sum);
  }
  return isInterior;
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
INLINE bool InInterior(global const INPUT * samples, const long * index, int4 size, float * value)
{
  Cell cell;
  uint offset = 0;
  int stride = 1;
  bool isInterior = true;
  EACH_AXIS(axis)
  {
    const uint below = WholePart(index[axis]);
    isInterior &= below < (uint)(Along(size, axis) - 1);
    cell.steps[axis] = stride;
    offset += below * stride;
    stride *= Along(size, axis);
  }
  if (!isInterior)
  {
    return false;
  }
  cell.first = offset;
  float values[1 << (DIMENSION - 1)];
  UNROLL for (int row = 0; row < 1 << (DIMENSION - 1); ++row)
  {
    global const INPUT * pair = samples + CornerOf(cell, 2 * row);
    values[row] = MULTIPLY_ADD((float)pair[1] - (float)pair[0], Fraction(index[0]), (float)pair[0]);
  }
  UNROLL for (int axis = 1; axis < DIMENSION; ++axis)
  {
    UNROLL for (int row = 0; row < 1 << (DIMENSION - 1 - axis); ++row)
    {
      values[row] = MULTIPLY_ADD(values[2 * row + 1] - values[2 * row], Fraction(index[axis]), values[2 * row]);
    }
  }
  *value = values[0];
  return fabs(values[0]) <= FLT_MAX;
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

INLINE long Part(long4 vector, int axis)
{
  return axis == 0 ? vector.x : axis == 1 ? vector.y : axis == 2 ? vector.z : vector.w;
}

// `origin` is the index of the region's first pixel, and the others are its steps along the output's axes.
kernel void ResampleAffine(RUN_PARAMETERS,
                           global const INPUT * restrict samples,
                           int4 imageStart,
                           int4 imageSize,
                           int4 start,
                           int4 size,
                           global const int2 * restrict spans,
                           OUTPUT outside,
                           global OUTPUT * restrict output,
                           long4 origin,
                           long4 alongX,
                           long4 alongY,
                           long4 alongZ,
                           long4 alongT)
{
  const int4 from = RunStart(patches, bits);
  long index[DIMENSION];
  EACH_AXIS(axis)
  {
    index[axis] = Part(origin, axis) + Part(alongX, axis) * from.x + Part(alongY, axis) * from.y +
                  (DIMENSION > 2 ? Part(alongZ, axis) * from.z : 0) + (DIMENSION > 3 ? Part(alongT, axis) * from.w : 0);
  }
  EACH_PIXEL(at)
  {
    const int row = RowOf(at, extent);
    OUTPUT result = outside;
    float value;
    if (InInterior(samples, index, size, &value))
    {
      result = CAST(OUTPUT, value);
    }
    else if (at.x >= spans[row].x && at.x < spans[row].y)
    {
      value = Anywhere(samples, index, imageStart, imageSize, start, size);
      result = TO_OUTPUT(value);
    }
    output[row * extent.x + at.x] = result;
    EACH_AXIS(axis)
    {
      index[axis] += Part(IS_CPU ? alongX : alongZ, axis);
    }
  }
}
