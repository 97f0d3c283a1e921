// The bounding box of each label; if HAS_CENTROID, the sums of its positions; if HAS_SUMS, the extremes and sums of its
// pixels in `input`, as Summarize.cl makes them. All are integers, so atomics can join them in any order.
//
// An item takes a piece of a line. On a CPU that is a row, and it adds to a record wherever the label changes. On a GPU
// it is a column, held in registers, and it adds once for each label there, so that neighbouring items keep in step.
// A large label has several records, so that its atomics do not queue. Binned sums take a second pass, once each
// record's level is known.

#include "LabelSlots.cl"
#include "Summarize.cl"

#define SUMS (4 + 2 * FOLDS)

// It starts as zeros.
typedef struct
{
  // These only rise, so minima are inverted: the box's two corners, the extremes' upper words, the level above
  // LOWEST_LEVEL, whether there is a NaN, and the lower words of 64-bit extremes.
  uint maxima[14];
  // Of 96 bits: the positions, the sum's folds, and the squares' folds.
  uint sums[SUMS][3];
} Record;

#define AT_EXTREMES 8
#define AT_LEVEL 10
#define AT_NAN 11
#define AT_LOWER_WORDS 12

#define ALONG (IS_CPU ? (int4)(1, 0, 0, 0) : (int4)(0, 1, 0, 0))

// A number that sorts as the value does. Up to 32 bits fill the upper word.
INLINE ulong RankOf(INPUT value)
{
  const ulong bits = (ulong)(long)TO_KEY(value) << (INPUT_SIZE == 8 ? 0 : 32);
  return INPUT_IS_SIGNED ? bits ^ 1UL << 63 : bits;
}

