// Marks the pixels nearest to a change of sign. The constants are the background and the foreground value.

#include "CrossesZero.clh"

INLINE void Evaluate(const INPUT * a, const INPUT * b, const WORK * values, OUTPUT * out)
{
  const OUTPUT background = values[0];
  const OUTPUT foreground = values[1];
  *out = CrossesZero(a) ? foreground : background;
}
