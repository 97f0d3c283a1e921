// The bounding box of each label; if HAS_CENTROID, the sums of its positions; if HAS_SUMS, the extremes and sums of its
// pixels in `input`, as Summarize.cl makes them. All are integers, so atomics can join them in any order.
//
// An item takes a span of a line, and adds to a record about once for each label there. On a CPU the line is a row.
// On a GPU it is a column, and neighbouring items first pool what they have of a label. A large label has several
// records, so that its atomics do not queue.

#include "LabelRecords.clh"
#include "LabelSlots.clh"

INLINE Partial NoPixels()
{
#if INPUT_IS_REAL
  const Partial partial = { { 0 }, { 0 }, LOWEST_LEVEL, 0, { INFINITY }, { -INFINITY } };
#else
  const Partial partial = { { 0 }, { 0 }, LOWEST_LEVEL, 0, { INPUT_HIGHEST }, { INPUT_LOWEST } };
#endif
  return partial;
}

// On a GPU the values that are not marked with 1 must be 0.
INLINE void TakeValues(
  Partial * partial, RUN_SPACE const INPUT * values, RUN_SPACE const MASK * marks, int length, bool isSecond)
{
#if HAS_SUMS
  TakeExtremes(partial, values, marks, 1, length);
  int hasNaN = partial->hasNaN;
  ALONG_RUN for (int i = 0; i < (INPUT_IS_REAL ? length : 0); ++i)
  {
    hasNaN |= values[i] != values[i];
  }
  // With no values, this only finds the level. It may take an infinity for NaN.
  TakeSums(partial, values, TAKES_SUMS(isSecond) ? length : 0);
  partial->hasNaN = hasNaN;
#endif
}

// A slot's records begin at `firsts` of it. Labels that the table lacks are left to another launch. An item takes LINE
// pixels, and `grid` is the image's size in such lines.
#define MEASURED                                                                                                       \
  global const INPUT *restrict input, global const LABEL *restrict labels, int4 size, int4 grid, LABEL_TABLE,          \
    global const uint *restrict firsts, global Record *records
#define MEASURED_ARGUMENTS input, labels, size, grid, labelKeys, labelCount, firsts, records
#define RECORD_OF(slot) (records + firsts[slot] + (GROUP & (firsts[slot + 1] - firsts[slot] - 1)))

#if IS_CPU

#define MEASURE(isSecond) MeasureRow(MEASURED_ARGUMENTS, isSecond)

INLINE void MeasureRow(MEASURED, bool isSecond)
{
  if (ITEM >= VolumeOf(grid))
  {
    return;
  }
  const int4 origin = PositionOf(ITEM, grid) * (int4)(LINE, 1, 1, 1);
  const int length = min(size.x - origin.x, LINE);
  labels += IndexOf(origin, size);
  input += HAS_SUMS ? IndexOf(origin, size) : 0;

  // Two labels stay open, mostly an object and its background. A new one takes the place of the one with fewer pixels.
  int slots[2] = { -1, -1 };
  Partial partials[2];
  Places places[2] = { { origin, 0, 0, 0, 0 }, { origin, 0, 0, 0, 0 } };
#define CLOSE(i)                                                                                                       \
  if (slots[i] >= 0)                                                                                                   \
  {                                                                                                                    \
    global Record * record = RECORD_OF(slots[i]);                                                                      \
    AddPart(record, PartOf(record, partials + i, places[i], isSecond), isSecond);                                      \
  }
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
      const int open = slot == slots[0] ? 0 : slot == slots[1] ? 1 : places[1].count < places[0].count;
      if (slot != slots[open])
      {
        CLOSE(open)
        slots[open] = slot;
        partials[open] = NoPixels();
        places[open] = (Places){ origin, start, 0, 0, 0 };
      }
      TakeValues(partials + open, input + start, 0, end - start, isSecond);
      places[open].last = end - 1;
      places[open].count += end - start;
      places[open].sum += (start + end - 1) * (end - start) / 2;
    }
  }
  for (int open = 0; open < 2; ++open)
  {
    CLOSE(open)
  }
}

#else

#define MEASURE(isSecond)                                                                                              \
  local Pool pool;                                                                                                     \
  MeasureColumn(MEASURED_ARGUMENTS, &pool, isSecond)

// So many neighbours pool their parts. GROUP_SIZE is a power of two.
#define TEAM (GROUP_SIZE < 4 ? GROUP_SIZE : 4)

// A column is read again for each label, so many pixels at a time. In registers it would leave room for too few items.
#define SPAN 16

typedef struct
{
  Part parts[GROUP_SIZE];
  int slots[GROUP_SIZE];
  // The last turn that some item is known to need.
  int lastTurn;
} Pool;

