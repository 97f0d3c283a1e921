// Gives the pixels of ResampleLines.cl for the linear interpolation of small integers, mostly without its doubles.
//
// Truncation hides a value's error unless the value lies next to an integer, and rounding unless it is halfway. So an
// estimate in float decides nearly all pixels, and ITK's arithmetic is left for those, and for the border.

#include "FixedPoint.clh"
#include "OnLine.clh"
#include "Sample.clh"

// False if the estimate leaves a doubt. The index must be within 2^-23 of ITK's, which may then lie in the next cell;
// `slack` is the most that this changes a value.
INLINE bool Estimate(global const INPUT * samples, const long * index, int4 size, float slack, OUTPUT * result)
{
  if (!HasCorners(index, size))
  {
    return false;
  }
  float corners[1 << DIMENSION];
  LoadCorners(samples, index, size, corners);

  // Differences keep the error in proportion to the contrast, and at 0 where there is none.
  const float base = corners[0];
  float contrast = 0;
  EACH_CORNER(corner)
  {
    corners[corner] = corner > 0 ? corners[corner] - base : 0;
    contrast = corner > 1 ? fmax(contrast, fabs(corners[corner])) : fabs(corners[corner]);
  }
  // No more than the distance to the cell's nearest face.
  float depth = 1;
  EACH_AXIS(axis)
  {
    depth *= MULTIPLY_ADD(-Fraction(index[axis]), Fraction(index[axis]), Fraction(index[axis]));
  }
  // Three fractions are off by 2^-22, on slopes of up to twice the contrast, and the roundings add less than 2^-21.
  const float error = MULTIPLY_ADD(contrast, 0x1p-19f, depth < 0x1p-21f ? slack : 0);

  const float rise = BlendCorners(corners, index);
#if ROUNDS
  *result = PASTE(PASTE(convert_, OUTPUT), _sat)((int)(base + rint(rise)));
  return 0.5f - fabs(rise - rint(rise)) > error;
#else
  const float whole = (float)(int)rise;
  const float rest = rise - whole;
  const float standIn = base + whole + (rest > 0 ? 0.5f : rest < 0 ? -0.5f : 0);
  *result = PASTE(PASTE(convert_, OUTPUT), _sat)((int)standIn);

  // Both sides of 0 truncate to it.
  return (fabs(rest) >= error && 1 - fabs(rest) >= error) || fabs(base + rise) < 0.5f;
#endif
}

// `skipped` is where the buffer starts in the image.
INLINE bool IsWellOutside(const long * index, int4 skipped, int4 imageSize)
{
  bool isOutside = false;
  EACH_AXIS(axis)
  {
    isOutside |= (uint)(WholePart(index[axis]) + Along(skipped, axis) + 1) > (uint)Along(imageSize, axis);
  }
  return isOutside;
}

// A run has at most 32 pixels.
kernel void ResampleIntegers(RUN_PARAMETERS, SAMPLE_PARAMETERS, ON_LINE_PARAMETERS, FIXED_POINT_PARAMETERS, float slack)
{
  // The doubtful pixels wait, so that the items of a GPU work through theirs together. Bit 0 is the run's last pixel.
  uint doubts = 0;
  Cursor cursor = FIRST_CURSOR;
  EACH_PIXEL(at)
  {
    OUTPUT value;
    doubts *= 2;
    if (Estimate(samples, cursor.index, size, slack, &value))
    {
      output[IndexOf(at, extent)] = value;
    }
    else if (IsWellOutside(cursor.index, start - imageStart, imageSize))
    {
      output[IndexOf(at, extent)] = *outside;
    }
    else
    {
      ++doubts;
    }
    Advance(&cursor);
  }
  while (doubts != 0)
  {
    const int bit = 31 - clz(doubts);
    const int4 doubtful = at - RUN_DIRECTION * ((bit + 1) * RUN_STRIDE(bits));
    INDEX index[DIMENSION];
    INDEX_ON_LINE(doubtful, index);
    SAMPLE(index, doubtful);
    doubts ^= 1U << bit;
  }
}
