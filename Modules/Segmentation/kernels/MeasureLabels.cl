// The bounding box of each label; if HAS_CENTROID, the sums of its positions; if HAS_SUMS, the extremes and sums of its
// pixels in `input`, as Summarize.cl makes them. All are integers, so atomics can join them in any order.
//
// An item walks along a line, and adds to a record only where the label changes. That line is a row on a CPU, and a
// column on a GPU, so that neighbouring items read neighbouring pixels. A large label has several records, so that its
// atomics do not queue. Binned sums take a second pass, once each record's level is known.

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

INLINE void AddRun(global Record * record, Partial * partial, int4 first, int length, bool isSecond)
{
  long terms[SUMS] = { 0 };
  if (!isSecond)
  {
    // With no values, this only finds the level.
    TakeSums(partial, 0, 0);
    RaiseMaxima(record, partial, first, first + ALONG * (length - 1));
#if HAS_CENTROID
    const long4 positions = convert_long4(first) * (long)length + convert_long4(ALONG * (length * (length - 1) / 2));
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

INLINE Partial EmptyPartial(void)
{
#if INPUT_IS_REAL
  const Partial partial = { { 0 }, { 0 }, LOWEST_LEVEL, 0, { INFINITY }, { -INFINITY } };
#else
  const Partial partial = { { 0 }, { 0 }, LOWEST_LEVEL, 0, { INPUT_HIGHEST }, { INPUT_LOWEST } };
#endif
  return partial;
}

INLINE void Take(Partial * partial, RUN_SPACE const INPUT * values, int length, bool isSecond)
{
  TakeExtremes(partial, values, 0, 0, length);
  if (isSecond || !IS_BINNED)
  {
    TakeSums(partial, values, length);
  }
  for (int i = 0; INPUT_IS_REAL && !isSecond && i < length; ++i)
  {
    partial->hasNaN |= values[i] != values[i];
  }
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
  const int step = IS_CPU ? 1 : size.x;
  labels += IndexOf(origin, size);
  input += IndexOf(origin, size);

  Partial partial = EmptyPartial();
  LABEL label = labels[0];
#if !IS_CPU
  INPUT value = HAS_SUMS ? input[0] : 0;
#endif
  for (int start = 0, end = 1; end <= length; ++end)
  {
#if IS_CPU
    while (end < length && labels[end] == label)
    {
      ++end;
    }
    if (HAS_SUMS)
    {
      Take(&partial, input + start, end - start, isSecond);
    }
#endif
    const int ahead = min(end, length - 1) * step;
    const LABEL next = labels[ahead];
#if !IS_CPU && HAS_SUMS
    const INPUT taken = value;
    value = input[ahead];
    Take(&partial, &taken, 1, isSecond);
#endif
    if (next != label || end == length)
    {
      const int slot = SLOT_OF(label);
      if (slot >= 0)
      {
        const uint first = firsts[slot];
        const uint copy = GROUP & (firsts[slot + 1] - first - 1);
        AddRun(records + first + copy, &partial, origin + ALONG * start, end - start, isSecond);
      }
      partial = EmptyPartial();
      label = next;
      start = end;
    }
  }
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
