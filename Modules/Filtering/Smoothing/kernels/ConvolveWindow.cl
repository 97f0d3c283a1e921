// The inner product of each pixel's window with weights that need not be separable.

#include "ConvolveTerm.clh"

typedef SUM State;

INLINE State Begin(INPUT centre)
{
  return 0;
}

INLINE SUM End(State state, int4 position)
{
  return state;
}

#define VISIT(state, weight, value) ADD_TERM(state, weight, (SUM)value)
#define RULE_PARAMETERS

#include "WeighWindow.cl"
