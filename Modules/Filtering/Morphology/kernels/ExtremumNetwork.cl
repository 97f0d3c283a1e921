// The maximum, or with ERODES the minimum, under a small structuring element, in one pass and in registers.
//
// An item walks along AXIS with WIDTH pixels along x, one per lane, in each of ROWS rows. It reads every plane across
// that axis once, and folds it into the partial results of the 2 * REACH + 1 outputs that cover it. Generated.cl is one
// such step, over GET(x, y, z, w), PICK, `partial` and PUT(row, value).

#include "Keys.cl"

#define STEP ((int4)(0, AXIS == 1, AXIS == 2, AXIS == 3))
#define ALONG(v) (AXIS == 1 ? (v).y : AXIS == 2 ? (v).z : (v).w)

// No short cuts: each test is shared by many reads, which are then predicated and need no branch.
#define COVERS(axis, offset) ((uint)(at.axis + (offset)) < (uint)size.axis)
#define PIXEL(dx, dy, dz, dw)                                                                                          \
  (COVERS(x, dx) & (COVERS(y, dy) & COVERS(z, dz) & COVERS(w, dw))                                                     \
     ? (source + ((dy)*pitch.y + (dz)*pitch.z + (dw)*pitch.w))[dx]                                                     \
     : boundary)

#if WIDTH == 1
#define LANES KEY
#define GET(x, y, z, w) TO_KEY(PIXEL(x, y, z, w))
#define PICK(a, b) (ERODES ? min((KEY)(a), (KEY)(b)) : max((KEY)(a), (KEY)(b)))
#define SPLIT(lanes, keys) keys[0] = lanes
#else
#include "Pairs.cl"
#define LANES uint
#define GET(x, y, z, w) PAIR(PIXEL(x, y, z, w), PIXEL(x + 1, y, z, w))
#define PICK(a, b) (ERODES ? LOW(a, b) : HIGH(a, b))
#endif

#define PUT(row, lanes)                                                                                                \
  if (step >= 0 && position.y + row < outputSize.y)                                                                    \
  {                                                                                                                    \
    KEY keys[WIDTH];                                                                                                   \
    SPLIT(lanes, keys);                                                                                                \
    global INPUT * target = output + IndexOf(position + step * STEP + (int4)(0, row, 0, 0), outputSize);               \
    UNROLL for (int lane = 0; lane < WIDTH; ++lane) if (position.x + lane < outputSize.x)                              \
    {                                                                                                                  \
      target[lane] = FROM_KEY(keys[lane]);                                                                             \
    }                                                                                                                  \
  }

// An item computes `block` pixels, `grid` counts the items, and `start` is where the output begins in the input.
kernel void network(global const INPUT * restrict input,
                    global INPUT * restrict output,
                    int4 size,
                    int4 start,
                    int4 outputSize,
                    int4 block,
                    int4 grid,
                    INPUT boundary)
{
  if (ITEM >= VolumeOf(grid))
  {
    return;
  }
  const int4 position = PositionOf(ITEM, grid) * block;
  const int steps = min(ALONG(block), ALONG(outputSize - position));
  const long4 pitch = (long4)(1, size.x, size.x * size.y, size.x * size.y * size.z);
  int4 at = position + start - REACH * STEP;
  global const INPUT * source = input + (at.x + at.y * pitch.y + at.z * pitch.z + at.w * pitch.w);
  LANES partial[ROWS][2 * REACH + 1] = { { 0 } };
  for (int step = -2 * REACH; step < steps; ++step, at += STEP, source += ALONG(pitch))
  {
#include "Generated.cl"
  }
}
