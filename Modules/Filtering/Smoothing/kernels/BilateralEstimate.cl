// Bilateral.cl for integers of up to 16 bits, where doubles are slow. It gives the same integers.
//
// The mean of the differences from the centre is estimated in float, with Kahan's sums, so that its error is a few
// roundings of their mean magnitude. Only a result that is too nearly whole for that is computed again in double.

typedef struct
{
  float sum, excess;
} Sum;

INLINE Sum WithProduct(Sum before, float a, float b)
{
  const float term = fma(a, b, -before.excess);
  const float sum = before.sum + term;
  const Sum after = { sum, (sum - before.sum) - term };
  return after;
}

typedef struct
{
  int centre;
  Sum total, weight;

  // The sum of the terms' magnitudes.
  float size;
} State;

INLINE State Begin(INPUT centre)
{
  const State state = { centre, { 0, 0 }, { 0, 0 }, 0 };
  return state;
}

INLINE int EntryFor(int difference, int beyond)
{
  const int distance = difference < 0 ? -difference : difference;
  return distance < beyond ? distance : beyond;
}

INLINE State Visited(State state, float weight, INPUT value, global const float * table, int beyond)
{
  const float nearness = table[EntryFor(value - state.centre, beyond)];
  const float term = nearness * (float)(value - state.centre);
  state.total = WithProduct(state.total, weight, term);
  state.weight = WithProduct(state.weight, weight, nearness);
  state.size = fma(weight, fabs(term), state.size);
  return state;
}

INLINE double MeanInDouble(global const INPUT * input,
                           int4 size,
                           int4 position,
                           int4 radius,
                           global const double * weights,
                           global const double * table,
                           int beyond)
{
  const int centre = input[IndexOf(position, size)];
  double total = 0;
  double all = 0;
  for (int place = 0; place < VolumeOf(2 * radius + 1); ++place)
  {
    const int value =
      input[IndexOf(ClampedPosition(position - radius + PositionOf(place, 2 * radius + 1), size), size)];
    const double weight = weights[place] * table[EntryFor(value - centre, beyond)];
    total += value * weight;
    all += weight;
  }
  return total / all;
}

// A number that truncates to the same integer as the mean in double, times the guard; NaN if the estimate cannot tell.
INLINE float Estimated(State state, bool isGuarded)
{
  const float mean = state.total.sum / state.weight.sum;
  const float error = state.size / state.weight.sum * 0x1p-19f + 0x1p-22f;
  const float fraction = mean - rint(mean);
  const float whole = state.centre + rint(mean);
  if (fabs(fraction) > error)
  {
    return whole + copysign(0.25f, fraction);
  }
  // Both sides of 0 truncate to it, and the guard keeps the level of a flat region.
  return whole == 0 || (isGuarded && state.size == 0) ? whole : NAN;
}

#define VISIT(state, weight, value) state = Visited(state, weight, value, table, beyond)
#define End(state, position)                                                                                           \
  (isnan(Estimated(state, isGuarded))                                                                                  \
     ? (float)(int)(MeanInDouble(input, size, position, radius, exactWeights, exactTable, beyond) * guard)             \
     : Estimated(state, isGuarded))
#define RULE_PARAMETERS                                                                                                \
  , global const float *restrict table, global const double *exactWeights, global const double *exactTable,            \
    int beyond, double guard, int isGuarded

#include "WeighWindow.cl"
