// What a demons iteration does with whole displacement fields.

#include "DemonsGrid.cl"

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
  WALK(walk, size, run)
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

// The field that moves by `first` and then by `second`, both times `scale`. `second` is interpolated linearly, and
// continues its faces outside.
kernel void composeFields(global const FIELD * restrict first,
                          global const FIELD * restrict second,
                          global FIELD * restrict output,
                          FIELD scale,
                          int4 start,
                          int4 size,
                          int run,
                          Mapping mapping)
{
  WALK(walk, size, run)
  {
    FIELD displacement[DIMENSION];
    EACH_AXIS(axis)
    {
      displacement[axis] = first[walk.index * DIMENSION + axis] * scale;
    }
    Tuple index = SampledIndex(&mapping, DisplacedPoint(&mapping, &walk, displacement));
    EACH_AXIS(axis)
    {
      const WORK lowest = Along(start, axis);
      const WORK highest = Along(start, axis) + Along(size, axis) - 1;
      index.at[axis] = index.at[axis] > highest ? highest : index.at[axis] > lowest ? index.at[axis] : lowest;
    }
    const Cell cell = CellAt(index.at, start, size);
    WORK sum[DIMENSION] = { 0 };
    WORK covered = 0;
    UNROLL for (int corner = 0; corner < 1 << DIMENSION; ++corner)
    {
      WORK weight = 1;
      EACH_AXIS(axis)
      {
        weight *= (corner >> axis & 1) != 0 ? cell.weights[axis] : 1 - cell.weights[axis];
      }
      // ITK leaves out the corners after the weights have summed to 1.
      weight = covered != 1 ? weight : 0;
      covered += weight;
      global const FIELD * vector = second + CornerOf(cell, corner) * DIMENSION;
      EACH_AXIS(axis)
      {
        sum[axis] += weight * (vector[axis] * scale);
      }
    }
    EACH_AXIS(axis)
    {
      output[walk.index * DIMENSION + axis] = (FIELD)sum[axis] + displacement[axis];
    }
  }
}
