// A mean of each pixel's window, weighted by place and by the difference from the centre's value. This is the filter of
// Tomasi and Manduchi (1998).
//
// The second weight comes from ITK's coarse table, whose steps float arithmetic would misplace, so SUM is double for
// any output. The table's entry `beyond` is 0. With BY_LEVEL the table has an entry for each whole difference.

#if BY_LEVEL
typedef int Level;
#else
typedef SUM Level;
#endif

typedef struct
{
  Level centre;
  SUM total;
  SUM weight;
} State;

INLINE State Begin(INPUT centre)
{
  const State state = { (Level)centre, 0, 0 };
  return state;
}

INLINE State Visited(State state, SUM weight, INPUT value, global const SUM * table, int beyond, SUM limit, SUM scale)
{
#if BY_LEVEL
  const int difference = value - state.centre;
  const int distance = difference < 0 ? -difference : difference;
  weight *= table[distance < beyond ? distance : beyond];
  state.total += (SUM)value * weight;
#else
  const SUM distance = fabs((SUM)value - state.centre);
  const bool isNear = distance < limit;
  weight *= table[isNear ? (int)(distance * scale) : beyond];
  // A far value may be infinite or NaN.
  state.total += (isNear ? (SUM)value : 0) * weight;
#endif
  state.weight += weight;
  return state;
}

// `guard` is the host's TruncationGuard().
#define End(state) ((state).total / (state).weight * guard)

#define VISIT(state, weight, value) state = Visited(state, weight, value, table, beyond, limit, scale)
#define RULE_PARAMETERS , global const SUM *restrict table, int beyond, SUM limit, SUM scale, SUM guard

#include "WeighWindow.cl"
