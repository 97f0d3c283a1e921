// One step of a fourth-order recursive filter, on LANES lines at once.
//
// The recursion amplifies rounding errors by about the fourth power of a Gaussian's sigma, so float would not do, and
// past a sigma of some tens of pixels only ITK's own operations in ITK's own order give ITK's result. A device without
// double works in pairs of floats, which hold 48 bits.

#if LANES == 1
#define LANED(T) T
#define CONVERT_LANES(T, x) ((T)(x))
#else
#define LANED(T) VECTOR(T, LANES)
#define CONVERT_LANES(T, x) CONVERT(T, LANES)(x)
#endif

#if HAS_DOUBLE
#define REAL double
typedef double Factor;
typedef LANED(double) Wide;
#define WIDEN(x) CONVERT_LANES(double, x)
#define NARROW(x) (x)
#define TIMES(x, factor) ((x) * (factor))
#define PLUS(a, b) ((a) + (b))
#define MINUS(a, b) ((a) - (b))
#else
#define REAL float
typedef struct
{
  float high, low;
} Factor;
typedef struct
{
  LANED(float) high, low;
} Wide;

INLINE Wide Pair(LANED(float) high, LANED(float) low)
{
  const Wide pair = { high, low };
  return pair;
}

INLINE Wide Times(Wide x, Factor factor)
{
  const LANED(float) high = x.high * factor.high;
  return Pair(high, fma(x.high, (LANED(float))factor.high, -high) + (x.high * factor.low + x.low * factor.high));
}

INLINE Wide Plus(Wide a, Wide b)
{
  const LANED(float) sum = a.high + b.high;
  const LANED(float) fromB = sum - a.high;
  const LANED(float) rest = ((a.high - (sum - fromB)) + (b.high - fromB)) + (a.low + b.low);
  const LANED(float) high = sum + rest;
  return Pair(high, rest - (high - sum));
}

#define WIDEN(x) Pair(CONVERT_LANES(float, x), 0.0f)
#define NARROW(x) (x).high
#define TIMES Times
#define PLUS Plus
#define MINUS(a, b) Plus(a, Pair(-(b).high, -(b).low))
#endif

// The weights of the last four inputs and outputs. `edge` replaces `out` for an output beyond the line's end, and
// applies to the end's input value.
typedef struct
{
  Factor in[4], out[4], edge[4];
} Recursion;

// The last four inputs and outputs, the latest first.
typedef struct
{
  Wide in[4], out[4];
} History;

INLINE void Push(Wide * latest, Wide value)
{
  UNROLL for (int k = 3; k > 0; --k)
  {
    latest[k] = latest[k - 1];
  }
  latest[0] = value;
}

INLINE void StartAt(History * history, Wide end)
{
  UNROLL for (int k = 0; k < 4; ++k)
  {
    history->in[k] = history->out[k] = end;
  }
}

// The next output. `taken` counts the steps before it; all counts from 4 on are alike.
INLINE Wide Step(History * history, const Recursion * weights, int taken)
{
  Wide inputs = TIMES(history->in[0], weights->in[0]);
  Wide outputs = TIMES(history->out[0], taken > 0 ? weights->out[0] : weights->edge[0]);
  UNROLL for (int k = 1; k < 4; ++k)
  {
    inputs = PLUS(inputs, TIMES(history->in[k], weights->in[k]));
    outputs = PLUS(outputs, TIMES(history->out[k], taken > k ? weights->out[k] : weights->edge[k]));
  }
  Push(history->out, MINUS(inputs, outputs));
  return history->out[0];
}
