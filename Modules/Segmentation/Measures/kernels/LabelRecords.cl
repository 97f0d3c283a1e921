// What MeasureLabels.cl knows of a label, and how pixels are added to that.
//
// Binned sums need their label's level, which is known only at the end. The first pass takes it to be 0 and keeps a
// spare fold, which serves the level -1 too. Other magnitudes, and 64-bit pixels, need the second pass.

#include "Summarize.cl"

#if HAS_WIDE_ATOMICS
#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#endif

#define RECORD_FOLDS (FOLDS + 1)
#define SUMS (4 + 2 * RECORD_FOLDS)

// It starts as zeros.
typedef struct
{
  // These only rise, so minima are inverted: the box's two corners, the extremes' upper words, the level above
  // LOWEST_LEVEL, whether there is a NaN, and the lower words of 64-bit extremes.
  uint maxima[14];
  // Of 96 bits: the positions, the sum's folds, and the squares' folds. The lower 64 are apart.
  ulong lowerSums[SUMS];
  uint upperSums[SUMS];
} Record;

#define AT_EXTREMES 8
#define AT_LEVEL 10
#define AT_NAN 11
#define AT_LOWER_WORDS 12

#define TAKES_SUMS(isSecond) (HAS_SUMS && (INPUT_SIZE < 8 || isSecond))

#define ALONG (IS_CPU ? (int4)(1, 0, 0, 0) : (int4)(0, 1, 0, 0))

// A number that sorts as the value does. Up to 32 bits fill the upper word.
INLINE ulong RankOf(INPUT value)
{
  const ulong bits = (ulong)(long)TO_KEY(value) << (INPUT_SIZE == 8 ? 0 : 32);
  return INPUT_IS_SIGNED ? bits ^ 1UL << 63 : bits;
}

// What some pixels add to their record.
typedef struct __attribute__((aligned(16)))
{
  uint maxima[AT_LOWER_WORDS];
  long terms[SUMS];
} Part;

#define MAXIMA (IS_BINNED ? AT_LOWER_WORDS : HAS_SUMS ? AT_LEVEL : AT_EXTREMES)
#define IS_TERM(i, isSecond)                                                                                           \
  ((i) < 4 ? HAS_CENTROID && !isSecond : TAKES_SUMS(isSecond) && (IS_BINNED || ((i)-4) % RECORD_FOLDS == 0))

INLINE void RaiseMaxima(global Record * record, const uint * values)
{
  // Most runs raise nothing. A stale value only costs an atomic.
  uint known[MAXIMA];
  UNROLL for (int i = 0; i < MAXIMA; ++i)
  {
    known[i] = ATOMIC_LOAD(record->maxima + i);
  }
  UNROLL for (int i = 0; i < MAXIMA; ++i)
  {
    if (values[i] > known[i])
    {
      atomic_max(record->maxima + i, values[i]);
    }
  }
}

#if HAS_WIDE_ATOMICS
#define DIGIT ulong
#define ADD_DIGIT(sum, digit, value) atom_add(sum, value)
#else
#define DIGIT uint
#ifdef __ENDIAN_LITTLE__
#define ADD_DIGIT(sum, digit, value) atomic_add((global uint *)(sum) + (digit), value)
#else
#define ADD_DIGIT(sum, digit, value) atomic_add((global uint *)(sum) + 1 - (digit), value)
#endif
#endif

// Digit by digit with carries, and all sums abreast, so that they wait for memory together.
INLINE void AddTerms(global Record * record, long * terms)
{
  UNROLL for (int digit = 0; digit < 8 / sizeof(DIGIT); ++digit)
  {
    DIGIT before[SUMS];
    UNROLL for (int i = 0; i < SUMS; ++i)
    {
      before[i] = (DIGIT)terms[i] != 0 ? ADD_DIGIT(record->lowerSums + i, digit, (DIGIT)terms[i]) : 0;
    }
    UNROLL for (int i = 0; i < SUMS; ++i)
    {
      terms[i] = (terms[i] >> (HAS_WIDE_ATOMICS ? 63 : 32)) + (before[i] > ~(DIGIT)terms[i] ? 1 : 0);
    }
  }
  UNROLL for (int i = 0; i < SUMS; ++i)
  {
    if (terms[i] != 0)
    {
      atomic_add(record->upperSums + i, (uint)terms[i]);
    }
  }
}

// The pixels of one label in an item's line, by their distances from `origin`.
typedef struct
{
  int4 origin;
  int first;
  int last;
  int count;
  int sum;
} Places;

INLINE void AddPart(global Record * record, Part part, bool isSecond)
{
  if (!isSecond)
  {
    RaiseMaxima(record, part.maxima);
  }
  AddTerms(record, part.terms);
}

// In the second pass this also raises the lower words of the extremes.
INLINE Part PartOf(global Record * record, const Partial * partial, Places places, bool isSecond)
{
  const int4 first = ~(places.origin + ALONG * places.first);
  const int4 last = places.origin + ALONG * places.last;
  const ulong ranks[2] = { ~RankOf(partial->lowest.value), RankOf(partial->highest.value) };
  const long4 positions = convert_long4(places.origin) * (long)places.count + convert_long4(ALONG * places.sum);
  Part part = { { first.x,
                  first.y,
                  first.z,
                  first.w,
                  last.x,
                  last.y,
                  last.z,
                  last.w,
                  ranks[0] >> 32,
                  ranks[1] >> 32,
                  partial->level - LOWEST_LEVEL,
                  partial->hasNaN },
                { positions.x, positions.y, positions.z, positions.w } };
  UNROLL for (int k = 0; k < FOLDS; ++k)
  {
    part.terms[4 + k] = partial->sum[k];
    part.terms[4 + RECORD_FOLDS + k] = partial->squares[k];
  }
  UNROLL for (int i = 0; i < SUMS; ++i)
  {
    part.terms[i] = IS_TERM(i, isSecond) ? part.terms[i] : 0;
  }
#if IS_BINNED
  const int level = isSecond ? (int)record->maxima[AT_LEVEL] + LOWEST_LEVEL : 0;
  ShiftFolds(part.terms + 4, RECORD_FOLDS, (level >> 1) - (partial->level >> 1));
  ShiftFolds(part.terms + 4 + RECORD_FOLDS, RECORD_FOLDS, level - partial->level);
#endif
  UNROLL for (int i = 0; i < (INPUT_SIZE == 8 && isSecond ? 2 : 0); ++i)
  {
    if (ranks[i] >> 32 == record->maxima[AT_EXTREMES + i])
    {
      atomic_max(record->maxima + AT_LOWER_WORDS + i, (uint)ranks[i]);
    }
  }
  return part;
}
