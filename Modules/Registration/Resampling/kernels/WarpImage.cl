// Samples an image at each output point plus its displacement, of the type FIELD. With ON_GRID the field has the
// output's pixels. Otherwise it is interpolated, and continued beyond its edges, as in ITK's WarpImageFilter.
//
// `maps` holds the output's IndexToPoint, the input's PointToIndex and the field's.

#include "Sample.clh"
#include "Transform.clh"

INLINE void InterpolateField(global const FIELD * field, int4 start, int4 size, const GEOMETRY * at, FIELD * sum)
{
  INDEX inside[DIMENSION];
  EACH_AXIS(axis)
  {
    inside[axis] = clamp(at[axis], (INDEX)Along(start, axis), (INDEX)(Along(start, axis) + Along(size, axis) - 1));
    sum[axis] = 0;
  }
  const Cell cell = CellAt(inside, start, size);
  INDEX covered = 0;
  UNROLL for (int corner = 0; corner < 1 << DIMENSION; ++corner)
  {
    const INDEX weight = CornerWeight(cell, corner);
    if (weight != 0 && covered != 1)
    {
      EACH_AXIS(axis)
      {
        sum[axis] = (FIELD)(sum[axis] + weight * field[CornerOf(cell, corner) * DIMENSION + axis]);
      }
      covered += weight;
    }
  }
}

kernel void WarpImage(RUN_PARAMETERS,
                      SAMPLE_PARAMETERS,
                      global const GEOMETRY * restrict maps,
                      global const FIELD * restrict field,
                      int4 fieldStart,
                      int4 fieldSize)
{
  EACH_PIXEL(at)
  {
    GEOMETRY point[DIMENSION];
    INDEX index[DIMENSION];
    FIELD displacement[DIMENSION];
    IndexToPoint(maps, first + at, point);
#if ON_GRID
    EACH_AXIS(axis)
    {
      displacement[axis] = field[IndexOf(at, extent) * DIMENSION + axis];
    }
#else
    PointToIndex(maps + 2 * MAP_LENGTH, point, index);
    InterpolateField(field, fieldStart, fieldSize, index, displacement);
#endif
    EACH_AXIS(axis)
    {
      point[axis] += displacement[axis];
    }
    PointToIndex(maps + MAP_LENGTH, point, index);
    SAMPLE(index, at);
  }
}
