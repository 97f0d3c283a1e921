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

#ifdef TAPS

#include "Taps.cl"

INLINE float Interpolated(
  global const INPUT * samples, const long * index, int4 imageStart, int4 imageSize, int4 start, int4 size)
{
  Taps taps;
  int corner[DIMENSION];
  bool isClear = true;
  EACH_AXIS(axis)
  {
    const long shifted = index[axis] + (ORDER % 2 == 0 ? 1L << (FRACTION_BITS - 1) : 0);
    corner[axis] = WholePart(shifted) - ORDER / 2;
    SplineWeights(Fraction(shifted) - (ORDER % 2 == 0 ? 0.5f : 0), taps.weights[axis]);
    isClear = isClear && corner[axis] >= 0 && corner[axis] < Along(size, axis) - ORDER;
  }
  if (!isClear)
  {
    Taps reflected = taps;
    EACH_AXIS(axis)
    {
      const int skipped = Along(start, axis) - Along(imageStart, axis);
      EACH_TAP(tap)
      {
        reflected.offsets[axis][tap] = Reflected(corner[axis] + skipped + tap, Along(imageSize, axis));
      }
    }
    PlaceTaps((Holding){ imageStart, imageSize, start, size }, 1, &reflected);
    return SumTaps(samples, &reflected);
  }
  // The same sum, with offsets along x that the compiler knows.
  int offset = 0;
  int stride = 1;
  EACH_AXIS(axis)
  {
    EACH_TAP(tap)
    {
      taps.offsets[axis][tap] = tap * stride;
    }
    offset += corner[axis] * stride;
    stride *= Along(size, axis);
  }
  return SumTaps(samples + offset, &taps);
}

#else

DEFINE_LINEAR(Linear, INPUT)

INLINE float Interpolated(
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
    cell.first += clamp(below, 0, Along(size, axis) - 1) * stride;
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
    const int2 span = spans[row];
    OUTPUT result = outside;
    if (at.x >= span.x && at.x < span.y)
    {
      const float value = Interpolated(samples, index, imageStart, imageSize, start, size);
      result = TO_OUTPUT(value);
    }
    output[row * extent.x + at.x] = result;
    EACH_AXIS(axis)
    {
      index[axis] += Part(IS_CPU ? alongX : alongZ, axis);
    }
  }
}
