// For code that is written once for the DIMENSION axes.

#define EACH_AXIS(axis) UNROLL for (int axis = 0; axis < DIMENSION; ++axis)

INLINE int Along(int4 vector, int axis)
{
  return axis == 0 ? vector.x : axis == 1 ? vector.y : axis == 2 ? vector.z : vector.w;
}
