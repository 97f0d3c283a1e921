// Local thickness (Hildebrand and Rueegsegger, 1997). The input is the squared radius of each pixel's ball, and a pixel
// wants the largest ball that holds it. Painting every ball would cost its volume, so the pixels search instead.
//
// A cell of an octree knows its largest ball, and its children in the order of theirs. The search skips a cell whose
// ball is no larger than the best so far, or cannot reach the pixel from anywhere in the cell. An item searches once
// for SIDE by SIDE pixels, as one vector, in each of DEPTH slices.
//
// Level 0 is the input. The cells of a further level begin at starts[level].

#if SIDE == 4
#define LANES 16
#define LANE_X (float16)(0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3, 0, 1, 2, 3)
#define LANE_Y (float16)(0, 0, 0, 0, 1, 1, 1, 1, 2, 2, 2, 2, 3, 3, 3, 3)
#else
#define LANES 4
#define LANE_X (float4)(0, 1, 0, 1)
#define LANE_Y (float4)(0, 0, 1, 1)
#endif
#define VALUE VECTOR(float, LANES)
#define LEAST(a, b) ((a) < (b) ? (a) : (b))
#define MOST(a, b) ((a) > (b) ? (a) : (b))

#define TREE_PARAMETERS                                                                                                \
  global const float *restrict squares, int4 size, global uint2 *cells, global const int *restrict starts

INLINE int4 SizeAt(int4 size, int level)
{
  return ((size - 1) >> level) + 1;
}

// A cell's largest square, and a digit of four bits for each child that has a ball: 8 plus its corner, largest lowest.
INLINE uint2 CellAt(TREE_PARAMETERS, int level, int4 place)
{
  return level == 0 ? (uint2)(as_uint(squares[IndexOf(place, size)]), 0)
                    : cells[starts[level] + IndexOf(place, SizeAt(size, level))];
}

INLINE int4 ChildOf(int4 place, uint corner)
{
  return 2 * place + (int4)(corner & 1, corner >> 1 & 1, corner >> 2 & 1, 0);
}

kernel void rankChildren(TREE_PARAMETERS, int level)
{
  if (ITEM >= VolumeOf(SizeAt(size, level)))
  {
    return;
  }
  const int4 place = PositionOf(ITEM, SizeAt(size, level));
  // Reals that are not negative are in the order of their bits.
  uint children[8];
  UNROLL for (int k = 0; k < 8; ++k)
  {
    const int4 child = ChildOf(place, k);
    children[k] =
      IsInside(child, SizeAt(size, level - 1)) ? CellAt(squares, size, cells, starts, level - 1, child).x : 0;
  }
  uint2 cell = 0;
  UNROLL for (int k = 0; k < 8; ++k)
  {
    int rank = 0;
    UNROLL for (int other = 0; other < 8; ++other)
    {
      rank += (other < k ? children[other] >= children[k] : children[other] > children[k]) ? 1 : 0;
    }
    cell = (uint2)(max(cell.x, children[k]), cell.y | (children[k] != 0 ? (8U + k) << 4 * rank : 0));
  }
  cells[starts[level] + ITEM] = cell;
}

// The weighted square of the way from `at` to the nearest of the positions from 0 to `last`.
#define GAP(T, at, last, weight) Squared##T(MOST(MOST(-(at), (at) - (last)), (T)0), weight)
typedef VALUE Lanes;
typedef float One;

INLINE Lanes SquaredLanes(Lanes gap, float weight)
{
  return gap * gap * weight;
}

INLINE One SquaredOne(One gap, float weight)
{
  return gap * gap * weight;
}

// `weights` are the squared spacings. A ball holds the pixels whose squared distance is under its own times `shrink`.
kernel void searchBalls(TREE_PARAMETERS,
                        int top,
                        float4 weights,
                        float shrink,
                        global float * restrict output,
                        int4 outputSize,
                        int4 start,
                        int4 blocks)
{
  if (ITEM >= VolumeOf(blocks))
  {
    return;
  }
  const int4 first = PositionOf(ITEM, blocks) * (int4)(SIDE, SIDE, DEPTH, 1);
  // Pixels that want no ball start with an infinite one.
  VALUE best[DEPTH];
  float smallest = INFINITY;
  float lanes[LANES];
  UNROLL for (int z = 0; z < DEPTH; ++z)
  {
    UNROLL for (int k = 0; k < LANES; ++k)
    {
      const int4 pixel = first + (int4)(k % SIDE, k / SIDE, z, 0);
      const float own = IsInside(pixel, outputSize) ? squares[IndexOf(start + pixel, size)] : 0;
      lanes[k] = own > 0 ? own : INFINITY;
      smallest = LEAST(smallest, lanes[k]);
    }
    best[z] = LOAD(LANES, lanes);
  }

  // The children that remain of the cell at `place`, and of those above it.
  uint remaining = smallest < INFINITY ? cells[starts[top]].y : 0;
  uint above[32];
  int4 place = 0;
  for (int level = top; remaining != 0 || level < top;)
  {
    if (remaining == 0)
    {
      remaining = above[level++];
      place >>= 1;
      continue;
    }
    const int4 child = ChildOf(place, remaining);
    const uint2 cell = CellAt(squares, size, cells, starts, level - 1, child);
    const float square = as_float(cell.x);
    remaining = square > smallest ? remaining >> 4 : 0;

    const float4 at = convert_float4(start + first - (child << (level - 1)));
    const float last = (1 << (level - 1)) - 1;
    const VALUE inPlane = GAP(Lanes, at.x + LANE_X, last, weights.x) + GAP(Lanes, at.y + LANE_Y, last, weights.y);
    VECTOR(int, LANES) gains[DEPTH];
    VECTOR(int, LANES) gain = 0;
    UNROLL for (int z = 0; z < DEPTH; ++z)
    {
      gains[z] = (inPlane + GAP(One, at.z + z, last, weights.z) < square * shrink) & (best[z] < square);
      gain |= gains[z];
    }
    if (!any(gain))
    {
      continue;
    }
    if (level > 1)
    {
      above[--level] = remaining;
      remaining = cell.y;
      place = child;
      continue;
    }
    VALUE least = INFINITY;
    UNROLL for (int z = 0; z < DEPTH; ++z)
    {
      best[z] = gains[z] ? (VALUE)square : best[z];
      least = LEAST(least, best[z]);
    }
    STORE(LANES, least, lanes);
    smallest = INFINITY;
    UNROLL for (int k = 0; k < LANES; ++k)
    {
      smallest = LEAST(smallest, lanes[k]);
    }
  }

  UNROLL for (int z = 0; z < DEPTH; ++z)
  {
    STORE(LANES, best[z], lanes);
    UNROLL for (int k = 0; k < LANES; ++k)
    {
      const int4 pixel = first + (int4)(k % SIDE, k / SIDE, z, 0);
      if (IsInside(pixel, outputSize))
      {
        output[IndexOf(pixel, outputSize)] = lanes[k] < INFINITY ? lanes[k] : 0;
      }
    }
  }
}
