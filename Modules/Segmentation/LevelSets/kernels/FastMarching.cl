// The arrival times of Sethian's fast marching (1996), by the fast iterative method of Jeong and Whitaker (2008): a
// pixel solves the upwind equation again whenever a neighbour's time falls, until none does. Both end at the one
// solution.
//
// A group relaxes a block of BLOCK_X by BLOCK_Y by BLOCK_Z pixels, and lists the blocks beside it that must follow. The
// blocks are coloured as a chessboard and a launch takes one colour, so no group reads what another writes, and the
// result repeats exactly. A cost is the time for a unit of length, and infinite where the time is given.

#define BLOCK (int4)(BLOCK_X, BLOCK_Y, BLOCK_Z, 1)
#define PIXELS (BLOCK_X * BLOCK_Y * BLOCK_Z)
// A block with the pixels around it.
#define ROW (BLOCK_X + 2)
#define PLANE (ROW * (BLOCK_Y + 2))
#define STAGED (PLANE * (BLOCK_Z + 2))
#define UNREACHED (OUTPUT_HIGHEST / 2)
#define LEAST(a, b) ((a) < (b) ? (a) : (b))
typedef VECTOR(OUTPUT, 4) PerAxis;

kernel void startMarching(int count,
                          global const INPUT * restrict speeds,
                          OUTPUT factor,
                          global OUTPUT * restrict costs,
                          global OUTPUT * restrict times)
{
  if (ITEM < count)
  {
    costs[ITEM] = factor / fabs((OUTPUT)speeds[ITEM]);
    times[ITEM] = UNREACHED;
  }
}

kernel void giveTimes(int count,
                      global const int * restrict pixels,
                      global const OUTPUT * restrict given,
                      global OUTPUT * restrict costs,
                      global OUTPUT * restrict times)
{
  if (ITEM < count)
  {
    costs[pixels[ITEM]] = INFINITY;
    times[pixels[ITEM]] = given[ITEM];
  }
}

// Of a time and the inverse square of its axis' spacing, puts the earlier first.
INLINE void Order(VECTOR(OUTPUT, 2) * a, VECTOR(OUTPUT, 2) * b)
{
  const VECTOR(OUTPUT, 2) first = b->x < a->x ? *b : *a;
  *b = b->x < a->x ? *a : *b;
  *a = first;
}

// A pixel's time from its neighbours', of which those after `stop` do not count. It is reckoned from the earliest and
// in units of the cost, so that nothing cancels or overflows.
INLINE OUTPUT Arrival(local const OUTPUT * own, OUTPUT cost, PerAxis weights, OUTPUT stop)
{
  VECTOR(OUTPUT, 2) a = (VECTOR(OUTPUT, 2))(LEAST(own[-1], own[1]), weights.x);
  VECTOR(OUTPUT, 2) b = (VECTOR(OUTPUT, 2))(LEAST(own[-ROW], own[ROW]), weights.y);
  VECTOR(OUTPUT, 2) c = (VECTOR(OUTPUT, 2))(LEAST(own[-PLANE], own[PLANE]), weights.z);
  Order(&a, &b);
  Order(&b, &c);
  Order(&a, &b);
  if (!(a.x <= stop && a.x < *own && cost < INFINITY))
  {
    return UNREACHED;
  }
  const OUTPUT second = b.x <= stop ? (b.x - a.x) / cost : INFINITY;
  const OUTPUT third = c.x <= stop ? (c.x - a.x) / cost : INFINITY;
  // An axis counts if the equation's left side is under 1 at its neighbour's time.
  const OUTPUT withB = a.y * second * second < 1 ? b.y : 0;
  const OUTPUT withC = a.y * third * third + b.y * (third - second) * (third - second) < 1 ? c.y : 0;
  const OUTPUT p = withB > 0 ? second : 0;
  const OUTPUT q = withC > 0 ? third : 0;
  const OUTPUT sum = a.y + withB + withC;
  const OUTPUT spread = a.y * (withB * p * p + withC * q * q) + withB * withC * (q - p) * (q - p);
  return a.x + cost * ((withB * p + withC * q + sqrt(sum - spread)) / sum);
}

INLINE int StagedAt(int4 place)
{
  return place.x + 1 + ROW * (place.y + 1) + PLANE * (place.z + 1);
}

