// Inverts a displacement field of 2 or 3 dimensions by Newton's method, with steps that are halved until they help.
// Each voxel finds the point that the field takes to it, so there is one launch, and no iteration over the whole field.

#include "FieldSamples.clh"

#define MOST_TRIALS 48
// In voxels.
#define TOLERANCE 1e-3f

// The displacement at an index, and the columns of the Jacobian there, in voxels.
INLINE void Linearize(global const FIELD * field, GRID_PARAMETERS, TRIPLE place, FIELD * vector, TRIPLE * columns)
{
  const FIELD index[3] = { place.x, place.y, place.z };
  Cell cell = CellNear(index, size);
  // A cell whose weight is 0 still has a slope.
  EACH_AXIS(axis)
  {
    cell.steps[axis] = index[axis] >= 0 && index[axis] < Along(size, axis) - 1 ? StrideOf(size, axis) : 0;
  }
  FIELD slopes[DIMENSION][DIMENSION];
  EACH_AXIS(axis)
  {
    FIELD corners[1 << DIMENSION];
    EACH_CORNER(corner)
    {
      corners[corner] = field[CornerOf(cell, corner) * DIMENSION + axis];
    }
    EACH_AXIS(along)
    {
      FIELD steps[1 << DIMENSION];
      EACH_CORNER(corner)
      {
        steps[corner] = corners[corner | 1 << along] - corners[corner & ~(1 << along)];
      }
      slopes[along][axis] = Blend(cell, steps);
    }
    vector[axis] = Blend(cell, corners);
  }
  columns[2] = UNIT(2);
  EACH_AXIS(along)
  {
    FIELD voxels[DIMENSION];
    InVoxels(toIndex, slopes[along], voxels);
    columns[along] = UNIT(along) + Triple(voxels);
  }
}

// An index in the inverse's grid is `step` times itself plus `first` in the field's.
kernel void invertField(GRID_PARAMETERS,
                        global const FIELD * restrict field,
                        int4 inverseSize,
                        FIELD step,
                        REAL4 first,
                        global FIELD * restrict inverse)
{
  EACH_VOXEL(at, number, inverseSize)
  {
    const TRIPLE target = CONVERT(FIELD, 3)(at.xyz) * step + first.xyz;
    // From the target to the best point so far, and from there to the next one.
    TRIPLE best = 0;
    TRIPLE move = 0;
    FIELD leastError = INFINITY;
    FIELD result[DIMENSION] = { 0 };
    for (int trial = 0; trial < MOST_TRIALS && leastError > TOLERANCE * TOLERANCE; ++trial)
    {
      FIELD vector[DIMENSION];
      FIELD voxels[DIMENSION];
      TRIPLE c[3];
      Linearize(field, size, toIndex, target + (best + move), vector, c);
      InVoxels(toIndex, vector, voxels);
      const TRIPLE error = best + move + Triple(voxels);
      // The first move is by the target's own displacement, whose slopes say little about a place so far away.
      if (trial < 2 || dot(error, error) < leastError)
      {
        best += move;
        leastError = dot(error, error);
        EACH_AXIS(axis)
        {
          result[axis] = -vector[axis];
        }
        const FIELD volume = dot(c[0], cross(c[1], c[2]));
        const TRIPLE solved =
          (TRIPLE)(dot(error, cross(c[1], c[2])), dot(c[0], cross(error, c[2])), dot(c[0], cross(c[1], error)));
        move = trial > 0 && fabs(volume) > 1e-3f ? -solved / volume : -error;
      }
      else
      {
        move /= 2;
      }
    }
    EACH_AXIS(axis)
    {
      inverse[number * DIMENSION + axis] = result[axis];
    }
  }
}
