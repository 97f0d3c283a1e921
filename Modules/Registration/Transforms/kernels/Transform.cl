// Maps points through a DeviceTransform, with ITK's operations in ITK's order.
//
// DIMENSION, GEOMETRY (the real type of images' geometry and of the tables), POINT (that of points and coefficients)
// and TRANSFORM_KINDS come from DeviceTransform::AddDefines. A point is an array of DIMENSION values.
//
//   kernel void Example(TRANSFORM_PARAMETERS(moving), ...)
//   {
//     POINT point[DIMENSION] = ...;
//     TransformPoint(TRANSFORM(moving), point);

#include "EachAxis.cl"

// An AffineMap in a table.
#define MAP_LENGTH 24
#define MAP_MATRIX(map, row, column) (map)[4 * (row) + (column)]
#define MAP_BEFORE(map, axis) (map)[16 + (axis)]
#define MAP_OFFSET(map, axis) (map)[20 + (axis)]

// With the map of AffineMap::IndexToPoint.
INLINE void IndexToPoint(global const GEOMETRY * map, int4 index, GEOMETRY * point)
{
  EACH_AXIS(row)
  {
    point[row] = MAP_OFFSET(map, row);
    EACH_AXIS(column)
    {
      point[row] += MAP_MATRIX(map, row, column) * (GEOMETRY)Along(index, column);
    }
  }
}

// With the map of AffineMap::PointToIndex. The index is continuous.
INLINE void PointToIndex(global const GEOMETRY * map, const GEOMETRY * point, GEOMETRY * index)
{
  EACH_AXIS(row)
  {
    index[row] = 0;
    EACH_AXIS(column)
    {
      index[row] += MAP_MATRIX(map, row, column) * (point[column] - MAP_BEFORE(map, column));
    }
  }
}

INLINE void ApplyMap(global const GEOMETRY * map, POINT * point)
{
  POINT from[DIMENSION];
  EACH_AXIS(axis)
  {
    from[axis] = point[axis] - (POINT)MAP_BEFORE(map, axis);
  }
  EACH_AXIS(row)
  {
    POINT sum = 0;
    EACH_AXIS(column)
    {
      sum += (POINT)MAP_MATRIX(map, row, column) * from[column];
    }
    point[row] = sum + (POINT)MAP_OFFSET(map, row);
  }
}

typedef struct
{
  global const GEOMETRY * numbers;
  global const int * layout;
  global const POINT * coefficients;
} Transform;

#define TRANSFORM_PARAMETERS(name)                                                                                     \
  global const GEOMETRY *name##Numbers, global const int *name##Layout, global const POINT *name##Coefficients
#define TRANSFORM(name) ((Transform){ name##Numbers, name##Layout, name##Coefficients })

// The kinds from 1 to 3 are B-splines of that order.
#define LINEAR_STAGE 0
#define LINEAR_FIELD_STAGE 4
#define NEAREST_FIELD_STAGE 5
#define MAY_HAVE_STAGE(kind) ((TRANSFORM_KINDS >> (kind)) & 1)

typedef struct
{
  int kind;
  bool hasMap;
  global const GEOMETRY * map;
  global const GEOMETRY * pointToGrid;
  global const GEOMETRY * domain;
  // The nodes that are on the device: DIMENSION values each, x fastest.
  global const int * start;
  global const int * size;
  global const POINT * nodes;
} Stage;

INLINE int StageCount(Transform transform)
{
  return transform.layout[0];
}

INLINE Stage StageOf(Transform transform, int number)
{
  global const GEOMETRY * numbers = transform.numbers + 64 * number;
  global const int * layout = transform.layout + 1 + 12 * number;
  const Stage stage = { layout[0],
                        layout[1] != 0,
                        numbers,
                        numbers + MAP_LENGTH,
                        numbers + 2 * MAP_LENGTH,
                        layout + 4,
                        layout + 8,
                        transform.coefficients + (size_t)layout[2] * DIMENSION };
  return stage;
}

// A point's continuous index in a stage's grid. False where the stage displaces nothing.
INLINE bool LocateInGrid(Stage stage, const POINT * point, POINT * index)
{
  GEOMETRY wide[DIMENSION];
  GEOMETRY exact[DIMENSION];
  EACH_AXIS(axis)
  {
    wide[axis] = point[axis];
  }
  PointToIndex(stage.pointToGrid, wide, exact);
  bool isInside = true;
  EACH_AXIS(axis)
  {
    const POINT at = (POINT)exact[axis];
    isInside = isInside && at >= (POINT)stage.domain[axis] && at < (POINT)stage.domain[4 + axis];
    index[axis] = at >= (POINT)stage.domain[8 + axis] ? (POINT)stage.domain[12 + axis] : at;
  }
  return isInside;
}

// The centred B-spline of order 1 to 3.
INLINE GEOMETRY SplineBasis(int order, GEOMETRY x)
{
  const GEOMETRY a = fabs(x);
  const GEOMETRY square = a * a;
  if (order == 1)
  {
    return a < 1 ? 1 - a : 0;
  }
  if (order == 2)
  {
    return a < 0.5f ? 0.75f - square : a < 1.5f ? (9 - 12 * a + 4 * square) * 0.125f : 0;
  }
  return (a < 1 ? 4 - 6 * square + 3 * square * a : a < 2 ? 8 - 12 * a + 6 * square - square * a : 0) / 6;
}

