// The extremes of an image and, if HAS_SUMS, its sum and its sum of squares, in one pass. Each group writes a Partial.
//
// The sums do not depend on the order of the pixels. Integers of up to 16 bits add up exactly. Other pixels
// take the binned summation of Demmel and Nguyen: the real line's binary digits are divided into fixed bins of
// BIN_BITS, a term is cut into its slice of each bin, and each bin adds up its slices as integers. Only the FOLDS bins
// from the largest term's downwards count. An item that has seen only smaller terms has all that it owes to those.

#include "Keys.clh"
#include "SharePixels.clh"

#define IS_BINNED (HAS_SUMS && INPUT_SIZE > 2)

typedef struct
{
  // Fold k counts units of 2^(BIN_BITS * (bin - k)). The squares' bin is `level`, and the sum's is half of it.
  long sum[FOLDS];
  long squares[FOLDS];
  int level;
  int hasNaN;
  union
  {
    INPUT value;
    long room;
  } lowest, highest;
} Partial;

#if INPUT_IS_REAL && !IS_CPU
#define LESSER(a, b) fmin(a, b)
#define GREATER(a, b) fmax(a, b)
#else
#define LESSER(a, b) ((b) < (a) ? (b) : (a))
#define GREATER(a, b) ((a) < (b) ? (b) : (a))
#endif

INLINE void TakeExtremes(
  Partial * partial, RUN_SPACE const INPUT * values, RUN_SPACE const MASK * marks, MASK maskValue, int length)
{
#if INPUT_IS_REAL && IS_CPU
  // The compiler vectorises only the extremes of integers.
  KEY lowest = TO_KEY(partial->lowest.value);
  KEY highest = TO_KEY(partial->highest.value);
  for (int i = 0; i < length; ++i)
  {
    const bool counts = IS_MARKED(i) & (values[i] == values[i]);
    const KEY key = TO_KEY(values[i]);
    lowest = LESSER(lowest, counts ? key : KEY_MAGNITUDE);
    highest = GREATER(highest, counts ? key : -KEY_MAGNITUDE);
  }
  partial->lowest.value = FROM_KEY(lowest);
  partial->highest.value = FROM_KEY(highest);
#else
  INPUT lowest = partial->lowest.value;
  INPUT highest = partial->highest.value;
  ALONG_RUN for (int i = 0; i < length; ++i)
  {
    const INPUT low = IS_MARKED(i) ? values[i] : INPUT_HIGHEST;
    const INPUT high = IS_MARKED(i) ? values[i] : INPUT_LOWEST;
    lowest = LESSER(lowest, low);
    highest = GREATER(highest, high);
  }
  partial->lowest.value = lowest;
  partial->highest.value = highest;
#endif
}

#if IS_BINNED

// The levels keep each scale a normal double.
#define HIGHEST_LEVEL (1022 / (BIN_BITS / 2))
#define LOWEST_LEVEL (-(HIGHEST_LEVEL / 2 * 2))

INLINE void ShiftFolds(long * folds, int count, int bins)
{
  for (int step = 0; step < bins && step < count; ++step)
  {
    UNROLL for (int k = count - 1; k > 0; --k)
    {
      folds[k] = folds[k - 1];
    }
    folds[0] = 0;
  }
}

INLINE void RaiseTo(Partial * partial, int level)
{
  if (level > partial->level)
  {
    ShiftFolds(partial->sum, FOLDS, (level >> 1) - (partial->level >> 1));
    ShiftFolds(partial->squares, FOLDS, level - partial->level);
    partial->level = level;
  }
}

// For values below 2^(exponent + 1).
INLINE void RaiseToHold(Partial * partial, int exponent)
{
  const int level = (exponent + 1 - LOWEST_LEVEL * (BIN_BITS / 2)) / (BIN_BITS / 2) + LOWEST_LEVEL;
  RaiseTo(partial, level < HIGHEST_LEVEL ? level : HIGHEST_LEVEL);
}

