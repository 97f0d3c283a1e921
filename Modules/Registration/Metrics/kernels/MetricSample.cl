// Maps each of a metric's points into an image, and notes whether it counts, its value and its gradient. The passes
// that follow read these and never the image. Settings are arguments, so that one program serves both images.
//
// PIXEL is the image's type, and INPUT that of the `samples` which Taps.clh takes if TAPS is defined. REAL is GEOMETRY,
// which comes from DeviceTransform::AddDefines with the rest. A buffer that does not apply is null.

#define INDEX GEOMETRY

#include "Interpolate.clh"
#include "MetricPoints.clh"
#ifdef TAPS
#include "Taps.clh"
#endif

DEFINE_LINEAR(Linear, PIXEL)

// As in MetricImage::GradientKind.
#define GRADIENT_FROM_IMAGE 0
#define GRADIENT_BY_DIFFERENCES 1

// The table of an image.
#define TO_INDEX(geometry) (geometry)
#define TO_MASK_OBJECT(geometry) ((geometry) + MAP_LENGTH)
#define TO_MASK_INDEX(geometry) ((geometry) + 2 * MAP_LENGTH)
#define SPACING(geometry, axis) (geometry)[3 * MAP_LENGTH + (axis)]

// A negative `wanted` stands for any value but 0.
INLINE bool IsInMask(global const GEOMETRY * geometry,
                     global const uchar * mask,
                     int4 start,
                     int4 size,
                     int wanted,
                     const GEOMETRY * point)
{
  GEOMETRY inObject[DIMENSION];
  GEOMETRY index[DIMENSION];
  PointToIndex(TO_MASK_OBJECT(geometry), point, inObject);
  EACH_AXIS(axis)
  {
    inObject[axis] += MAP_OFFSET(TO_MASK_OBJECT(geometry), axis);
  }
  PointToIndex(TO_MASK_INDEX(geometry), inObject, index);
  const int value = mask[NearestAt(index, start, size)];
  return IsInsideImage(index, start, size) && (wanted < 0 ? value != 0 : value == wanted);
}

// As ITK's CentralDifferenceImageFunction: half a spacing to each side along a physical axis, and 0 at the border.
INLINE REAL CentralDifference(global const GEOMETRY * geometry,
                              global const PIXEL * pixels,
                              int4 start,
                              int4 size,
                              const GEOMETRY * point,
                              int along)
{
  REAL difference = 0;
  for (int side = -1; side <= 1; side += 2)
  {
    GEOMETRY beside[DIMENSION];
    GEOMETRY index[DIMENSION];
    EACH_AXIS(axis)
    {
      beside[axis] = (POINT)(point[axis] + (axis == along ? side * 0.5f * SPACING(geometry, axis) : 0));
    }
    PointToIndex(TO_INDEX(geometry), beside, index);
    if (!IsInsideImage(index, start, size))
    {
      return 0;
    }
    difference += side * Linear(pixels, CellAt(index, start, size), 1);
  }
  return difference / SPACING(geometry, along);
}

// The linear interpolant's own slope per pixel. It needs no pixels but those of the value.
INLINE REAL Slope(global const PIXEL * pixels, Cell cell, int along)
{
  REAL steps[1 << DIMENSION];
  UNROLL for (int corner = 0; corner < 1 << DIMENSION; ++corner)
  {
    steps[corner] = (REAL)pixels[CornerOf(cell, corner | 1 << along)] - pixels[CornerOf(cell, corner & ~(1 << along))];
  }
  return Blend(cell, steps);
}

// Only `candidates` can count and, if `isRanged`, only values from `lowest` to `highest`. The others are given
// `lowest`.
kernel void sampleImage(POINTS_PARAMETERS,
                        int count,
                        global const FIELD * restrict displacements,
                        TRANSFORM_PARAMETERS(transform),
                        global const GEOMETRY * restrict geometry,
                        global const PIXEL * restrict pixels,
                        int4 start,
                        int4 size,
                        int4 margin,
                        int isNearest,
                        global const INPUT * restrict samples,
                        global const uchar * restrict mask,
                        int4 maskStart,
                        int4 maskSize,
                        int maskValue,
                        int gradientKind,
                        global const PIXEL * restrict gradientImage,
                        global const uchar * restrict candidates,
                        int isRanged,
                        PIXEL lowest,
                        PIXEL highest,
                        global uchar * restrict counts,
                        global PIXEL * restrict values,
                        global PIXEL * restrict gradients)
{
  if (ITEM >= count)
  {
    return;
  }
  const int number = ITEM;
  GEOMETRY point[DIMENSION];
  GEOMETRY index[DIMENSION];
  bool isValid = !candidates || candidates[number];
  if (isValid)
  {
    POINT mapped[DIMENSION];
    DisplacedPointAt(POINTS, number, displacements, mapped);
    TransformPoint(TRANSFORM(transform), mapped);
    EACH_AXIS(axis)
    {
      point[axis] = mapped[axis];
    }
    PointToIndex(TO_INDEX(geometry), point, index);
    isValid = IsInsideImage(index, start + margin, size - 2 * margin) &&
              (!mask || IsInMask(geometry, mask, maskStart, maskSize, maskValue, point));
  }
  if (!isValid)
  {
    counts[number] = 0;
    values[number] = lowest;
    return;
  }
  const Cell cell = CellAt(index, start, size);
#ifdef TAPS
  Taps taps;
  FindTaps(index, (Holding){ start, size, start, size }, 1, &taps);
  const PIXEL value = (PIXEL)SumTaps(samples, &taps);
#else
  const PIXEL value = isNearest ? pixels[NearestAt(index, start, size)] : (PIXEL)Linear(pixels, cell, 1);
#endif
  counts[number] = !isRanged || (value >= lowest && value <= highest);
  values[number] = value;
  if (!gradients)
  {
    return;
  }

  global PIXEL * gradient = gradients + (size_t)number * DIMENSION;
  if (gradientKind == GRADIENT_FROM_IMAGE)
  {
    EACH_AXIS(axis)
    {
      gradient[axis] = (PIXEL)Linear(gradientImage + axis, cell, DIMENSION);
    }
  }
  else if (gradientKind == GRADIENT_BY_DIFFERENCES)
  {
    for (int axis = 0; axis < DIMENSION; ++axis)
    {
      gradient[axis] = (PIXEL)CentralDifference(geometry, pixels, start, size, point, axis);
    }
  }
  else
  {
    REAL slopes[DIMENSION];
    EACH_AXIS(axis)
    {
      slopes[axis] = Slope(pixels, cell, axis);
    }
    EACH_AXIS(column)
    {
      REAL sum = 0;
      EACH_AXIS(row)
      {
        sum += slopes[row] * MAP_MATRIX(TO_INDEX(geometry), row, column);
      }
      gradient[column] = (PIXEL)sum;
    }
  }
}
