// What the passes of a distance map share. Between them a pixel is the squared distance to the nearest contour pixel
// found so far, or infinite, with a minus sign inside the object.
//
// The arithmetic is ITK's, in the OUTPUT type: a contour pixel lies at its index times the rounded spacing, and the
// pixel that asks at the rounded product, which comes from the table `positions`.

#define FAR ((OUTPUT)INFINITY)

#if IS_CPU
#define NEARER(a, b) ((b) < (a) ? (b) : (a))
#else
#define NEARER(a, b) fmin(a, b)
#endif

INLINE OUTPUT Squared(OUTPUT value)
{
  return value * value;
}

// A GPU's float root may be off by three units, which would make whole distances fractions. One Newton step rounds it.
INLINE OUTPUT Root(OUTPUT square)
{
#if OUTPUT_SIZE == 4 && !IS_CPU
  if (square > 0x1p-100f)
  {
    const float inverse = rsqrt(square);
    const float root = square * inverse;
    return fma(fma(-root, root, square), 0.5f * inverse, root);
  }
#endif
  return sqrt(square);
}

// The bits of a pass's `finish`.
#define IS_LAST 1
#define TAKES_ROOT 2
#define INSIDE_IS_POSITIVE 4

// Without a contour, ITK leaves the highest value, which only its root gives a sign.
INLINE OUTPUT Finished(OUTPUT square, bool isInside, int finish)
{
  const bool isNegative = isInside != ((finish & INSIDE_IS_POSITIVE) != 0);
  if ((finish & TAKES_ROOT) != 0)
  {
    square = Root(NEARER(square, OUTPUT_HIGHEST));
  }
  else if ((finish & IS_LAST) != 0 && square == FAR)
  {
    return OUTPUT_HIGHEST;
  }
  return isNegative ? -square : square;
}