// The weights of the order + 1 nodes on each axis that support an index. Returns the first node's number.
INLINE int SplineSupport(Stage stage, int order, const POINT * index, GEOMETRY weights[DIMENSION][4])
{
  int node = 0;
  int stride = 1;
  EACH_AXIS(axis)
  {
    const GEOMETRY first = floor((GEOMETRY)index[axis] + 0.5f - order * 0.5f);
    GEOMETRY x = index[axis] - first;
    UNROLL for (int k = 0; k < 4; ++k)
    {
      weights[axis][k] = k <= order ? SplineBasis(order, x) : 0;
      x -= 1;
    }
    node += Clamped((int)first - stage.start[axis], stage.size[axis] - order) * stride;
    stride *= stage.size[axis];
  }
  return node;
}

// Keeps the weights in registers when the loop over them is not unrolled.
INLINE GEOMETRY WeightAt(const GEOMETRY * weights, int k)
{
  return k == 0 ? weights[0] : k == 1 ? weights[1] : k == 2 ? weights[2] : weights[3];
}

INLINE void AddSpline(Stage stage, int order, const POINT * index, POINT * point)
{
  GEOMETRY weights[DIMENSION][4];
  const int first = SplineSupport(stage, order, index, weights);
  const int width = stage.size[0];
  const int height = stage.size[1];
  const int depth = stage.size[2];
  POINT sum[DIMENSION] = { 0 };
  for (int t = 0; t <= (DIMENSION > 3 ? order : 0); ++t)
  {
    for (int z = 0; z <= (DIMENSION > 2 ? order : 0); ++z)
    {
      const GEOMETRY alongZ = DIMENSION > 2 ? WeightAt(weights[2 % DIMENSION], z) : 1;
      const GEOMETRY alongT = DIMENSION > 3 ? WeightAt(weights[3 % DIMENSION], t) : 1;
      UNROLL for (int y = 0; y <= order; ++y)
      {
        global const POINT * row = stage.nodes + (size_t)(first + width * (y + height * (z + depth * t))) * DIMENSION;
        UNROLL for (int x = 0; x <= order; ++x)
        {
          const GEOMETRY weight = weights[0][x] * weights[1][y] * alongZ * alongT;
          EACH_AXIS(axis)
          {
            sum[axis] += (POINT)(weight * row[x * DIMENSION + axis]);
          }
        }
      }
    }
  }
  EACH_AXIS(axis)
  {
    point[axis] += sum[axis];
  }
}

// A field's nearest node is its linear interpolation at the rounded index.
INLINE void AddField(Stage stage, const POINT * index, POINT * point)
{
  int nodes[DIMENSION][2];
  POINT weights[DIMENSION][2];
  int stride = 1;
  EACH_AXIS(axis)
  {
    const bool isNearest = MAY_HAVE_STAGE(NEAREST_FIELD_STAGE) && stage.kind == NEAREST_FIELD_STAGE;
    const POINT below = floor(isNearest ? index[axis] + 0.5f : index[axis]);
    weights[axis][1] = isNearest ? 0 : index[axis] - below;
    weights[axis][0] = 1 - weights[axis][1];
    nodes[axis][0] = Clamped((int)below - stage.start[axis], stage.size[axis]) * stride;
    nodes[axis][1] = Clamped((int)below + 1 - stage.start[axis], stage.size[axis]) * stride;
    stride *= stage.size[axis];
  }
  GEOMETRY sum[DIMENSION] = { 0 };
  GEOMETRY covered = 0;
  UNROLL for (int corner = 0; corner < 1 << DIMENSION; ++corner)
  {
    POINT weight = 1;
    int node = 0;
    EACH_AXIS(axis)
    {
      weight *= weights[axis][(corner >> axis) & 1];
      node += nodes[axis][(corner >> axis) & 1];
    }
    // ITK stops once the weights have added up to one.
    if (weight != 0 && covered != 1)
    {
      EACH_AXIS(axis)
      {
        sum[axis] += weight * stage.nodes[(size_t)node * DIMENSION + axis];
      }
      covered += weight;
    }
  }
  EACH_AXIS(axis)
  {
    point[axis] = (POINT)(point[axis] + sum[axis]);
  }
}

INLINE void ApplyStage(Stage stage, POINT * point)
{
  POINT index[DIMENSION];
  const bool isDisplaced = TRANSFORM_KINDS > 1 && stage.kind != LINEAR_STAGE && LocateInGrid(stage, point, index);
  if (stage.hasMap)
  {
    ApplyMap(stage.map, point);
  }
  if (!isDisplaced)
  {
    return;
  }
  if (MAY_HAVE_STAGE(3) && stage.kind == 3)
  {
    AddSpline(stage, 3, index, point);
  }
  else if (MAY_HAVE_STAGE(2) && stage.kind == 2)
  {
    AddSpline(stage, 2, index, point);
  }
  else if (MAY_HAVE_STAGE(1) && stage.kind == 1)
  {
    AddSpline(stage, 1, index, point);
  }
  else if (MAY_HAVE_STAGE(LINEAR_FIELD_STAGE) || MAY_HAVE_STAGE(NEAREST_FIELD_STAGE))
  {
    AddField(stage, index, point);
  }
}

INLINE void TransformPoint(Transform transform, POINT * point)
{
  for (int number = 0; number < StageCount(transform); ++number)
  {
    ApplyStage(StageOf(transform, number), point);
  }
}
