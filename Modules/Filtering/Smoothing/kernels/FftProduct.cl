// The steps around the transforms of a window's inner product, which is a product of spectra by the convolution
// theorem. Tiles overlap by the window and discard their edges, as in the overlap-save method.
//
// The transforms are in the type SUM, and see one component. An item takes ROWS values of a column of the array of
// `size` that its kernel writes. `peaks` gathers the greatest magnitudes of the input, of the weights' spectrum and of
// the output, and whether the input has a value that is not finite.

#include "Border.clh"
#include "ConvolveTerm.clh"

typedef VECTOR(SUM, 2) Complex;

#define OF_INPUT 0
#define OF_WEIGHTS 1
#define OF_OUTPUT 2
#define HAS_NON_FINITE 3

// The first 32 bits of a magnitude, which sort as it does, with NaN last.
INLINE uint PeakOf(SUM value)
{
#if SUM_SIZE == 4
  return as_uint(value) & INT_MAX;
#else
  return (as_ulong(value) >> 32) & INT_MAX;
#endif
}

INLINE void Raise(global uint * peak, uint value)
{
  if (value > ATOMIC_LOAD(peak))
  {
    atomic_max(peak, value);
  }
}

// Declares the item's first position and its number of rows.
#define FIND_COLUMN                                                                                                    \
  const int4 grid = (int4)(size.x, DivideUp(size.y, ROWS), size.z, size.w);                                            \
  if (ITEM >= VolumeOf(grid))                                                                                          \
  {                                                                                                                    \
    return;                                                                                                            \
  }                                                                                                                    \
  const int4 first = PositionOf(ITEM, grid) * (int4)(1, ROWS, 1, 1);                                                   \
  const int rows = min(ROWS, size.y - first.y)

#define EACH_ROW UNROLL for (int i = 0; i < ROWS; ++i)
#define ROW(i) (first + (int4)(0, min(i, rows - 1), 0, 0))

INLINE INPUT PixelAt(global const INPUT * input, int4 at, int4 size, int components, INPUT outside)
{
  const int4 inside = (int4)(Folded(at.x, size.x), Folded(at.y, size.y), Folded(at.z, size.z), Folded(at.w, size.w));
  const INPUT value = input[IndexOf(inside, size) * components];
  return BORDER == 1 && !IsInside(at, size) ? outside : value;
}

// The windows cover `used` pixels from `start` on, and the rest is 0. `quantity` is 0 for the finite values, 1 to count
// the others, and 2 for the signs of the infinities.
kernel void pad(global const INPUT * restrict input,
                global SUM * restrict output,
                global uint * peaks,
                int quantity,
                int4 inputSize,
                int4 start,
                int4 used,
                int component,
                int components,
                INPUT outside,
                int4 size)
{
  FIND_COLUMN;
  SUM values[ROWS];
  EACH_ROW
  {
    const SUM value = PixelAt(input + component, start + min(ROW(i), used - 1), inputSize, components, outside);
    values[i] = IsInside(ROW(i), used) ? value : 0;
  }
  uint peak = 0;
  bool hasNonFinite = false;
  EACH_ROW
  {
    const bool isFinite = !INPUT_IS_REAL || isfinite(values[i]);
    const SUM other = quantity == 2 ? (values[i] > 0) - (values[i] < 0) : quantity;
    const SUM value = !isFinite ? other : quantity == 0 ? values[i] : 0;
    hasNonFinite |= !isFinite;
    peak = max(peak, PeakOf(value));
    if (i < rows)
    {
      output[IndexOf(first, size) + i * size.x] = value;
    }
  }
  Raise(peaks + OF_INPUT, peak);
  if (hasNonFinite)
  {
    Raise(peaks + HAS_NON_FINITE, 1);
  }
}

kernel void padWithZeros(global const SUM * restrict input, global SUM * restrict output, int4 inputSize, int4 size)
{
  FIND_COLUMN;
  for (int i = 0; i < rows; ++i)
  {
    output[IndexOf(ROW(i), size)] = IsInside(ROW(i), inputSize) ? input[IndexOf(ROW(i), inputSize)] : 0;
  }
}

