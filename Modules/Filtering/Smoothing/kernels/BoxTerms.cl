// What the box filters add up, in the type SUM, and what they make of the totals.
//
// SPREAD: the standard deviation, not the mean. CROPS: pixels outside the image are left out, not repeated.
// ROUNDS_SQUARES: a pixel is squared in its own type.

#if SPREAD
typedef VECTOR(SUM, 2) Total;
#else
typedef SUM Total;
#endif

#define IS_FLOAT_MEAN (SUM_IS_REAL && SUM_SIZE == 4 && !SPREAD)

// `unit` is a power of two that keeps a float total from overflowing.
INLINE Total TermOf(INPUT value, float unit)
{
#if SPREAD
  return (Total)((SUM)value, ROUNDS_SQUARES ? (SUM)(value * value) : (SUM)value * (SUM)value);
#elif IS_FLOAT_MEAN
  return (SUM)value * unit;
#else
  return (SUM)value;
#endif
}

// How many pixels of a window count, along one axis.
INLINE int CountAlong(int centre, int radius, int size)
{
  return CROPS ? Clamped(centre + radius, size) - Clamped(centre - radius, size) + 1 : 2 * radius + 1;
}

INLINE OUTPUT ResultOf(Total total, SUM count, float unit)
{
#if SPREAD
  const SUM squares = total.y - total.x * total.x / count;
  // Rounding can leave less than nothing in a flat window.
  const SUM deviation = sqrt((squares < 0 ? 0 : squares) / (count - 1));
  return CAST(OUTPUT, deviation);
#elif !SUM_IS_REAL && !OUTPUT_IS_REAL && OUTPUT_SIZE == INPUT_SIZE && OUTPUT_IS_SIGNED == INPUT_IS_SIGNED
  return total / count;
#elif !SUM_IS_REAL && !OUTPUT_IS_REAL
  return PASTE(PASTE(convert_, OUTPUT), _sat)(total / count);
#elif SUM_SIZE == 8 && SUM_IS_REAL || OUTPUT_SIZE == 8 && OUTPUT_IS_REAL
  const double mean = (double)total / (double)count;
  return CAST(OUTPUT, mean);
#else
  const float divisor = IS_FLOAT_MEAN ? count * unit : (float)count;
#if IS_CPU
  const float mean = (float)total / divisor;
#else
  // A GPU's division is not correctly rounded. One Newton step lets a flat region keep its value.
  const float reciprocal = 1 / divisor;
  const float rough = (float)total * reciprocal;
  const float refined = fma(fma(-rough, divisor, (float)total), reciprocal, rough);
  const float mean = refined == refined ? refined : rough;
#endif
  return CAST(OUTPUT, mean);
#endif
}
