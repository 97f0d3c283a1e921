// Finds and removes the folds of a displacement field of 2 or 3 dimensions.
//
// A field is interpolated linearly, so at a voxel it has a Jacobian for each of the cells that meet there. The one
// by central differences is their mean, and can hide a fold (Liu and others, 2024). So the least of them counts.

#include "FieldSamples.clh"

// Writes the least determinant, negated.
kernel void measureFolds(GRID_PARAMETERS, global const FIELD * restrict field, global float * restrict folds)
{
  EACH_VOXEL(at, number, size)
  {
    TRIPLE edges[3][2] = { { UNIT(0), UNIT(0) }, { UNIT(1), UNIT(1) }, { UNIT(2), UNIT(2) } };
    EACH_AXIS(along)
    {
      const int stride = StrideOf(size, along);
      UNROLL for (int side = 0; side < 2; ++side)
      {
        // A face has no edge that leads out, and takes the other one twice.
        const int length = Along(size, along);
        const int from = Clamped(Along(at, along) + side - 1, max(length - 1, 1));
        const int first = number + (from - Along(at, along)) * stride;
        FIELD change[DIMENSION];
        FIELD voxels[DIMENSION];
        EACH_AXIS(axis)
        {
          change[axis] =
            field[(first + (length > 1 ? stride : 0)) * DIMENSION + axis] - field[first * DIMENSION + axis];
        }
        InVoxels(toIndex, change, voxels);
        edges[along][side] += Triple(voxels);
      }
    }
    FIELD least = INFINITY;
    UNROLL for (int pair = 0; pair < 4; ++pair)
    {
      const TRIPLE normal = cross(edges[0][pair & 1], edges[1][pair >> 1]);
      least = min(least, min(dot(normal, edges[2][0]), dot(normal, edges[2][1])));
    }
    folds[number] = (float)-least;
  }
}

// A vector becomes the mean of itself and its neighbours, where one of them has a determinant under `least`.
kernel void relaxFolds(GRID_PARAMETERS,
                       global const FIELD * restrict field,
                       global const float * restrict folds,
                       float least,
                       global FIELD * restrict output)
{
  EACH_VOXEL(at, number, size)
  {
    int neighbours[2 * DIMENSION];
    bool isNear = -folds[number] < least;
    UNROLL for (int k = 0; k < 2 * DIMENSION; ++k)
    {
      const int place = Along(at, k / 2);
      neighbours[k] = number + (Clamped(place + k % 2 * 2 - 1, Along(size, k / 2)) - place) * StrideOf(size, k / 2);
      isNear = isNear || -folds[neighbours[k]] < least;
    }
    EACH_AXIS(axis)
    {
      FIELD value = field[number * DIMENSION + axis];
      if (isNear)
      {
        UNROLL for (int k = 0; k < 2 * DIMENSION; ++k)
        {
          value += field[neighbours[k] * DIMENSION + axis];
        }
        value /= 2 * DIMENSION + 1;
      }
      output[number * DIMENSION + axis] = value;
    }
  }
}