// `due` lists this colour's blocks, and `next` gets the other's. `isListed` has a flag for each block.
kernel void relaxBlocks(global OUTPUT * times,
                        global const OUTPUT * restrict costs,
                        int4 size,
                        int4 blocks,
                        PerAxis weights,
                        OUTPUT stop,
                        global const int * restrict due,
                        global int * restrict next,
                        global uint * isListed,
                        global uint * counts,
                        int colour)
{
  local OUTPUT staged[STAGED];
  local OUTPUT ownCosts[PIXELS];
  local uint changedIn[2];
  local uint faces;
  const int lane = get_local_id(0);
  const int4 block = PositionOf(due[GROUP], blocks);
  const int4 origin = block * BLOCK;
  for (int i = lane; i < STAGED; i += GROUP_SIZE)
  {
    const int4 place = (int4)(i % ROW - 1, i % PLANE / ROW - 1, i / PLANE - 1, 0);
    const int4 isBeyond = (place < 0) | (place >= BLOCK);
    const bool isRead = isBeyond.x + isBeyond.y + isBeyond.z >= -1 && IsInside(origin + place, size);
    staged[i] = isRead ? times[IndexOf(origin + place, size)] : UNREACHED;
  }
  for (int i = lane; i < PIXELS; i += GROUP_SIZE)
  {
    const int4 pixel = origin + PositionOf(i, BLOCK);
    ownCosts[i] = IsInside(pixel, size) ? costs[IndexOf(pixel, size)] : INFINITY;
  }
  if (lane == 0)
  {
    changedIn[0] = changedIn[1] = faces = 0;
    isListed[due[GROUP]] = 0;
  }
  if (ITEM == 0)
  {
    counts[colour] = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);

#if GROUP_SIZE == 1
  // One item sweeps the block, and passes over the pixels whose neighbours have not changed. The first sweep goes from
  // the faces with the earlier times, and the others go back along one more axis each.
  uchar isDue[STAGED];
  for (int i = 0; i < STAGED; ++i)
  {
    isDue[i] = 1;
  }
  const int middle = StagedAt(BLOCK / 2);
  int flips = (staged[middle + BLOCK_X / 2] < staged[middle - BLOCK_X / 2 - 1] ? 1 : 0) |
              (staged[middle + BLOCK_Y / 2 * ROW] < staged[middle - (BLOCK_Y / 2 + 1) * ROW] ? 2 : 0) |
              (staged[middle + (BLOCK_Z + 1) / 2 * PLANE] < staged[middle - (BLOCK_Z / 2 + 1) * PLANE] ? 4 : 0);
  for (int sweep = 0, changed = 1; changed; flips ^= 1 << sweep++ % 3)
  {
    changed = 0;
    const int mirror = (flips & 1 ? BLOCK_X - 1 : 0) | (flips & 2 ? BLOCK_X * (BLOCK_Y - 1) : 0) |
                       (flips & 4 ? PIXELS - BLOCK_X * BLOCK_Y : 0);
    for (uint row = 0; row < PIXELS; row += BLOCK_X)
    {
      const uint first = (row ^ mirror) & -BLOCK_X;
      const int offset = StagedAt(PositionOf(first, BLOCK)) - first;
      for (int x = 0; x < BLOCK_X && any(LOAD(BLOCK_X, (char *)isDue + offset + first) != (char)0); ++x)
      {
        const int i = (row + x) ^ mirror;
        const int at = offset + i;
        const OUTPUT time = isDue[at] ? Arrival(staged + at, ownCosts[i], weights, stop) : UNREACHED;
        isDue[at] = 0;
        if (time < staged[at])
        {
          staged[at] = time;
          changed = 1;
          const int steps[] = { -1, 1, -ROW, ROW, -PLANE, PLANE };
          UNROLL for (int k = 0; k < 6; ++k)
          {
            isDue[at + steps[k]] |= time < staged[at + steps[k]];
          }
        }
      }
    }
  }
#else
  // The pixels are a chessboard too.
  uint round = 0;
  do
  {
    ++round;
    for (int parity = 0; parity < 2; ++parity)
    {
      for (int pair = lane; pair < PIXELS / 2; pair += GROUP_SIZE)
      {
        const int4 place = PositionOf(2 * pair, BLOCK);
        const int x = (place.y + place.z + parity) % 2;
        local OUTPUT * own = staged + StagedAt(place) + x;
        const OUTPUT time = Arrival(own, ownCosts[2 * pair + x], weights, stop);
        if (time < *own)
        {
          *own = time;
          ATOMIC_STORE(changedIn + round % 2, round);
        }
      }
      barrier(CLK_LOCAL_MEM_FENCE);
    }
  } while (changedIn[round % 2] == round);
#endif

  uint ownFaces = 0;
  for (int i = lane; i < PIXELS; i += GROUP_SIZE)
  {
    const int4 place = PositionOf(i, BLOCK);
    local const OUTPUT * own = staged + StagedAt(place);
    if (*own < UNREACHED && *own < times[IndexOf(origin + place, size)])
    {
      times[IndexOf(origin + place, size)] = *own;
#define FACE(isOnIt, step, bit) ((isOnIt) && *own <= stop && *own < own[step] ? (bit) : 0)
      ownFaces |= FACE(place.x == 0, -1, 1) | FACE(place.x == BLOCK_X - 1, 1, 2) | FACE(place.y == 0, -ROW, 4) |
                  FACE(place.y == BLOCK_Y - 1, ROW, 8) | FACE(place.z == 0, -PLANE, 16) |
                  FACE(place.z == BLOCK_Z - 1, PLANE, 32);
    }
  }
  if (ownFaces != 0)
  {
    atomic_or(&faces, ownFaces);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int face = lane; face < 6; face += GROUP_SIZE)
  {
    const int4 beside = block + (face % 2 * 2 - 1) * (int4)(face / 2 == 0, face / 2 == 1, face / 2 == 2, 0);
    if ((faces >> face & 1) != 0 && IsInside(beside, blocks) && atomic_xchg(isListed + IndexOf(beside, blocks), 1) == 0)
    {
      next[atomic_inc(counts + 1 - colour)] = IndexOf(beside, blocks);
    }
  }
}
