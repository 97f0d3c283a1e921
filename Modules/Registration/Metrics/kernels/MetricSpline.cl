// A metric's derivative by the coefficients of a B-spline of order ORDER, with no atomics. The transform is the
// free-form deformation of Rueckert and others (1999).
//
// All the points in one cell of the grid pull on the same nodes. So an item goes through a part of one cell's points
// and keeps a sum for each of those nodes; then the parts are added, and each node gathers from the cells around it. A
// list of points comes sorted by cell. On a lattice, an item searches the box that holds its cell.

#include "MetricTerms.clh"

#define WIDTH (ORDER + 1)
#define POWER(axes)                                                                                                    \
  ((axes) == 0 ? 1 : (axes) == 1 ? WIDTH : WIDTH * WIDTH * ((axes) > 2 ? WIDTH : 1) * ((axes) > 3 ? WIDTH : 1))
#define SUPPORT POWER(DIMENSION)

// An item has the nodes along OWN_AXES axes, as many as its registers hold. SLICES items share a part.
#define OWN_NODES POWER(OWN_AXES)
#define SLICES POWER(DIMENSION - OWN_AXES)

// The lattice's pixels that may lie in a cell. `reach` is a map from the cell's position to its middle on the lattice,
// followed by half its extent there.
INLINE void BoxOfCell(Points points, global const GEOMETRY * reach, int4 cell, int4 * corner, int4 * size)
{
  GEOMETRY middle[DIMENSION];
  IndexToPoint(reach, cell, middle);
  int from[4] = { 0, 0, 0, 0 };
  int to[4] = { 1, 1, 1, 1 };
  EACH_AXIS(axis)
  {
    const GEOMETRY length = Along(points.size, axis);
    from[axis] = (int)fmin(fmax(ceil(middle[axis] - reach[MAP_LENGTH + axis]), (GEOMETRY)0), length);
    to[axis] = (int)fmin(fmax(floor(middle[axis] + reach[MAP_LENGTH + axis]) + 1, (GEOMETRY)0), length);
  }
  *corner = (int4)(from[0], from[1], from[2], from[3]);
  *size = (int4)(to[0], to[1], to[2], to[3]) - *corner;
}

// A point's index in the grid, counted from the first node. The stages before the B-spline's are linear.
INLINE bool Locate(Transform transform, int spline, const GEOMETRY * point, GEOMETRY * index)
{
  POINT mapped[DIMENSION];
  POINT place[DIMENSION];
  EACH_AXIS(axis)
  {
    mapped[axis] = (POINT)point[axis];
  }
  for (int number = 0; number < spline; ++number)
  {
    ApplyMap(StageOf(transform, number).map, mapped);
  }
  const Stage stage = StageOf(transform, spline);
  const bool isInside = LocateInGrid(stage, mapped, place);
  EACH_AXIS(axis)
  {
    index[axis] = (GEOMETRY)place[axis] - stage.start[axis];
  }
  return isInside;
}

INLINE bool IsInCell(const GEOMETRY * index, int4 cell, int4 cells)
{
  bool isInside = true;
  EACH_AXIS(axis)
  {
    isInside = isInside && Clamped((int)(index[axis] - (ORDER - 1) * 0.5f), Along(cells, axis)) == Along(cell, axis);
  }
  return isInside;
}

INLINE void AddForce(REAL4 force, const GEOMETRY * index, int4 cell, int slice, REAL4 * sums)
{
  REAL weights[OWN_AXES][WIDTH];
  EACH_AXIS(axis)
  {
    const REAL along = index[axis] - Along(cell, axis);
    if (axis < OWN_AXES)
    {
      UNROLL for (int k = 0; k < WIDTH; ++k)
      {
        weights[axis % OWN_AXES][k] = SplineBasis(ORDER, along - k);
      }
    }
    else
    {
      force *= SplineBasis(ORDER, along - slice / POWER(axis - OWN_AXES) % WIDTH);
    }
  }
  UNROLL for (int row = 0; row < OWN_NODES / WIDTH; ++row)
  {
    const REAL4 share = force * (weights[1][row % WIDTH] * (OWN_AXES > 2 ? weights[2 % OWN_AXES][row / WIDTH] : 1));
    UNROLL for (int x = 0; x < WIDTH; ++x)
    {
      sums[row * WIDTH + x] = MULTIPLY_ADD(share, (REAL4)weights[0][x], sums[row * WIDTH + x]);
    }
  }
}

