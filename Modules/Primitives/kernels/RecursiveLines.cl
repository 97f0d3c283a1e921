// The sum of a forward and a backward recursion along one axis. The image is [outer][length][inner], and the output
// holds `count` positions from `start` on. This is Deriche's recursive Gaussian (1993).
//
// An item takes LANES lines, in blocks of RUN positions. It first runs backwards and keeps only the recursion's state
// at each block's end. It then goes forwards, and repeats the backward steps of each block from that checkpoint. So a
// line of any length is read twice and written once, and no wide intermediate image exists.
// With STAGED, for rows on a GPU, a group moves its blocks through local memory, so that access is coalesced.

#include "RecursiveStep.clh"

#if IS_CPU
#define FOR_BLOCK(i, rest) for (int i = 0; i < ((rest) < RUN ? (rest) : RUN); ++i)
#else
#define FOR_BLOCK(i, rest) UNROLL for (int i = 0; i < RUN; ++i)
#endif

// Where an item's lines start. Lanes beyond the last line repeat it.
typedef struct
{
  int input[LANES], output[LANES];
  bool adjoin;
} Lines;

INLINE LANED(INPUT) Read(global const INPUT * input, const Lines * lines, int offset)
{
#if LANES == 1
  return input[lines->input[0] + offset];
#else
  if (lines->adjoin)
  {
    return LOAD(LANES, input + lines->input[0] + offset);
  }
  LANED(INPUT) values;
  UNROLL for (int lane = 0; lane < LANES; ++lane)
  {
    ((INPUT *)&values)[lane] = input[lines->input[lane] + offset];
  }
  return values;
#endif
}

INLINE void Write(global OUTPUT * output, const Lines * lines, int offset, LANED(REAL) values)
{
#if LANES > 1 && OUTPUT_IS_REAL
  if (lines->adjoin)
  {
    STORE(LANES, CONVERT_LANES(OUTPUT, values), output + lines->output[0] + offset);
    return;
  }
#endif
  UNROLL for (int lane = 0; lane < LANES; ++lane)
  {
    output[lines->output[lane] + offset] = CAST(OUTPUT, ((REAL *)&values)[lane]);
  }
}

#if STAGED
// The row and column of the tile that an item moves in its i-th turn.
#define TILE_ROW(i) ((i) * (GROUP_SIZE / RUN) + (int)get_local_id(0) / RUN)
#define TILE_COLUMN ((int)get_local_id(0) % RUN)

#define READ_BLOCK(values, first)                                                                                      \
  FOR_BLOCK(i, RUN)                                                                                                    \
  {                                                                                                                    \
    values[i] = input[min((int)GROUP * GROUP_SIZE + TILE_ROW(i), lineCount - 1) * length +                             \
                      min(first + TILE_COLUMN, length - 1)];                                                           \
  }                                                                                                                    \
  barrier(CLK_LOCAL_MEM_FENCE);                                                                                        \
  FOR_BLOCK(i, RUN)                                                                                                    \
  {                                                                                                                    \
    inputTile[TILE_ROW(i)][TILE_COLUMN] = values[i];                                                                   \
  }                                                                                                                    \
  barrier(CLK_LOCAL_MEM_FENCE);                                                                                        \
  FOR_BLOCK(i, RUN)                                                                                                    \
  {                                                                                                                    \
    values[i] = inputTile[get_local_id(0)][i];                                                                         \
  }
#else
#define READ_BLOCK(values, first)                                                                                      \
  FOR_BLOCK(i, length - first)                                                                                         \
  {                                                                                                                    \
    values[i] = Read(input, &lines, Clamped(first + i, length) * inner);                                               \
  }
#endif

// The backward steps of a block that starts `rest` positions before the line's end.
INLINE void Backwards(
  History * history, const Recursion * weights, const LANED(INPUT) * values, Wide * results, int rest)
{
  if (rest >= RUN + 4)
  {
    FOR_BLOCK(i, RUN)
    {
      results[RUN - 1 - i] = Step(history, weights, 4);
      Push(history->in, WIDEN(values[RUN - 1 - i]));
    }
    return;
  }
  const int last = IS_CPU && rest < RUN ? rest - 1 : RUN - 1;
  FOR_BLOCK(i, rest)
  {
    if (last - i < rest)
    {
      results[last - i] = Step(history, weights, rest - 1 - (last - i));
      Push(history->in, WIDEN(values[last - i]));
    }
    else
    {
      // A GPU's unrolled steps go on past the line's end. What they make is never written out.
      results[last - i] = history->out[0];
    }
  }
}

