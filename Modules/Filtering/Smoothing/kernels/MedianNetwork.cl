// The median of a small window, by a generated network of min and max operations that stays in registers.
//
// An item computes WIDTH pixels along x, one per lane, times OUTPUTS along the axis STEP. Generated.clh is the network.
// A CPU's lanes are a vector, loaded from rows that `widen` has padded by RADIUS_X. A GPU has one lane, and comes here
// only with the windows that MedianStaged.cl does not take.

#include "Keys.clh"

INLINE int RowOf(int4 position, int y, int z, int w, int4 size)
{
  return Clamped(position.y + y, size.y) +
         size.y * (Clamped(position.z + z, size.z) + size.z * Clamped(position.w + w, size.w));
}

#if IS_CPU
#define SOURCE KEY
#define LANES VECTOR(KEY, WIDTH)
#define GET(dx, y, z, w)                                                                                               \
  LOAD(WIDTH, input + (size_t)RowOf(centre, y, z, w, size) * pitch + (position.x + RADIUS_X + dx))
#define SPLIT(lanes, keys) STORE(WIDTH, lanes, keys)

// An item makes one row, which starts at column `first` of the input.
kernel void widen(global const INPUT * restrict input, global KEY * restrict rows, int4 size, int first, int pitch)
{
  if (ITEM >= size.y * size.z * size.w)
  {
    return;
  }
  global const INPUT * source = input + ITEM * size.x;
  global KEY * target = rows + ITEM * pitch;
  const int end = min(pitch, size.x - first);
  int x = 0;
  for (; x < -first; ++x)
  {
    target[x] = TO_KEY(source[0]);
  }
  for (; x < end; ++x)
  {
    target[x] = TO_KEY(source[first + x]);
  }
  for (; x < pitch; ++x)
  {
    target[x] = TO_KEY(source[size.x - 1]);
  }
}
#else
#define SOURCE INPUT
#define LANES KEY
#define GET(dx, y, z, w) TO_KEY(input[RowOf(centre, y, z, w, size) * pitch + Clamped(centre.x + (dx), size.x)])
#define SPLIT(lanes, keys) keys[0] = lanes
#endif

#define LOW(a, b) min(a, b)
#define HIGH(a, b) max(a, b)
#define ENTER(plane)

INLINE void Put(global OUTPUT * output, int4 position, int4 size, LANES medians)
{
  if (!IsInside(position, size))
  {
    return;
  }
  KEY keys[WIDTH];
  SPLIT(medians, keys);
  global OUTPUT * target = output + IndexOf(position, size);
  const int count = size.x - position.x < WIDTH ? size.x - position.x : WIDTH;
#if IS_CPU
  if (!INPUT_IS_REAL && count == WIDTH)
  {
    STORE(WIDTH, CONVERT(OUTPUT, WIDTH)(medians), target);
    return;
  }
#endif
  for (int lane = 0; lane < count; ++lane)
  {
    target[lane] = CAST(OUTPUT, FROM_KEY(keys[lane]));
  }
}

#define PUT(number, row, medians) Put(output, position + number * STEP, outputSize, medians)

// `grid` counts the items along each axis, and `start` is where the output begins in the input.
kernel void median(global const SOURCE * restrict input,
                   global OUTPUT * restrict output,
                   int4 size,
                   int pitch,
                   int4 start,
                   int4 outputSize,
                   int4 grid)
{
  if (ITEM >= VolumeOf(grid))
  {
    return;
  }
  const int4 position = PositionOf(ITEM, grid) * ((int4)(WIDTH, 1, 1, 1) + (OUTPUTS - 1) * STEP);
  const int4 centre = position + start;
#include "Generated.clh"
}