INLINE void RaiseMaxima(global Record * record, const Partial * partial, int4 first, int4 last)
{
  const uint values[AT_LOWER_WORDS] = { ~first.x,
                                        ~first.y,
                                        ~first.z,
                                        ~first.w,
                                        last.x,
                                        last.y,
                                        last.z,
                                        last.w,
                                        ~RankOf(partial->lowest.value) >> 32,
                                        RankOf(partial->highest.value) >> 32,
                                        partial->level - LOWEST_LEVEL,
                                        partial->hasNaN };
#define MAXIMA (IS_BINNED ? AT_LOWER_WORDS : HAS_SUMS ? AT_LEVEL : AT_EXTREMES)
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

// Word by word with carries, and all sums abreast, so that they wait for memory together.
INLINE void AddTerms(global Record * record, long * terms)
{
  UNROLL for (int word = 0; word < 3; ++word)
  {
    uint before[SUMS];
    UNROLL for (int i = 0; i < SUMS; ++i)
    {
      before[i] = (uint)terms[i] != 0 ? atomic_add(record->sums[i] + word, (uint)terms[i]) : 0;
    }
    long any = 0;
    UNROLL for (int i = 0; i < SUMS; ++i)
    {
      terms[i] = (terms[i] >> 32) + (before[i] > ~(uint)terms[i] ? 1 : 0);
      any |= terms[i];
    }
    if (any == 0)
    {
      return;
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

INLINE void AddPixels(global Record * record, Partial * partial, Places places, bool isSecond)
{
  long terms[SUMS] = { 0 };
  if (!isSecond)
  {
    RaiseMaxima(record, partial, places.origin + ALONG * places.first, places.origin + ALONG * places.last);
#if HAS_CENTROID
    const long4 positions = convert_long4(places.origin) * (long)places.count + convert_long4(ALONG * places.sum);
    terms[0] = positions.x, terms[1] = positions.y, terms[2] = positions.z, terms[3] = positions.w;
#endif
  }
  else
  {
    RaiseTo(partial, (int)record->maxima[AT_LEVEL] + LOWEST_LEVEL);
    const ulong ranks[2] = { ~RankOf(partial->lowest.value), RankOf(partial->highest.value) };
    UNROLL for (int i = 0; i < (INPUT_SIZE == 8 ? 2 : 0); ++i)
    {
      if (ranks[i] >> 32 == record->maxima[AT_EXTREMES + i])
      {
        atomic_max(record->maxima + AT_LOWER_WORDS + i, (uint)ranks[i]);
      }
    }
  }
  UNROLL for (int k = 0; k < (IS_BINNED ? (isSecond ? FOLDS : 0) : HAS_SUMS); ++k)
  {
    terms[4 + k] = partial->sum[k];
    terms[4 + FOLDS + k] = partial->squares[k];
  }
  AddTerms(record, terms);
}

#if INPUT_IS_REAL
#define NO_PIXELS                                                                                                      \
  {                                                                                                                    \
    { 0 }, { 0 }, LOWEST_LEVEL, 0, { INFINITY },                                                                       \
    {                                                                                                                  \
      -INFINITY                                                                                                        \
    }                                                                                                                  \
  }
#else
#define NO_PIXELS                                                                                                      \
  {                                                                                                                    \
    { 0 }, { 0 }, LOWEST_LEVEL, 0, { INPUT_HIGHEST },                                                                  \
    {                                                                                                                  \
      INPUT_LOWEST                                                                                                     \
    }                                                                                                                  \
  }
#endif

// On a GPU the values that are not marked with 1 must be 0.
INLINE void TakeValues(
  Partial * partial, RUN_SPACE const INPUT * values, RUN_SPACE const MASK * marks, int length, bool isSecond)
{
#if HAS_SUMS
  TakeExtremes(partial, values, marks, 1, length);
  // With no values, this only finds the level.
  TakeSums(partial, values, isSecond || !IS_BINNED ? length : 0);
  ALONG_RUN for (int i = 0; i < (INPUT_IS_REAL && !isSecond ? length : 0); ++i)
  {
    partial->hasNaN |= values[i] != values[i];
  }
#endif
}

// A slot's records begin at `firsts` of it. Labels that the table lacks are left to another launch.
#define MEASURED                                                                                                       \
  global const INPUT *restrict input, global const LABEL *restrict labels, int4 size, int4 grid, LABEL_TABLE,          \
    global const uint *restrict firsts, global Record *records
#define MEASURE(isSecond) MeasureLine(input, labels, size, grid, labelKeys, labelCount, firsts, records, isSecond)

// An item takes LINE pixels, and `grid` is the image's size in such lines.
INLINE void MeasureLine(MEASURED, bool isSecond)
{
  if (ITEM >= VolumeOf(grid))
  {
    return;
  }
  const int4 origin = PositionOf(ITEM, grid) * (1 + ALONG * (LINE - 1));
  const int length = min(IS_CPU ? size.x - origin.x : size.y - origin.y, LINE);
  labels += IndexOf(origin, size);
  input += HAS_SUMS ? IndexOf(origin, size) : 0;
#define RECORD_OF(slot) (records + firsts[slot] + (GROUP & (firsts[slot + 1] - firsts[slot] - 1)))

#if IS_CPU
  for (int start = 0, end = 1; start < length; start = end++)
  {
    const LABEL label = labels[start];
    while (end < length && labels[end] == label)
    {
      ++end;
    }
    const int slot = SLOT_OF(label);
    if (slot >= 0)
    {
      Partial partial = NO_PIXELS;
      TakeValues(&partial, input + start, 0, end - start, isSecond);
      const Places places = { origin, start, end - 1, end - start, (start + end - 1) * (end - start) / 2 };
      AddPixels(RECORD_OF(slot), &partial, places, isSecond);
    }
  }
#else
  LABEL column[LINE];
  INPUT values[LINE];
  UNROLL for (int i = 0; i < LINE; ++i)
  {
    column[i] = i < length ? labels[i * size.x] : 0;
    values[i] = HAS_SUMS && i < length ? input[i * size.x] : 0;
  }
  for (uint left = ~0U >> (32 - length); left != 0;)
  {
    // The last one is taken even if it is NaN, and so unequal to itself.
    const int last = 31 - clz(left);
    const LABEL label = labels[last * size.x];
    uint bits = 1U << last;
    UNROLL for (int i = 0; i < LINE; ++i)
    {
      bits |= column[i] == label ? 1U << i : 0;
    }
    bits &= left;
    left &= ~bits;
    const int slot = SLOT_OF(label);
    if (slot >= 0)
    {
      MASK marks[LINE];
      INPUT marked[LINE];
      UNROLL for (int i = 0; i < LINE; ++i)
      {
        marks[i] = bits >> i & 1;
        marked[i] = marks[i] ? values[i] : 0;
      }
      Partial partial = NO_PIXELS;
      TakeValues(&partial, marked, marks, LINE, isSecond);
      const int sum = popcount(bits & 0xAAAAAAAA) + 2 * popcount(bits & 0xCCCCCCCC) + 4 * popcount(bits & 0xF0F0F0F0) +
                      8 * popcount(bits & 0xFF00FF00) + 16 * popcount(bits & 0xFFFF0000);
      const Places places = { origin, 31 - clz(bits & -bits), last, popcount(bits), sum };
      AddPixels(RECORD_OF(slot), &partial, places, isSecond);
    }
  }
#endif
}

kernel void measureLabels(MEASURED)
{
  MEASURE(false);
}

#if IS_BINNED
kernel void sumLabels(MEASURED)
{
  MEASURE(true);
}
#endif
