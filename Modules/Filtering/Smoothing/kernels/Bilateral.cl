// A mean of each pixel's window, weighted by place and by the difference from the centre's value. This is the filter of
// Tomasi and Manduchi (1998).
//
// The second weight comes from ITK's coarse table, whose steps float arithmetic would misplace, so SUM is double. The
// table's entry `beyond` is 0. With BY_LEVEL the table has an entry for each whole difference.
//
// With SPARES_DOUBLE, SUM is float, and only a difference that lies next to a step is placed in double.

// In float the mean is that of the differences, so that its error is in proportion to the contrast.
#define IS_CENTRED (SUM_SIZE == 4)

#if SPARES_DOUBLE
typedef double Exact;
#else
typedef SUM Exact;
#endif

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

INLINE State Visited(State state,
                     SUM weight,
                     INPUT value,
                     global const SUM * table,
                     int beyond,
                     Exact limit,
                     Exact scale,
                     float roughScale)
{
#if BY_LEVEL
  const int difference = value - state.centre;
  const int distance = difference < 0 ? -difference : difference;
  weight *= table[distance < beyond ? distance : beyond];
  state.total += (SUM)(IS_CENTRED ? difference : value) * weight;
#elif SPARES_DOUBLE
  const float difference = value - state.centre;
  const float steps = fabs(difference) * roughScale;
  int step = steps < beyond - 1 ? (int)steps : beyond;
  if (steps < beyond && fabs(steps - rint(steps)) < steps * 0x1p-21f)
  {
    const double distance = fabs((double)value - state.centre);
    step = distance < limit ? (int)(distance * scale) : beyond;
  }
  weight *= table[step];
  state.total += (step < beyond ? difference : 0) * weight;
#else
  const SUM distance = fabs((SUM)value - state.centre);
  const bool isNear = distance < limit;
  weight *= table[isNear ? (int)(distance * scale) : beyond];
  // A far value may be infinite or NaN.
  state.total += (!isNear ? 0 : IS_CENTRED ? value - state.centre : (SUM)value) * weight;
#endif
  state.weight += weight;
  return state;
}

// `guard` is the host's TruncationGuard().
#if IS_CENTRED
#define End(state, position) ((state).centre + (state).total / (state).weight)
#else
#define End(state, position) ((state).total / (state).weight * guard)
#endif

#define VISIT(state, weight, value) state = Visited(state, weight, value, table, beyond, limit, scale, roughScale)
#define RULE_PARAMETERS                                                                                                \
  , global const SUM *restrict table, int beyond, Exact limit, Exact scale, float roughScale, SUM guard

#include "WeighWindow.cl"
