// What symmetric normalisation (Avants and others, 2008) does with whole displacement fields, and the fixed-point
// inversion of Chen and others (2008) with ITK's damping.

#include "FieldSamples.clh"

// A displacement, followed by `scale` times that of `then` at the point that it leads to. An index in this grid is
// `zoom` times itself plus `shift` in that of `then`, which is 0 beyond its faces unless it `continues`.
kernel void composeFields(GRID_PARAMETERS,
                          global const FIELD * restrict first,
                          global const FIELD * restrict then,
                          int4 thenSize,
                          FIELD zoom,
                          REAL4 shift,
                          FIELD scale,
                          int continues,
                          global FIELD * restrict output)
{
  const FIELD shifts[4] = { shift.x, shift.y, shift.z, shift.w };
  EACH_VOXEL(at, number, size)
  {
    FIELD vector[DIMENSION];
    FIELD index[DIMENSION];
    Load(first, number, vector);
    InVoxels(toIndex, vector, index);
    EACH_AXIS(axis)
    {
      index[axis] = (Along(at, axis) + index[axis]) * zoom + shifts[axis];
    }
    const Cell cell = CellNear(index, thenSize);
    const bool isDisplaced = continues || IsInsideImage(index, 0, thenSize);
    EACH_AXIS(axis)
    {
      output[number * DIMENSION + axis] =
        vector[axis] + (isDisplaced ? scale * Linear(then + axis, cell, DIMENSION) : 0);
    }
  }
}

kernel void measureLengths(
  GRID_PARAMETERS, global const FIELD * restrict field, REAL4 perSpacing, int squares, global float * restrict lengths)
{
  EACH_VOXEL(at, number, size)
  {
    const FIELD square = SquaredLengthInVoxels(field, number, perSpacing);
    lengths[number] = (float)(squares ? square : sqrt(square));
  }
}

// Each item's sum and maximum, in a fixed order. With a `width` of 2 the values are such pairs themselves.
kernel void totalUp(
  global const float * restrict values, int count, int width, int items, global float2 * restrict totals)
{
  if (ITEM >= items)
  {
    return;
  }
  float2 total = (float2)(0, -INFINITY);
#if IS_CPU
  for (int number = (long)count * ITEM / items, end = (long)count * (ITEM + 1) / items; number < end; ++number)
#else
  for (int number = ITEM; number < count; number += items)
#endif
  {
    const float value = values[number * width + width - 1];
    total.x += values[number * width];
    total.y = value > total.y ? value : total.y;
  }
  totals[ITEM] = total;
}

INLINE bool IsOnFace(int4 at, int4 size)
{
  bool isOnFace = false;
  EACH_AXIS(axis)
  {
    isOnFace = isOnFace || Along(at, axis) == 0 || Along(at, axis) == Along(size, axis) - 1;
  }
  return isOnFace;
}

// field = own * field + other's * other
kernel void mixFields(GRID_PARAMETERS,
                      global FIELD * restrict field,
                      FIELD own,
                      global const FIELD * restrict other,
                      FIELD others,
                      int zeroesFaces)
{
  EACH_VOXEL(at, number, size)
  {
    const bool isZero = zeroesFaces && IsOnFace(at, size);
    EACH_AXIS(axis)
    {
      const int i = number * DIMENSION + axis;
      field[i] = isZero ? 0 : field[i] * own + other[i] * others;
    }
  }
}

// Takes `share` of each error off the inverse, after cutting it to the length `longest`.
kernel void correctInverse(GRID_PARAMETERS,
                           global FIELD * restrict inverse,
                           global const FIELD * restrict errors,
                           global const float * restrict lengths,
                           FIELD share,
                           FIELD longest,
                           int zeroesFaces)
{
  EACH_VOXEL(at, number, size)
  {
    const FIELD factor = lengths[number] > longest ? share * longest / lengths[number] : share;
    const bool isZero = zeroesFaces && IsOnFace(at, size);
    EACH_AXIS(axis)
    {
      const int i = number * DIMENSION + axis;
      inverse[i] = isZero ? 0 : inverse[i] - errors[i] * factor;
    }
  }
}