#if IN_DOUBLE

// Adding ROUNDER rounds to an integer, which then stands in the low bits.
#define ROUNDER 0x1.8p52
#define POWER_OF_TWO(n) as_double((long)((n) + 1023) << 52)
#define FOLD_ROUNDER(k) (ROUNDER * POWER_OF_TWO(-BIN_BITS * (k)))

// The term a * b is in units of the first fold, and below half of the next bin's unit. It must be exact, or b be 1.
// Each fold also gains its rounder's bits.
INLINE void AddSlices(long * folds, double a, double b)
{
  double rounded = MULTIPLY_ADD(a, b, ROUNDER);
  double rest = MULTIPLY_ADD(a, b, ROUNDER - rounded);
  folds[0] = (long)((ulong)folds[0] + as_ulong(rounded));
  UNROLL for (int k = 1; k < FOLDS; ++k)
  {
    rounded = rest + FOLD_ROUNDER(k);
    rest -= rounded - FOLD_ROUNDER(k);
    folds[k] = (long)((ulong)folds[k] + as_ulong(rounded));
  }
}

// The extremes have seen these values already.
INLINE void TakeSums(Partial * partial, RUN_SPACE const INPUT * values, int length)
{
  const double low = -(double)partial->lowest.value;
  const double high = (double)partial->highest.value;
  RaiseToHold(partial, (int)(as_long(fabs(low > high ? low : high)) >> 52) - 1023);

  const double sumScale = POWER_OF_TWO(-BIN_BITS * (partial->level >> 1));
  const double rootScale = POWER_OF_TWO(-BIN_BITS / 2 * partial->level);
  INPUT zeroOrNaN = 0;
  ALONG_RUN for (int i = 0; i < length; ++i)
  {
    const double value = (double)values[i];
    const double root = value * rootScale;
    const bool isSquareExact = INPUT_IS_REAL && INPUT_SIZE < 8;
    AddSlices(partial->sum, value, sumScale);
    AddSlices(partial->squares, isSquareExact ? root : root * root, isSquareExact ? root : 1);
#if INPUT_IS_REAL && !IS_CPU
    // This spares the integer units, which are the busiest.
    zeroOrNaN = fma(values[i], (INPUT)0, zeroOrNaN);
#else
    partial->hasNaN |= values[i] != values[i];
#endif
  }
  partial->hasNaN |= zeroOrNaN != 0;
  UNROLL for (int k = 0; k < FOLDS; ++k)
  {
    partial->sum[k] = (long)((ulong)partial->sum[k] - length * as_ulong(FOLD_ROUNDER(k)));
    partial->squares[k] = (long)((ulong)partial->squares[k] - length * as_ulong(FOLD_ROUNDER(k)));
  }
}

#else

// Adds the fields of bits that magnitude * 2^shift has in each fold, where `shift` counts from the first fold's unit.
INLINE void AddFields(long * folds, ulong magnitude, int shift, bool isNegative)
{
  UNROLL for (int k = 0; k < FOLDS; ++k, shift += BIN_BITS)
  {
    const ulong moved = shift >= BIN_BITS || shift <= -64 ? 0 : shift >= 0 ? magnitude << shift : magnitude >> -shift;
    const long field = moved & ((1UL << BIN_BITS) - 1);
    folds[k] += isNegative ? -field : field;
  }
}

