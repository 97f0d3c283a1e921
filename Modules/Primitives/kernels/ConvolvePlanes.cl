// Inner products along y and then x in one pass over memory, on a GPU, for small radii.
//
// The output is cut into strips of RUN rows, each widened by HALO columns, and the strips are laid end to end. A group
// takes GROUP_SIZE of those columns, so few items idle whatever the image's width. Each item filters one column along y
// in registers, into local memory. Then each filters four pixels at a time along x, and stores them as one packet.
// Where rows are not aligned for that, the results go back through local memory, and each item stores a column.

#include "ConvolveRun.clh"

// What local memory holds of a result along y. A small integer's double has nothing in its lower half, and a GPU
// converts more slowly than it adds.
#if OUTPUT_SIZE < 4 && SUM_SIZE == 8
typedef uint Cell;
#define TO_CELL(sum) (uint)(as_ulong(KEEPS_RANGE ? trunc(sum) : (SUM)Narrowed(sum)) >> 32)
#define FROM_CELL(cell) as_double((ulong)(cell) << 32)
#else
#if OUTPUT_SIZE < 4
typedef float Cell;
#else
typedef OUTPUT Cell;
#endif
#define TO_CELL(sum) Narrowed(sum)
#define FROM_CELL(cell) (cell)
#endif

typedef struct
{
  int x;
  int y;
  int plane;
} Column;

INLINE Column ColumnAt(int offset, int4 outputSize)
{
  const uint width = DivideUp(outputSize.x, 4) * 4 + HALO;
  const uint strips = DivideUp(outputSize.y, RUN);
  // A thin image has over 2^32 columns. Counting them in fours, which never straddle strips, mostly avoids long
  // division.
  const ulong quad = (ulong)GROUP * ((GROUP_SIZE - HALO) / 4) + offset / 4;
  const uint strip = quad <= UINT_MAX ? (uint)quad / (width / 4) : quad / (width / 4);
  const uint plane = strip / strips;
  const Column column = { (int)((uint)quad - strip * (width / 4)) * 4 + offset % 4,
                          (int)(strip - plane * strips) * RUN,
                          (int)plane };
  return column;
}

// The row in which an item filters along x.
#define ROW_OF(pass) ((pass)*4 + item / (GROUP_SIZE / 4))

kernel void convolvePlanes(global const INPUT * restrict input,
                           global OUTPUT * restrict output,
                           Weights weightsX,
                           Weights weightsY,
                           int4 size,
                           int4 start,
                           int4 outputSize)
{
  local Cell rows[RUN][GROUP_SIZE] __attribute__((aligned(16)));
  const int item = get_local_id(0);
  const int planes = outputSize.z * outputSize.w;

  const Column own = ColumnAt(item, outputSize);
  input += Clamped(own.plane, planes) * size.y * size.x + Clamped(start.x + own.x - RADIUS_X, size.x);
  INPUT window[RUN + 2 * RADIUS_Y];
#define STORED input[clamp(start.y + own.y + i - RADIUS_Y, 0, size.y - 1) * size.x]
  UNROLL for (int i = 0; i < RUN + 2 * RADIUS_Y; ++i)
  {
    window[i] = STORED;
  }
  SUM sums[RUN];
  CONVOLVE_RUN(sums, RUN, RADIUS_Y, weightsY, window[i], STORED)
  UNROLL for (int i = 0; i < RUN; ++i)
  {
    rows[i][item] = TO_CELL(sums[i]);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  const int offset = item % (GROUP_SIZE / 4) * 4;
  const Column quad = ColumnAt(offset, outputSize);
  const bool hasQuad = offset < GROUP_SIZE - HALO && quad.x < outputSize.x && quad.plane < planes;
  const bool isAligned = outputSize.x % 4 == 0;
  PACKET(Cell, 4) kept[RUN / 4] = { 0 };
  UNROLL for (int pass = 0; pass < RUN / 4; ++pass) if (hasQuad)
  {
    const int row = ROW_OF(pass);
    PACKET(Cell, HALO + 4) values;
    LOAD_PACKET(values, local, &rows[row][offset])
    CONVOLVE_RUN(sums, 4, RADIUS_X, weightsX, FROM_CELL(values.at[i]), rows[row][offset + i])
    PACKET(OUTPUT, 4) results;
    UNROLL for (int i = 0; i < 4; ++i)
    {
      kept[pass].at[i] = results.at[i] = Narrowed(sums[i]);
    }
    if (isAligned && quad.y + row < outputSize.y)
    {
      global OUTPUT * target = output + (quad.plane * outputSize.y + quad.y + row) * outputSize.x + quad.x;
      STORE_PACKET(results, global, target)
    }
  }

  // PoCL miscompiles barriers that aligned rows would skip.
  barrier(CLK_LOCAL_MEM_FENCE);
  if (!isAligned)
  {
    UNROLL for (int pass = 0; pass < RUN / 4; ++pass)
    {
      STORE_PACKET(kept[pass], local, &rows[ROW_OF(pass)][offset]);
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  if (!isAligned && item < GROUP_SIZE - HALO && own.x < outputSize.x && own.plane < planes)
  {
    output += (own.plane * outputSize.y + own.y) * outputSize.x + own.x;
    UNROLL for (int i = 0; i < RUN; ++i) if (own.y + i < outputSize.y) output[i * outputSize.x] = rows[i][item];
  }
}
