// RecursiveLines.cl's sum for a narrow Gaussian and a float output, on a GPU, with an item per block of RUN positions.
//
// A recursion forgets: after `reach` blocks, where it started no longer shows. So an item starts each of the two
// that far outside its block, and a line's blocks run side by side and read it from memory once. The feedback comes
// first and the weights of the inputs second, which gives the same filter and makes a step outside the block four
// operations.
//
// Without HALO, SIDE neighbouring items take neighbouring lines, and the next ones the next block, so that the overlap
// comes from the cache. With it the lines are rows, and a group moves its blocks and up to HALO more on each side
// through local memory.

#define EACH(i, count) UNROLL for (int i = 0; i < (count); ++i)

typedef struct
{
  double forward[4], backward[4], feedback[4];

  // What the feedback makes of a constant line of ones.
  double gain;
} Weights;

// `state` holds the last four results of the feedback, the latest first.
INLINE void Feed(double * state, const Weights * weights, double value)
{
  EACH(k, 4) value = fma(-weights->feedback[3 - k], state[3 - k], value);
  EACH(k, 3) state[3 - k] = state[2 - k];
  state[0] = value;
}

INLINE double Weighed(const double * state, const double * weights, double sum)
{
  EACH(k, 4) sum = fma(weights[3 - k], state[3 - k], sum);
  return sum;
}

typedef struct
{
#ifdef HALO
  local float (*block)[RUN + 1];
#else
  global const INPUT * block;
  int inner;
#endif
  int before; // the positions before the block
  int rest;   // those from its start to the line's end
} Line;

#ifdef HALO
typedef float Value;
#else
typedef INPUT Value;
#endif

// The values of a block, counted from the item's own. Past the line's end they repeat its last.
INLINE void Read(Value * values, const Line * line, int block)
{
#ifdef HALO
  EACH(i, RUN) values[i] = line->block[block][i];
#else
  EACH(i, RUN) values[i] = line->block[min(block * RUN + i, line->rest - 1) * line->inner];
#endif
}

// Runs the feedback through `count` blocks up to the item's own, starting as on a constant line. `step` is 1 to come
// from the line's start, and -1 from its end.
INLINE void Approach(double * state, const Line * line, const Weights * weights, const Value * own, int count, int step)
{
  const int first = step > 0 ? 0 : RUN - 1;
  EACH(k, 4) state[k] = own[first] * weights->gain;
  for (int distance = count; distance > 0; --distance)
  {
    Value values[RUN];
    Read(values, line, -step * distance);
    if (distance == count)
    {
      EACH(k, 4) state[k] = values[first] * weights->gain;
    }
    EACH(i, RUN) Feed(state, weights, values[first + step * i]);
  }
}

// Returns false if the block, or what the recursion met before it, has a value that is not finite.
INLINE bool FilterBlock(float * results, const Line * line, const Weights * weights, int reach)
{
  Value own[RUN];
  Read(own, line, 0);
  double back[4];
  double forth[4];
  Approach(back, line, weights, own, min(reach, (line->rest - 1) / RUN), -1);
  Approach(forth, line, weights, own, min(reach, line->before / RUN), 1);

  // The two recursions take turns, so that neither waits for its own last step.
  double sums[RUN];
  EACH(i, RUN)
  {
    const int j = RUN - 1 - i;
    Feed(forth, weights, own[i]);
    sums[i] = Weighed(forth, weights->forward, i < j ? 0 : sums[i]);
    sums[j] = Weighed(back, weights->backward, i < j ? 0 : sums[j]);
    Feed(back, weights, own[j]);
  }
  EACH(i, RUN) results[i] = sums[i];
  return isfinite(forth[0]);
}

// The image is [outer][length][inner], and the output holds `count` positions from `start` on. `spoilt` has a flag for
// each block of each line.
kernel void recursiveBlocks(global const INPUT * restrict input,
                            global float * restrict output,
                            global uchar * restrict spoilt,
                            int lineCount,
                            int inner,
                            int length,
                            int start,
                            int count,
                            Weights weights,
                            int reach)
{
  const int blocks = DivideUp(length, RUN);
  float results[RUN];
#ifdef HALO
  local float tile[GROUP_SIZE + 2 * HALO][RUN + 1];
  local int2 places[GROUP_SIZE + 2 * HALO]; // each block's line and first position
  const int item = get_local_id(0);
  for (int i = item; i < GROUP_SIZE + 2 * reach; i += GROUP_SIZE)
  {
    const uint block = Clamped((int)(GROUP * GROUP_SIZE) + i - reach, lineCount * blocks);
    places[i] = (int2)(block / blocks, block % blocks * RUN);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  const int column = item % RUN;
#define PIXEL(i) input[places[i].x * length + min(places[i].y + column, length - 1)]
#define TURN(i) ((i) * (GROUP_SIZE / RUN) + item / RUN)
  EACH(i, RUN) results[i] = PIXEL(TURN(i));
  for (int i = TURN(RUN); i < GROUP_SIZE + 2 * reach; i += GROUP_SIZE / RUN)
  {
    tile[i][column] = PIXEL(i);
  }
  EACH(i, RUN) tile[TURN(i)][column] = results[i];
  barrier(CLK_LOCAL_MEM_FENCE);

  const int2 place = places[reach + item];
  const Line line = { tile + reach + item, place.y, length - place.y };
  const bool isFinite = FilterBlock(results, &line, &weights, reach);
  if (ITEM < lineCount * blocks)
  {
    spoilt[place.y / RUN * lineCount + place.x] = !isFinite;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  EACH(i, RUN) tile[item][i] = results[i];
  barrier(CLK_LOCAL_MEM_FENCE);
  const int stored = lineCount * blocks - GROUP * GROUP_SIZE;
  EACH(i, RUN)
  {
    const int2 to = places[reach + TURN(i)];
    const uint position = to.y + column - start;
    const float result = tile[TURN(i)][column];
    if (TURN(i) < stored & position < count)
    {
      output[to.x * count + position] = result;
    }
  }
#else
  const uint team = ITEM / SIDE;
  const int first = team % blocks * RUN;
  const int number = team / blocks * SIDE + ITEM % SIDE;
  if (number >= lineCount)
  {
    return;
  }
  const int slab = (uint)number / inner;
  const int across = number - slab * inner;
  const Line line = { input + (slab * length + first) * inner + across, inner, first, length - first };
  spoilt[first / RUN * lineCount + number] = !FilterBlock(results, &line, &weights, reach);
  output += slab * count * inner + across;
  if (first >= start && first - start + RUN <= count)
  {
    EACH(i, RUN) output[(first + i - start) * inner] = results[i];
    return;
  }
  EACH(i, RUN)
  {
    if ((uint)(first + i - start) < (uint)count)
    {
      output[(first + i - start) * inner] = results[i];
    }
  }
#endif
}

// In ITK an infinity or a NaN spoils its whole line. An item takes a line.
kernel void spoilLines(
  global float * restrict output, global const uchar * restrict spoilt, int lineCount, int inner, int blocks, int count)
{
  if (ITEM >= lineCount)
  {
    return;
  }
  int isSpoilt = 0;
  for (int first = 0; first < blocks; first += 32)
  {
    EACH(i, 32) isSpoilt |= spoilt[min(first + i, blocks - 1) * lineCount + (int)ITEM];
  }
  const int slab = (uint)ITEM / inner;
  output += slab * (count - 1) * inner + ITEM;
  for (int i = 0; isSpoilt && i < count; ++i)
  {
    output[i * inner] = NAN;
  }
}
