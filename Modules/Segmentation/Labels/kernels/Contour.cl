// Keeps the pixels of an object that have a neighbour outside it. Beyond the image's edge the stencil repeats pixels
// that are neighbours anyway, so the edge is no contour, as in ITK.
//
// The constants are the bits of the background value, in OUTPUT, and with IS_BINARY of the foreground value, in INPUT.

#include "DifferenceStencil.cl"

#define FROM_BITS(T, bits) PASTE(FROM_BITS_, PASTE(T##_IS_REAL, T##_SIZE))(T, bits)
#define FROM_BITS_01(T, bits) (T)(bits)
#define FROM_BITS_02(T, bits) (T)(bits)
#define FROM_BITS_04(T, bits) (T)(bits)
#define FROM_BITS_08(T, bits) (T)(bits)
#define FROM_BITS_14(T, bits) as_float((uint)(bits))
#define FROM_BITS_18(T, bits) as_double(bits)

// What an object's pixels have in common.
#if IS_BINARY
#define MARK bool
INLINE bool MarkOf(INPUT value, INPUT foreground)
{
#if !INPUT_IS_REAL
  return value == foreground;
#elif INPUT_SIZE == 4
  // ITK's AlmostEquals: within four steps of the type, or very near zero.
  const float gap = value < foreground ? foreground - value : value - foreground;
  return (gap <= 0.1f * FLT_EPSILON) | ((as_uint(value) - as_uint(foreground) + 4 <= 8) & (value == value));
#else
  const double gap = value < foreground ? foreground - value : value - foreground;
  return (gap <= (double)0.1 * DBL_EPSILON) | ((as_ulong(value) - as_ulong(foreground) + 4 <= 8) & (value == value));
#endif
}
#else
#define MARK INPUT
INLINE INPUT MarkOf(INPUT value, INPUT foreground)
{
#if INPUT_IS_REAL
  return trunc(value);
#else
  return value;
#endif
}
#endif

INLINE void Evaluate(const INPUT * a, const INPUT * b, const WORK * bits, OUTPUT * out)
{
  const OUTPUT background = FROM_BITS(OUTPUT, bits[0]);
  const INPUT foreground = FROM_BITS(INPUT, bits[1]);
  const MARK own = MarkOf(a[0], foreground);
  bool differs = false;
#if IS_FULLY_CONNECTED
  UNROLL for (int i = 0; i < (DIMENSION == 1 ? 3 : DIMENSION == 2 ? 9 : DIMENSION == 3 ? 27 : 81); ++i)
  {
    int offset = 0;
    int digits = i;
    FOR_EACH_AXIS(axis)
    {
      offset += (digits % 3 - 1) * STEP(axis);
      digits /= 3;
    }
    differs |= MarkOf(a[offset], foreground) != own;
  }
#else
  FOR_EACH_AXIS(axis)
  {
    differs |= (MarkOf(a[-STEP(axis)], foreground) != own) | (MarkOf(a[STEP(axis)], foreground) != own);
  }
#endif

#if IS_BINARY
  *out = !own ? CAST(OUTPUT, a[0]) : differs ? CAST(OUTPUT, foreground) : background;
#elif OUTPUT_IS_REAL
  *out = differs && (OUTPUT)own != trunc(background) ? (OUTPUT)own : background;
#else
  *out = differs ? CAST(OUTPUT, own) : background;
#endif
}
