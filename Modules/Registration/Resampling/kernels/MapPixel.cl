// From an output pixel through a transform. `maps` holds the output's IndexToPoint, then the input's PointToIndex.

#include "Transform.cl"

// The pixel's point, and where the transform takes it.
INLINE void MapPixel(global const GEOMETRY * maps, Transform transform, int4 pixel, GEOMETRY * from, GEOMETRY * to)
{
  POINT point[DIMENSION];
  IndexToPoint(maps, pixel, from);
  EACH_AXIS(axis)
  {
    point[axis] = (POINT)from[axis];
  }
  TransformPoint(transform, point);
  EACH_AXIS(axis)
  {
    to[axis] = point[axis];
  }
}

#ifdef INDEX
// The continuous index in the input. ITK holds the mapped point in the type MAPPED.
INLINE void InputIndexOf(global const GEOMETRY * maps, Transform transform, int4 pixel, INDEX * index)
{
  GEOMETRY from[DIMENSION];
  GEOMETRY to[DIMENSION];
  GEOMETRY exact[DIMENSION];
  MapPixel(maps, transform, pixel, from, to);
  EACH_AXIS(axis)
  {
    to[axis] = (MAPPED)to[axis];
  }
  PointToIndex(maps + MAP_LENGTH, to, exact);
  EACH_AXIS(axis)
  {
    index[axis] = (INDEX)exact[axis];
  }
}
#endif