// Adds to this item's part those of the same slot in its team. False if an earlier item does that.
INLINE bool TakeFromPool(Part * part, local const Pool * pool, int slot, bool isSecond)
{
  const int item = get_local_id(0);
  const int team = item / TEAM * TEAM;
  bool isFirst = true;
  UNROLL for (int other = 0; other < TEAM; ++other)
  {
    isFirst &= team + other >= item || pool->slots[team + other] != slot;
  }
  for (int other = item + 1; isFirst && other < team + TEAM; ++other)
  {
    if (pool->slots[other] == slot)
    {
      UNROLL for (int i = 0; i < (isSecond ? 0 : MAXIMA); ++i)
      {
        part->maxima[i] = max(part->maxima[i], pool->parts[other].maxima[i]);
      }
      UNROLL for (int i = 0; i < SUMS; ++i)
      {
        part->terms[i] = IS_TERM(i, isSecond) ? (long)((ulong)part->terms[i] + pool->parts[other].terms[i]) : 0;
      }
    }
  }
  return isFirst;
}

// A bit for each pixel of a column that has the label of its pixel `last`. That one counts even if it is NaN, and so
// unequal to itself. The bits after it mean nothing.
INLINE uint PixelsLike(global const LABEL * restrict labels, int pitch, int last)
{
  const LABEL label = labels[last * pitch];
  uint bits = 1U << last;
#pragma unroll 1
  for (int first = 0; first < LINE; first += SPAN)
  {
    uint some = 0;
    UNROLL for (int i = 0; i < SPAN; ++i)
    {
      some |= labels[min(first + i, last) * pitch] == label ? 1U << i : 0;
    }
    bits |= some << first;
  }
  return bits;
}

// The part of the pixels whose `bits` are set.
INLINE Part PartOfColumn(
  global Record * record, global const INPUT * restrict input, int pitch, uint bits, int4 origin, bool isSecond)
{
  const int last = 31 - clz(bits);
  Partial partial = NoPixels();
#pragma unroll 1
  for (int first = 0; first < LINE; first += SPAN)
  {
    const uint some = bits >> first & ~0U >> (32 - SPAN);
    if (HAS_SUMS && some != 0)
    {
      MASK marks[SPAN];
      INPUT marked[SPAN];
      UNROLL for (int i = 0; i < SPAN; ++i)
      {
        const INPUT value = input[min(first + i, last) * pitch];
        marks[i] = some >> i & 1;
        marked[i] = marks[i] ? value : 0;
      }
      TakeValues(&partial, marked, marks, SPAN, isSecond);
    }
  }
  const int sum = popcount(bits & 0xAAAAAAAA) + 2 * popcount(bits & 0xCCCCCCCC) + 4 * popcount(bits & 0xF0F0F0F0) +
                  8 * popcount(bits & 0xFF00FF00) + 16 * popcount(bits & 0xFFFF0000);
  const Places places = { origin, 31 - clz(bits & -bits), last, popcount(bits), sum };
  return PartOf(record, &partial, places, isSecond);
}

// An item takes one of its labels at each turn.
INLINE void MeasureColumn(MEASURED, local Pool * pool, bool isSecond)
{
  const bool hasPixels = ITEM < VolumeOf(grid);
  const int4 origin = PositionOf(hasPixels ? ITEM : 0, grid) * (int4)(1, LINE, 1, 1);
  const int length = min(size.y - origin.y, LINE);
  labels += IndexOf(origin, size);
  input += HAS_SUMS ? IndexOf(origin, size) : 0;
  if (get_local_id(0) == 0)
  {
    pool->lastTurn = 0;
  }
  uint left = hasPixels ? ~0U >> (32 - length) : 0;
  for (int turn = 0, lastTurn = 0; turn <= lastTurn; ++turn)
  {
    int slot = -1;
    Part part = { { 0 }, { 0 } };
    if (left != 0)
    {
      const int last = 31 - clz(left);
      const uint bits = PixelsLike(labels, size.x, last) & left;
      left ^= bits;
      slot = SLOT_OF(labels[last * size.x]);
      if (slot >= 0)
      {
        part = PartOfColumn(RECORD_OF(slot), input, size.x, bits, origin, isSecond);
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    pool->parts[get_local_id(0)] = part;
    pool->slots[get_local_id(0)] = slot;
    if (left != 0)
    {
      ATOMIC_STORE(&pool->lastTurn, turn + 1);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    lastTurn = pool->lastTurn;
    if (slot >= 0 && TakeFromPool(&part, pool, slot, isSecond))
    {
      AddPart(RECORD_OF(slot), part, isSecond);
    }
  }
}

#endif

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
