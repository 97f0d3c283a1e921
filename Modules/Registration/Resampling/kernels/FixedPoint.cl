// The continuous index of a linear transform as a fixed-point integer, and linear interpolation in float from it.
//
// Float cannot hold an index closely enough, and double is slow on most GPUs. Sums of integers are exact, and so the
// same in any tile. An index has FRACTION_BITS below the point, and counts from the start of the buffer.

#include "PixelRuns.cl"

// `origin` is the index of the region's first pixel, and the others are its steps along the output's axes.
#define FIXED_POINT_PARAMETERS long4 origin, long4 alongX, long4 alongY, long4 alongZ, long4 alongT

INLINE long Part(long4 vector, int axis)
{
  return axis == 0 ? vector.x : axis == 1 ? vector.y : axis == 2 ? vector.z : vector.w;
}

typedef struct
{
  long index[DIMENSION];
  long step[DIMENSION];
} Cursor;

// At this item's first pixel.
#define FIRST_CURSOR CursorAt(RunStart(patches, bits, run), RUN_STRIDE(bits), origin, alongX, alongY, alongZ, alongT)

INLINE Cursor CursorAt(int4 at, int stride, FIXED_POINT_PARAMETERS)
{
  Cursor cursor;
  EACH_AXIS(axis)
  {
    cursor.index[axis] = Part(origin, axis) + Part(alongX, axis) * at.x + Part(alongY, axis) * at.y +
                         (DIMENSION > 2 ? Part(alongZ, axis) * at.z : 0) +
                         (DIMENSION > 3 ? Part(alongT, axis) * at.w : 0);
    cursor.step[axis] = Part(RUN_AXIS == 0 ? alongX : RUN_AXIS == 1 ? alongY : alongZ, axis) * stride;
  }
  return cursor;
}

INLINE void Advance(Cursor * cursor)
{
  EACH_AXIS(axis)
  {
    cursor->index[axis] += cursor->step[axis];
  }
}

INLINE int WholePart(long index)
{
  return (int)(index >> FRACTION_BITS);
}

// The leading bits of the fraction become those of a float between 1 and 2, which is faster than a conversion.
INLINE float Fraction(long index)
{
  return as_float(0x3F800000 | ((int)(index >> (FRACTION_BITS - 23)) & 0x7FFFFF)) - 1;
}

// Whether the pixels around an index are all in the buffer.
INLINE bool HasCorners(const long * index, int4 size)
{
  bool hasAll = true;
  EACH_AXIS(axis)
  {
    hasAll &= (uint)WholePart(index[axis]) < (uint)(Along(size, axis) - 1);
  }
  return hasAll;
}

INLINE void LoadCorners(global const INPUT * samples, const long * index, int4 size, float * corners)
{
  int strides[DIMENSION];
  uint offset = 0;
  EACH_AXIS(axis)
  {
    strides[axis] = axis == 0 ? 1 : strides[axis - 1] * Along(size, axis - 1);
    offset += WholePart(index[axis]) * strides[axis];
  }
  UNROLL for (int corner = 0; corner < 1 << DIMENSION; corner += 2)
  {
    uint row = offset;
    EACH_AXIS(axis)
    {
      row += (corner >> axis) & 1 ? strides[axis] : 0;
    }
    corners[corner] = (float)(samples + row)[0];
    corners[corner + 1] = (float)(samples + row)[1];
  }
}

// Overwrites the corners.
INLINE float BlendCorners(float * corners, const long * index)
{
  EACH_AXIS(axis)
  {
    EACH_PAIR(pair, axis)
    {
      const float first = corners[2 * pair];
      corners[pair] = MULTIPLY_ADD(corners[2 * pair + 1] - first, Fraction(index[axis]), first);
    }
  }
  return corners[0];
}
