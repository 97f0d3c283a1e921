// Inner products along y and then x in one pass over memory, on a GPU, for small radii.
//
// The output is cut into strips of RUN rows, each widened by HALO columns, and the strips are laid end to end. A group
// takes GROUP_SIZE of those columns, so few items idle whatever the image's width. Each item filters one column along y
// in registers, into local memory. Then each filters four pixels at a time along x, and stores them as one packet.

#include "ConvolveTerm.cl"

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

kernel void convolvePlanes(global const INPUT * restrict input,
                           global OUTPUT * restrict output,
                           constant SUM * weightsX,
                           constant SUM * weightsY,
                           int4 size,
                           int4 start,
                           int4 outputSize)
{
  local SUM rows[RUN][GROUP_SIZE] __attribute__((aligned(16)));
  const int item = get_local_id(0);
  const int planes = outputSize.z * outputSize.w;

  const Column own = ColumnAt(item, outputSize);
  input += Clamped(own.plane, planes) * size.y * size.x + Clamped(start.x + own.x - RADIUS_X, size.x);
  SUM window[RUN + 2 * RADIUS_Y];
  UNROLL for (int i = 0; i < RUN + 2 * RADIUS_Y; ++i)
  {
    window[i] = input[Clamped(start.y + own.y + i - RADIUS_Y, size.y) * size.x];
  }
  UNROLL for (int i = 0; i < RUN; ++i)
  {
    SUM sum = 0;
    UNROLL for (int tap = 0; tap <= 2 * RADIUS_Y; ++tap)
    {
      ADD_TERM(sum, weightsY[tap], window[i + tap]);
    }
    rows[i][item] = CAST(OUTPUT, sum);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  const int offset = item % (GROUP_SIZE / 4) * 4;
  const Column quad = ColumnAt(offset, outputSize);
  if (offset >= GROUP_SIZE - HALO || quad.x >= outputSize.x || quad.plane >= planes)
  {
    return;
  }
  UNROLL for (int pass = 0; pass < RUN / 4; ++pass)
  {
    const int row = pass * 4 + item / (GROUP_SIZE / 4);
    PACKET(SUM, HALO + 4) values;
    LOAD_PACKET(values, local, &rows[row][offset])
    PACKET(OUTPUT, 4) results;
    UNROLL for (int i = 0; i < 4; ++i)
    {
      SUM sum = 0;
      UNROLL for (int tap = 0; tap <= 2 * RADIUS_X; ++tap)
      {
        ADD_TERM(sum, weightsX[tap], values.at[i + tap]);
      }
      results.at[i] = CAST(OUTPUT, sum);
    }
    if (quad.y + row < outputSize.y)
    {
      global OUTPUT * target = output + (quad.plane * outputSize.y + quad.y + row) * outputSize.x + quad.x;
      if (outputSize.x % 4 == 0)
      {
        STORE_PACKET(results, global, target)
      }
      else
      {
        UNROLL for (int i = 0; i < 4; ++i)
        {
          if (quad.x + i < outputSize.x)
          {
            target[i] = results.at[i];
          }
        }
      }
    }
  }
}