kernel void sumCells(POINTS_PARAMETERS,
                     TRANSFORM_PARAMETERS(transform),
                     int spline,
                     PULL_PARAMETERS,
                     global const int * sorted,
                     global const int * cellStarts,
                     global const GEOMETRY * reach,
                     int4 cells,
                     int parts,
                     global REAL4 * partials)
{
  if (ITEM >= (size_t)VolumeOf(cells) * parts * SLICES)
  {
    return;
  }
  const int slice = ITEM % SLICES;
  const int part = (uint)(ITEM / SLICES) % parts;
  const int cellNumber = (uint)(ITEM / SLICES) / parts;
  const int4 cell = PositionOf(cellNumber, cells);
  int4 corner = 0;
  int4 box = 1;
  if (sorted)
  {
    corner.x = cellStarts[cellNumber];
    box.x = cellStarts[cellNumber + 1] - corner.x;
  }
  else
  {
    BoxOfCell(POINTS, reach, cell, &corner, &box);
  }

  REAL4 sums[OWN_NODES];
  UNROLL for (int node = 0; node < OWN_NODES; ++node)
  {
    sums[node] = 0;
  }
  const int candidates = VolumeOf(box);
#if IS_CPU
  for (int at = (long)candidates * part / parts, end = (long)candidates * (part + 1) / parts; at < end; ++at)
#else
  for (int at = part; at < candidates; at += parts)
#endif
  {
    const int4 position = corner + PositionOf(at, box);
    const int number = sorted ? sorted[position.x] : IndexOf(position, latticeSize);
    if (!counts[number])
    {
      continue;
    }
    GEOMETRY point[DIMENSION];
    GEOMETRY index[DIMENSION];
    if (sorted)
    {
      PointAt(POINTS, number, point);
    }
    else
    {
      LatticePoint(POINTS, number, position, point);
    }
    if (Locate(TRANSFORM(transform), spline, point, index) && (sorted || IsInCell(index, cell, cells)))
    {
      global const MOVING * g = gradients + (size_t)number * DIMENSION;
      const REAL4 gradient =
        (REAL4)((REAL)g[0], (REAL)g[1], (REAL)(DIMENSION > 2 ? g[2] : 0), (REAL)(DIMENSION > 3 ? g[3] : 0));
      AddForce(gradient * PULL(number), index, cell, slice, sums);
    }
  }
  UNROLL for (int node = 0; node < OWN_NODES; ++node)
  {
    partials[ITEM * OWN_NODES + node] = sums[node];
  }
}

// Leaves each cell's sums in its first part.
kernel void sumParts(int4 cells, int parts, global REAL4 * partials)
{
  if (ITEM < (size_t)VolumeOf(cells) * SUPPORT)
  {
    global REAL4 * first = partials + ITEM / SUPPORT * SUPPORT * parts + ITEM % SUPPORT;
    REAL4 sum = 0;
    for (int part = 0; part < parts; ++part)
    {
      sum += first[part * SUPPORT];
    }
    *first = sum;
  }
}

// Writes all nodes' first components, then their second ones, as ITK orders its parameters.
kernel void gatherNodes(int4 cells, int parts, global const REAL4 * partials, int4 nodes, global REAL * derivative)
{
  const int count = VolumeOf(nodes);
  if (ITEM >= count)
  {
    return;
  }
  const int4 node = PositionOf(ITEM, nodes);
  REAL4 sum = 0;
  for (int k = 0; k < SUPPORT; ++k)
  {
    const int4 cell = node - (int4)(k % WIDTH, k / WIDTH % WIDTH, k / POWER(2) % WIDTH, k / POWER(3));
    if (IsInside(cell, cells))
    {
      sum += partials[(size_t)IndexOf(cell, cells) * parts * SUPPORT + k];
    }
  }
  const REAL components[4] = { sum.x, sum.y, sum.z, sum.w };
  EACH_AXIS(axis)
  {
    derivative[(size_t)axis * count + ITEM] = components[axis];
  }
}
