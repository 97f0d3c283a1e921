// A box filter of small RADIUS_X, RADIUS_Y and RADIUS_Z in one pass over memory, on a GPU.
//
// An item takes ROWS rows of one column through `depth` planes. It adds up each plane along x and y in registers, and
// adds that to the totals of all the outputs whose windows hold the plane. Neighbouring items take neighbouring
// columns, so loads are coalesced and the windows' overlap comes from the cache. Along x nothing is clamped: an edge
// pixel is weighted by how often it counts, so that a row's loads are at constant offsets from one address.

#include "BoxTerms.cl"

// An item loads its own column a plane ahead, which brings its neighbours into the cache. That slows narrow pixels.
#define PREFETCH (INPUT_SIZE >= 4)

INLINE Total Counted(Total total, int position, int size)
{
  return CROPS && (uint)position >= (uint)size ? (Total)0 : total;
}

INLINE int TimesCounted(int x, int centre, int size)
{
  const int before = x == 0 ? RADIUS_X - centre : 0;
  const int after = x == size - 1 ? centre + RADIUS_X - x : 0;
  return CROPS ? 1 : 1 + before + after;
}

INLINE Total Added(Total total, SUM weight, Total term)
{
#if SUM_IS_REAL
  return fma((Total)weight, term, total);
#else
  return weight * term + total;
#endif
}

kernel void boxSmall(global const INPUT * restrict input,
                     global OUTPUT * restrict output,
                     int4 size,
                     int4 start,
                     int4 outputSize,
                     int depth,
                     float unit)
{
  const int4 grid =
    (int4)(outputSize.x * COMPONENTS, DivideUp(outputSize.y, ROWS), DivideUp(outputSize.z, depth), outputSize.w);
  if (ITEM >= VolumeOf(grid))
  {
    return;
  }
  const int4 cell = PositionOf(ITEM, grid);
  const int4 first = (int4)(cell.x / COMPONENTS, cell.y * ROWS, cell.z * depth, cell.w);
  const int4 centre = start + first;
  const int component = cell.x - first.x * COMPONENTS;
  const int pitch = size.x * COMPONENTS;
  const int planes = min(depth, outputSize.z - first.z);
  const int countX = CountAlong(centre.x, RADIUS_X, size.x);
  input += centre.w * size.z * size.y * pitch + centre.x * COMPONENTS + component;
  output += IndexOf(first, outputSize) * COMPONENTS + component;

  SUM weights[2 * RADIUS_X + 1];
  UNROLL for (int dx = -RADIUS_X; dx <= RADIUS_X; ++dx)
  {
    weights[dx + RADIUS_X] = TimesCounted(centre.x + dx, centre.x, size.x) * (IS_FLOAT_MEAN ? (SUM)unit : 1);
  }
#if PREFETCH
  INPUT ahead[ROWS + 2 * RADIUS_Y];
  UNROLL for (int i = 0; i < ROWS + 2 * RADIUS_Y; ++i)
  {
    ahead[i] =
      input[(Clamped(centre.z - RADIUS_Z, size.z) * size.y + Clamped(centre.y + i - RADIUS_Y, size.y)) * pitch];
  }
#endif

  Total pending[2 * RADIUS_Z + 1][ROWS] = { { 0 } };
  for (int z = -RADIUS_Z; z < planes + RADIUS_Z; ++z)
  {
    global const INPUT * plane = input + Clamped(centre.z + z, size.z) * size.y * pitch;
#if PREFETCH
    global const INPUT * next = input + Clamped(centre.z + min(z + 1, planes + RADIUS_Z - 1), size.z) * size.y * pitch;
#endif
    Total rows[ROWS + 2 * RADIUS_Y];
    UNROLL for (int i = 0; i < ROWS + 2 * RADIUS_Y; ++i)
    {
      const int y = centre.y + i - RADIUS_Y;
      const int row = Clamped(y, size.y) * pitch;
#if PREFETCH
      const INPUT own = ahead[i];
      ahead[i] = next[row];
#else
      const INPUT own = plane[row];
#endif
      Total total = 0;
      UNROLL for (int dx = -RADIUS_X; dx <= RADIUS_X; ++dx)
      {
        const INPUT value = dx == 0 ? own : (uint)(centre.x + dx) < (uint)size.x ? (plane + row)[dx * COMPONENTS] : 0;
        total = Added(total, weights[dx + RADIUS_X], TermOf(value, 1));
      }
      rows[i] = Counted(total, y, size.y);
    }

    const int finished = z - RADIUS_Z;
    const int countXZ = countX * CountAlong(centre.z + finished, RADIUS_Z, size.z);
    UNROLL for (int i = 0; i < ROWS; ++i)
    {
      Total total = rows[i];
      UNROLL for (int dy = 1; dy <= 2 * RADIUS_Y; ++dy)
      {
        total += rows[i + dy];
      }
      total = Counted(total, centre.z + z, size.z);
      UNROLL for (int dz = 0; dz < 2 * RADIUS_Z; ++dz)
      {
        pending[dz][i] = pending[dz + 1][i] + total;
      }
      pending[2 * RADIUS_Z][i] = total;
      if (finished >= 0 && first.y + i < outputSize.y)
      {
        output[(finished * outputSize.y + i) * grid.x] =
          ResultOf(pending[0][i], countXZ * CountAlong(centre.y + i, RADIUS_Y, size.y), unit);
      }
    }
  }
}