// The same in integers. A value is a whole significand times a power of two, so its square is exact too.
INLINE void TakeSums(Partial * partial, RUN_SPACE const INPUT * values, int length)
{
  const float low = -(float)partial->lowest.value;
  const float high = (float)partial->highest.value;
  RaiseToHold(partial, (as_int(fabs(low > high ? low : high)) >> 23) - 127);
  ALONG_RUN for (int i = 0; i < length; ++i)
  {
#if INPUT_IS_REAL
    const uint bits = as_uint(values[i]) & INT_MAX;
    const int exponent = max((int)(bits >> 23), 1) - 150;
    const ulong significand = bits - ((exponent + 149) << 23);
    const bool isNegative = as_int(values[i]) < 0;
    partial->hasNaN |= values[i] != values[i];
#else
    const bool isNegative = values[i] < 0;
    const int exponent = 0;
    const ulong significand = abs(values[i]);
#endif
    AddFields(partial->sum, significand, exponent - BIN_BITS * (partial->level >> 1), isNegative);
    AddFields(partial->squares, significand * significand, 2 * exponent - BIN_BITS * partial->level, false);
#if INPUT_SIZE == 8
    AddFields(partial->squares, mul_hi(significand, significand), 64 - BIN_BITS * partial->level, false);
#endif
  }
}

#endif

#else

#define LOWEST_LEVEL 0
#define RaiseTo(partial, level)

INLINE void TakeSums(Partial * partial, RUN_SPACE const INPUT * values, int length)
{
#if HAS_SUMS
#if INPUT_SIZE == 1
  uint squares = 0;
#else
  ulong squares = 0;
#endif
  int sum = 0;
  ALONG_RUN for (int i = 0; i < length; ++i)
  {
    sum += values[i];
    squares += (uint)values[i] * (uint)values[i];
  }
  partial->sum[0] += sum;
  partial->squares[0] += squares;
#endif
}

#endif

INLINE void Merge(Partial * partial, Partial other)
{
  partial->lowest.value = LESSER(partial->lowest.value, other.lowest.value);
  partial->highest.value = GREATER(partial->highest.value, other.highest.value);
  partial->hasNaN |= other.hasNaN;
  RaiseTo(partial, other.level);
  RaiseTo(&other, partial->level);
  UNROLL for (int k = 0; k < (IS_BINNED ? FOLDS : HAS_SUMS); ++k)
  {
    partial->sum[k] = (long)((ulong)partial->sum[k] + other.sum[k]);
    partial->squares[k] = (long)((ulong)partial->squares[k] + other.squares[k]);
  }
}

#define HANDED ((GROUP_SIZE + 1) / 2)

// Merges the partials of a group's items into `target`. GROUP_SIZE is a power of two.
INLINE void MergeGroup(Partial partial, local Partial * handed, global Partial * target)
{
  const int item = get_local_id(0);
#if GROUP_SIZE > 1
  for (int left = GROUP_SIZE / 2; left > 0; left /= 2)
  {
    if (item >= left && item < 2 * left)
    {
      handed[item - left] = partial;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (item < left)
    {
      Merge(&partial, handed[item]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
  }
#endif
  if (item == 0)
  {
    *target = partial;
  }
}

kernel void summarize(SHARED_PIXELS, global Partial * partials)
{
  local Partial handed[HANDED];
  Partial partial = { { 0 }, { 0 }, LOWEST_LEVEL, 0, { INPUT_HIGHEST }, { INPUT_LOWEST } };
#define TAKE(values, marks, length)                                                                                    \
  TakeExtremes(&partial, values, marks, maskValue, length);                                                            \
  TakeSums(&partial, values, length)
  FOR_EACH_RUN(TAKE)
  MergeGroup(partial, handed, partials + GROUP);
}

// Leaves the first `kept` partials with all that they have between them, so that the host has little to read. A group
// makes one.
kernel void mergePartials(global Partial * partials, int count, int kept)
{
  local Partial handed[HANDED];
  Partial partial = { { 0 }, { 0 }, LOWEST_LEVEL, 0, { INPUT_HIGHEST }, { INPUT_LOWEST } };
  for (int other = GROUP + get_local_id(0) * kept; other < count; other += GROUP_SIZE * kept)
  {
    Merge(&partial, partials[other]);
  }
  MergeGroup(partial, handed, partials + GROUP);
}