// The weights' spectrum has one value along the axes that are not transformed. Its conjugate gives a correlation.
kernel void multiply(global Complex * restrict values,
                     global const Complex * restrict weights,
                     global uint * peaks,
                     int4 weightsSize,
                     int4 size)
{
  FIND_COLUMN;
  Complex products[ROWS];
  uint peak = 0;
  EACH_ROW
  {
    const Complex value = values[IndexOf(ROW(i), size)];
    const Complex weight = weights[IndexOf(min(ROW(i), weightsSize - 1), weightsSize)];
    products[i] = value * weight.x + (Complex)(value.y, -value.x) * weight.y;
    peak = max(peak, PeakOf(fabs(weight.x) + fabs(weight.y)));
  }
  EACH_ROW
  {
    if (i < rows)
    {
      values[IndexOf(first, size) + i * size.x] = products[i];
    }
  }
  Raise(peaks + OF_WEIGHTS, peak);
}

#if OUTPUT_IS_REAL
kernel void finishReals(global const SUM * restrict sums,
                        global OUTPUT * restrict output,
                        global uint * peaks,
                        int4 padded,
                        int component,
                        int components,
                        int4 size)
{
  FIND_COLUMN;
  SUM values[ROWS];
  uint peak = 0;
  EACH_ROW
  {
    values[i] = sums[IndexOf(ROW(i), padded)];
    peak = max(peak, PeakOf(values[i]));
  }
  EACH_ROW
  {
    if (i < rows)
    {
      output[(IndexOf(first, size) + i * size.x) * components + component] = values[i];
    }
  }
  Raise(peaks + OF_OUTPUT, peak);
}
#else
// A result that is within `doubt` times the greatest input of a whole number could be truncated either way. With
// `snaps` it is taken for that number. Otherwise, or if the doubt is large, its window is summed in ITK's order.
kernel void finishIntegers(global const SUM * restrict sums,
                           global OUTPUT * restrict output,
                           global const uint * restrict peaks,
                           int4 padded,
                           int component,
                           int components,
                           global const INPUT * restrict input,
                           int4 inputSize,
                           int4 start,
                           INPUT outside,
                           global const SUM * restrict weights,
                           int4 window,
                           SUM doubt,
                           int snaps,
                           int4 size)
{
  FIND_COLUMN;
  const SUM margin = doubt * as_double((ulong)(peaks[OF_INPUT] + 1) << 32);
  for (int i = 0; i < rows; ++i)
  {
    SUM value = sums[IndexOf(ROW(i), padded)];
    const SUM whole = rint(value);
    if (!(fabs(value - whole) > margin))
    {
      const bool isSure = margin < 0x1p-10f && (snaps || whole == 0);
      value = isSure ? whole : 0;
      SEQUENTIAL for (int place = 0; !isSure && place < VolumeOf(window); place += window.x)
      {
        const int4 row = start + ROW(i) + PositionOf(place, window);
        SEQUENTIAL for (int x = 0; x < window.x; ++x)
        {
          ADD_TERM(value,
                   weights[place + x],
                   (SUM)PixelAt(input + component, row + (int4)(x, 0, 0, 0), inputSize, components, outside));
        }
      }
    }
    output[IndexOf(ROW(i), size) * components + component] = CAST(OUTPUT, value);
  }
}
#endif

// A window with values that are not finite gives an infinity if all their terms are that infinity, and otherwise NaN.
kernel void spreadNonFinite(global const SUM * restrict counts,
                            global const SUM * restrict signs,
                            global OUTPUT * restrict output,
                            int4 padded,
                            int component,
                            int components,
                            int4 size)
{
  FIND_COLUMN;
  for (int i = 0; i < rows; ++i)
  {
    const SUM count = rint(counts[IndexOf(ROW(i), padded)]);
    const SUM sign = rint(signs[IndexOf(ROW(i), padded)]);
    if (count > 0)
    {
      const float value = fabs(sign) == count ? (float)sign * INFINITY : NAN;
      output[IndexOf(ROW(i), size) * components + component] = CAST(OUTPUT, value);
    }
  }
}
