// One pole of the B-spline prefilter along one axis, as ITK computes it: a recursion up and one down the line, in the
// type WORK. ITK holds the input as a HELD. An item has a whole line, because every rounding depends on all before it.
// The method is that of Unser, Aldroubi and Eden (1993).
//
// The way up keeps only the value that enters each BLOCK, in `entries`, and the way down computes a block again from
// that. So the image is read twice but written once. With TRANSPOSES the lines lie along x, and a group moves its
// blocks through local memory so that they coalesce.
//
// A line's values lie `stride` apart. The output holds `kept` of them, after the first `skipped`.

#define EACH_IN_BLOCK(k) UNROLL for (int k = 0; k < BLOCK; ++k)

// The table. The sum that starts the upward recursion has a weight for each of its terms.
#define GAIN 0
#define POLE 1
#define END_FACTOR 2
#define LAST_WEIGHT 3
#define DIVISOR 4
#define TERMS 5
#define WEIGHTS 6

// The k-th value that an item moves: its line, and its place in the block.
#if TRANSPOSES
#define SLOT(k) ((k)*GROUP_SIZE + (uint)get_local_id(0))
#define LINE(k) ((int)(GROUP * GROUP_SIZE + SLOT(k) / BLOCK))
#define PLACE(k) ((int)(SLOT(k) % BLOCK))
#define MOVED(k) tile[SLOT(k) / BLOCK][PLACE(k)]
#define OWN(k) tile[get_local_id(0)][k]
#define WAIT_FOR_GROUP barrier(CLK_LOCAL_MEM_FENCE);

// Unless the others have passed a WAIT_FOR_GROUP since they read the tile, FROM must be the last one's TO.
#define TRANSPOSE(FROM, TO)                                                                                            \
  EACH_IN_BLOCK(k)                                                                                                     \
  {                                                                                                                    \
    FROM(k) = block[k];                                                                                                \
  }                                                                                                                    \
  WAIT_FOR_GROUP                                                                                                       \
  EACH_IN_BLOCK(k)                                                                                                     \
  {                                                                                                                    \
    block[k] = TO(k);                                                                                                  \
  }
#else
#define LINE(k) ((int)ITEM)
#define PLACE(k) (k)
#define WAIT_FOR_GROUP
#define TRANSPOSE(FROM, TO)
#endif

#define SOURCE(pixel) ((WORK)CAST(HELD, pixel) * gain)

// Of the k-th value that an item moves, in a buffer that starts at the item's line, or with TRANSPOSES at the first.
#define OFFSET(k, position, length) (TRANSPOSES ? min(LINE(k), lines - 1) * (length) + (position) : (position)*stride)

INLINE void Fetch(global const INPUT * input, int first, int lines, int stride, int length, INPUT * block)
{
  EACH_IN_BLOCK(k)
  {
    block[k] = input[OFFSET(k, max(first + PLACE(k), 0), length)];
  }
}

INLINE void Take(const INPUT * pixels, WORK gain, WORK * block)
{
  EACH_IN_BLOCK(k)
  {
    block[k] = SOURCE(pixels[k]);
  }
}

// The upward recursion through a block that starts at the position `first`.
INLINE void GoUp(WORK * block, int first, WORK firstValue, WORK entry, WORK z)
{
  if (first <= 0)
  {
    EACH_IN_BLOCK(k)
    {
      block[k] = first + k > 0 ? block[k] : first + k == 0 ? firstValue : 0;
    }
  }
  EACH_IN_BLOCK(k)
  {
    entry = block[k] + z * entry;
    block[k] = entry;
  }
}

INLINE WORK FirstValue(global const INPUT * line, int stride, int length, global const WORK * table)
{
  const WORK gain = table[GAIN];
  WORK sum = SOURCE(line[0]);
  if (table[LAST_WEIGHT] != 0)
  {
    sum += table[LAST_WEIGHT] * SOURCE(line[(length - 1) * stride]);
  }
  SEQUENTIAL for (int n = 1; n <= (int)table[TERMS]; ++n)
  {
    sum += table[WEIGHTS + n - 1] * SOURCE(line[n * stride]);
  }
  return sum / table[DIVISOR];
}

kernel void SplineLines(global const INPUT * restrict input,
                        global OUTPUT * restrict output,
                        int lines,
                        int stride,
                        int length,
                        int skipped,
                        int kept,
                        global WORK * restrict entries,
                        global const WORK * restrict table)
{
#if TRANSPOSES
  local WORK tile[GROUP_SIZE][BLOCK + 1];
#endif
  // Spare items help to move values, and store none of their own.
  const bool hasLine = ITEM < (size_t)lines;
  const int line = hasLine ? (int)ITEM : lines - 1;
  const WORK gain = table[GAIN];
  const WORK z = table[POLE];
  const WORK endFactor = table[END_FACTOR];
  const int inner = (uint)line % (uint)stride;
  const int outer = (uint)line / (uint)stride;
  const WORK firstValue = FirstValue(input + outer * length * stride + inner, stride, length, table);
#if !TRANSPOSES
  input += outer * length * stride + inner;
  output += outer * kept * stride + inner;
#endif

  // The last block ends with the line, so the first may start before it.
  const int last = (length - 1) / BLOCK;
  const int start = length - (last + 1) * BLOCK;

  // What the next block needs is on its way while this one is computed.
  INPUT ahead[BLOCK];
  WORK block[BLOCK];
  Fetch(input, start, lines, stride, length, ahead);
  WORK entry = 0;
  for (int number = 0; number < last; ++number)
  {
    const int first = start + number * BLOCK;
    Take(ahead, gain, block);
    TRANSPOSE(MOVED, OWN)
    Fetch(input, first + BLOCK, lines, stride, length, ahead);
    GoUp(block, first, firstValue, entry, z);
    entry = block[BLOCK - 1];
    if (hasLine)
    {
      entries[number * lines + line] = entry;
    }
    WAIT_FOR_GROUP
  }

  WORK down = 0;
  for (int number = last; number >= 0; --number)
  {
    const int first = start + number * BLOCK;
    Take(ahead, gain, block);
    TRANSPOSE(MOVED, OWN)
    Fetch(input, first - BLOCK, lines, stride, length, ahead);
    const WORK nextEntry = number > 1 && hasLine ? entries[(number - 2) * lines + line] : 0;
    GoUp(block, first, firstValue, entry, z);
    entry = nextEntry;

    down = number == last ? endFactor * (z * block[BLOCK - 2] + block[BLOCK - 1]) : z * (down - block[BLOCK - 1]);
    block[BLOCK - 1] = down;
    UNROLL for (int k = BLOCK - 2; k >= 0; --k)
    {
      down = z * (down - block[k]);
      block[k] = down;
    }
    TRANSPOSE(OWN, MOVED)
    EACH_IN_BLOCK(k)
    {
      const int position = first + PLACE(k) - skipped;
      if (LINE(k) < lines && (uint)position < (uint)kept)
      {
        output[OFFSET(k, position, kept)] = CAST(OUTPUT, block[k]);
      }
    }
    WAIT_FOR_GROUP
  }
}
