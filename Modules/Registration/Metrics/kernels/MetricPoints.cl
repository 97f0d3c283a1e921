// The points at which a metric compares its images: a list, or the pixels of a lattice. On a jittered lattice each
// point has a place of its own within its pixel, the same in every run.

#include "Transform.cl"

typedef struct
{
  global const float4 * list;
  global const GEOMETRY * indexToPoint;
  int4 start;
  int4 size;
  bool isJittered;
} Points;

#define POINTS_PARAMETERS                                                                                              \
  global const float4 *pointList, global const GEOMETRY *latticeMap, int4 latticeStart, int4 latticeSize, int isJittered
#define POINTS ((Points){ pointList, latticeMap, latticeStart, latticeSize, isJittered != 0 })

INLINE uint Scrambled(uint bits)
{
  bits = (bits ^ (bits >> 16)) * 0x7feb352dU;
  bits = (bits ^ (bits >> 15)) * 0x846ca68bU;
  return bits ^ (bits >> 16);
}

INLINE void LatticePoint(Points points, int number, int4 position, GEOMETRY * point)
{
  IndexToPoint(points.indexToPoint, points.start + position, point);
  if (points.isJittered)
  {
    const uint bits = Scrambled(number + 1);
    EACH_AXIS(column)
    {
      const GEOMETRY shift = ((bits >> (8 * column)) % 256 - 127.5f) * (1.0f / 256);
      EACH_AXIS(row)
      {
        point[row] += MAP_MATRIX(points.indexToPoint, row, column) * shift;
      }
    }
  }
}

INLINE void PointAt(Points points, int number, GEOMETRY * point)
{
  if (points.list)
  {
    EACH_AXIS(axis)
    {
      point[axis] = ((global const float *)(points.list + number))[axis];
    }
  }
  else
  {
    LatticePoint(points, number, PositionOf(number, points.size), point);
  }
}