kernel void recursiveLines(global const INPUT * restrict input,
                           global OUTPUT * restrict output,
                           global Wide * restrict checkpoints,
                           Recursion forward,
                           Recursion backward,
                           int lineCount,
                           int inner,
                           int length,
                           int start,
                           int count)
{
  const int items = DivideUp(lineCount, LANES);
  const bool hasLine = ITEM < items;
#if STAGED
  local INPUT inputTile[GROUP_SIZE][RUN + 1];
  local OUTPUT outputTile[GROUP_SIZE][RUN + 1];
#else
  if (!hasLine)
  {
    return;
  }
#endif
  Lines lines;
  UNROLL for (int lane = 0; lane < LANES; ++lane)
  {
    const int line = Clamped((int)ITEM * LANES + lane, lineCount);
    const int slab = (uint)line / inner;
    lines.input[lane] = slab * length * inner + (line - slab * inner);
    lines.output[lane] = slab * count * inner + (line - slab * inner);
  }
  lines.adjoin = (int)ITEM * LANES % inner + LANES <= inner;

  const int lastBlock = (length - 1) / RUN;
#define CHECKPOINT(block, k)                                                                                           \
  checkpoints[IS_CPU ? ((int)ITEM * lastBlock + (block)) * 4 + (k) : ((block)*4 + (k)) * items + (int)ITEM]
  LANED(INPUT) values[RUN];
  Wide results[RUN];

  History back;
  History forth;
  StartAt(&back, WIDEN(Read(input, &lines, (length - 1) * inner)));
  StartAt(&forth, WIDEN(Read(input, &lines, 0)));
  // One loop makes both journeys, so that the unrolled backward steps are compiled once.
  for (int turn = -lastBlock; turn * RUN < start + count; ++turn)
  {
    const bool goesForwards = turn >= 0;
    const int block = goesForwards ? turn : -turn;
    const int first = block * RUN;
    LANED(INPUT) beyond[4];
    UNROLL for (int k = 0; k < 4; ++k)
    {
      if (goesForwards)
      {
        beyond[k] = Read(input, &lines, Clamped(first + RUN + k, length) * inner);
      }
      if (goesForwards && hasLine && block < lastBlock)
      {
        back.out[k] = CHECKPOINT(block, k);
      }
    }
    READ_BLOCK(values, first)
    if (goesForwards)
    {
      UNROLL for (int k = 0; k < 4; ++k)
      {
        back.in[k] = WIDEN(beyond[k]);
        back.out[k] = block < lastBlock ? back.out[k] : back.in[k];
      }
    }
    Backwards(&back, &backward, values, results, length - first);

    if (goesForwards)
    {
      FOR_BLOCK(i, length - first)
      {
        Push(forth.in, WIDEN(values[i]));
        const Wide sum = PLUS(Step(&forth, &forward, i < 4 && block == 0 ? i : 4), results[i]);
#if STAGED
        outputTile[get_local_id(0)][i] = CAST(OUTPUT, NARROW(sum));
#else
        if ((uint)(first + i - start) < (uint)count)
        {
          Write(output, &lines, (first + i - start) * inner, NARROW(sum));
        }
#endif
      }
    }
    else if (hasLine)
    {
      UNROLL for (int k = 0; k < 4; ++k)
      {
        CHECKPOINT(block - 1, k) = back.out[k];
      }
    }
#if STAGED
    barrier(CLK_LOCAL_MEM_FENCE);
    if (goesForwards)
    {
      FOR_BLOCK(i, RUN)
      {
        const int row = (int)GROUP * GROUP_SIZE + TILE_ROW(i);
        if (row < lineCount && (uint)(first + TILE_COLUMN - start) < (uint)count)
        {
          output[row * count + (first + TILE_COLUMN - start)] = outputTile[TILE_ROW(i)][TILE_COLUMN];
        }
      }
    }
#endif
  }
}
