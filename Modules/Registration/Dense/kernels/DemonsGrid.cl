// What the demons kernels share: the walk over a grid, the way from a voxel to a displaced index, and the sums.
//
// WORK is double wherever the device has it, and each formula then rounds as ITK's does. That matters because the
// symmetric forces truncate the warped image to its pixel type, so one rounding can move a voxel by a grey level.

#define INDEX WORK
#define REAL WORK
#include "Interpolate.cl"

// An item takes up to `run` voxels in a line: a CPU's along x, a GPU's along the last axis, so that its neighbours'
// accesses coalesce.
#define ALONG (IS_CPU ? 0 : DIMENSION - 1)

typedef struct
{
  int at[4];
  int size[4];
  int stride[4];
  int index;
  int stepsLeft;
} Walk;

INLINE Walk WalkOf(int4 size, int run)
{
  Walk walk = {
    { 0, 0, 0, 0 }, { size.x, size.y, size.z, size.w }, { 1, size.x, size.x * size.y, size.x * size.y * size.z }, 0, 0
  };
  const int4 unit = (int4)(ALONG == 0, ALONG == 1, ALONG == 2, ALONG == 3);
  const int4 counts = size + unit * (DivideUp(walk.size[ALONG], run) - size);
  if (ITEM < (size_t)VolumeOf(counts))
  {
    const int4 first = PositionOf(ITEM, counts) * (1 + unit * (run - 1));
    walk.at[0] = first.x;
    walk.at[1] = first.y;
    walk.at[2] = first.z;
    walk.at[3] = first.w;
    walk.index = IndexOf(first, size);
    walk.stepsLeft = min(run, walk.size[ALONG] - walk.at[ALONG]);
  }
  return walk;
}

#define WALK(walk) for (; walk.stepsLeft > 0; --walk.stepsLeft, ++walk.at[ALONG], walk.index += walk.stride[ALONG])

typedef struct
{
  FIELD at[DIMENSION];
} Displacement;

INLINE Displacement DisplacementAt(global const FIELD * field, int index)
{
  Displacement displacement;
  EACH_AXIS(axis)
  {
    displacement.at[axis] = (field + index * DIMENSION)[axis];
  }
  return displacement;
}

// The walk's displacement, which is in `ahead`. The next is loaded a step early, because the samples' addresses depend
// on it.
INLINE Displacement Take(Displacement * ahead, global const FIELD * field, const Walk * walk)
{
  const Displacement current = *ahead;
  *ahead = DisplacementAt(field, walk->index + (walk->stepsLeft > 1 ? walk->stride[ALONG] : 0));
  return current;
}

// A point, a vector or a continuous index.
typedef struct
{
  WORK at[4];
} Tuple;

// Most grids lie along the axes. Their products then leave out the terms that are 0, which changes no rounding.
typedef struct
{
  Tuple row[4];
  WORK isDiagonal;
} Matrix;

INLINE Tuple Times(const Matrix * matrix, Tuple vector)
{
  Tuple product = { { 0, 0, 0, 0 } };
  // The branch costs the symmetric forces more than it saves them.
#if !IS_ESM
  if (matrix->isDiagonal != 0)
  {
    EACH_AXIS(row)
    {
      product.at[row] = matrix->row[row].at[row] * vector.at[row];
    }
    return product;
  }
#endif
  EACH_AXIS(row)
  {
    product.at[row] = matrix->row[row].at[0] * vector.at[0];
    UNROLL for (int column = 1; column < DIMENSION; ++column)
    {
      product.at[row] += matrix->row[row].at[column] * vector.at[column];
    }
  }
  return product;
}

// From the walked grid to the sampled one. The host's DemonsMapping has the same members.
typedef struct
{
  Tuple start;
  Tuple origin;
  Matrix toPoint;
  Tuple sampledOrigin;
  Matrix toIndex;
} Mapping;

INLINE Tuple DisplacedPoint(const Mapping * mapping, const Walk * walk, Displacement displacement)
{
  Tuple point = mapping->origin;
  EACH_AXIS(row)
  {
    EACH_AXIS(column)
    {
      point.at[row] += mapping->toPoint.row[row].at[column] * (mapping->start.at[column] + walk->at[column]);
    }
    point.at[row] += displacement.at[row];
  }
  return point;
}

INLINE Tuple SampledIndex(const Mapping * mapping, Tuple point)
{
  EACH_AXIS(axis)
  {
    point.at[axis] -= mapping->sampledOrigin.at[axis];
  }
  return Times(&mapping->toIndex, point);
}

// Three sums and a maximum.
typedef VECTOR(WORK, 4) Totals;

INLINE Totals Joined(Totals a, Totals b)
{
  return (Totals)(a.xyz + b.xyz, fmax(a.w, b.w));
}

// Stores the items' totals, joined in a fixed order: one per item on a CPU, and otherwise one per group.
#if IS_CPU
#define STORE_TOTALS(totals, target) vstore4(totals, ITEM, target)
#else
#define STORE_TOTALS(totals, target)                                                                                   \
  local Totals shared[GROUP_SIZE];                                                                                     \
  StoreGroupTotals(totals, shared, target)

INLINE void StoreGroupTotals(Totals totals, local Totals * shared, global WORK * target)
{
  const int item = get_local_id(0);
  shared[item] = totals;
  for (int count = GROUP_SIZE; count > 1; count = (count + 1) / 2)
  {
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < count / 2)
    {
      shared[item] = Joined(shared[item], shared[item + (count + 1) / 2]);
    }
  }
  if (item == 0)
  {
    vstore4(shared[0], GROUP, target);
  }
}
#endif
