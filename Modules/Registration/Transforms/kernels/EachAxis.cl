// For code that is written once for the DIMENSION axes.

#define EACH_AXIS(axis) UNROLL for (int axis = 0; axis < DIMENSION; ++axis)
#define EACH_CORNER(corner) UNROLL for (int corner = 0; corner < 1 << DIMENSION; ++corner)

// The pairs that are left of a cell's corners when the axes before this one have been blended. A bound that depends on
// the axis would keep compilers from unrolling, and so the corners out of registers.
#define EACH_PAIR(pair, axis) EACH_CORNER(pair) if (pair < 1 << (DIMENSION - 1 - (axis)))

INLINE int Along(int4 vector, int axis)
{
  return axis == 0 ? vector.x : axis == 1 ? vector.y : axis == 2 ? vector.z : vector.w;
}
