// What a demons iteration does with whole displacement fields. Composing them gives the exponential by scaling and
// squaring (Arsigny and others, 2006).

#include "DemonsGrid.clh"

kernel void addField(global FIELD * restrict field, global const FIELD * restrict update, int count)
{
  if (ITEM < (size_t)count)
  {
    field[ITEM] += update[ITEM];
  }
}

// The largest squared length of a vector, as the totals' maximum.
kernel void measureField(global const FIELD * restrict field, global WORK * restrict sums, int4 size, int run)
{
  Totals totals = 0;
  Walk walk = WalkOf(size, run);
  WALK(walk)
  {
    WORK squaredLength = 0;
    EACH_AXIS(axis)
    {
      const WORK component = field[walk.index * DIMENSION + axis];
      squaredLength += component * component;
    }
    totals.w = fmax(totals.w, squaredLength);
  }
  STORE_TOTALS(totals, sums);
}

// ITK leaves out the corners after the weights have summed to 1, which they cannot before the last unless it is tiny.
INLINE void WeighCorners(Cell cell, WORK * weights)
{
  EACH_CORNER(corner)
  {
    weights[corner] = CornerWeight(cell, corner);
  }
  if (weights[(1 << DIMENSION) - 1] < (WORK_SIZE == 8 ? 0x1p-46f : 0x1p-17f))
  {
    WORK covered = 0;
    EACH_CORNER(corner)
    {
      weights[corner] = covered != 1 ? weights[corner] : 0;
      covered += weights[corner];
    }
  }
}

// A displacement, followed by a field's at the point that it leads to. The field is interpolated linearly, continues
// its faces outside, and is multiplied by `scale`, a power of two.
INLINE Displacement Followed(Displacement displacement,
                             global const FIELD * field,
                             FIELD scale,
                             const Walk * walk,
                             int4 start,
                             int4 size,
                             const Mapping * mapping)
{
  Tuple index = SampledIndex(mapping, DisplacedPoint(mapping, walk, displacement));
  EACH_AXIS(axis)
  {
    const WORK lowest = Along(start, axis);
    const WORK highest = Along(start, axis) + Along(size, axis) - 1;
    index.at[axis] = index.at[axis] > highest ? highest : index.at[axis] > lowest ? index.at[axis] : lowest;
  }
  const Cell cell = CellAt(index.at, start, size);
  Displacement corners[1 << DIMENSION];
  EACH_CORNER(corner)
  {
    corners[corner] = DisplacementAt(field, CornerOf(cell, corner));
  }
  WORK weights[1 << DIMENSION];
  WeighCorners(cell, weights);
  EACH_AXIS(axis)
  {
    WORK sum = 0;
    EACH_CORNER(corner)
    {
      sum += weights[corner] * corners[corner].at[axis];
    }
    displacement.at[axis] += (FIELD)sum * scale;
  }
  return displacement;
}

// The update times `scale`; with `squares` followed by itself, and with `continues` then by the field.
kernel void composeFields(global const FIELD * restrict update,
                          global const FIELD * restrict field,
                          global FIELD * restrict output,
                          FIELD scale,
                          int4 start,
                          int4 size,
                          int run,
                          int squares,
                          int continues,
                          Mapping mapping)
{
  Walk walk = WalkOf(size, run);
  Displacement ahead = DisplacementAt(update, walk.index);
  WALK(walk)
  {
    Displacement displacement = Take(&ahead, update, &walk);
    EACH_AXIS(axis)
    {
      displacement.at[axis] *= scale;
    }
    if (squares)
    {
      displacement = Followed(displacement, update, scale, &walk, start, size, &mapping);
    }
    if (continues)
    {
      displacement = Followed(displacement, field, 1, &walk, start, size, &mapping);
    }
    EACH_AXIS(axis)
    {
      output[walk.index * DIMENSION + axis] = displacement.at[axis];
    }
  }
}
