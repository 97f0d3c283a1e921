// The maximum under a line along one axis, at a cost that does not depend on its length (van Herk, Gil and Werman).
//
// The windows of 2 * radius + 1 neighbouring outputs have one pixel in common. An item takes a running maximum from
// that pixel backwards, then forwards, and joins the two. It does so for WIDTH adjacent lines, which move as a packet.
// `flip` is 0, or all ones to reverse the order of the keys and so take the minimum.

#include "Keys.clh"

#define EACH_LANE UNROLL for (int lane = 0; lane < WIDTH; ++lane)
#define RANKED(value) ((KEY)(TO_KEY(value) ^ flip))

typedef PACKET(INPUT, WIDTH) Pixels;

INLINE void Join(KEY * best, global const INPUT * line, long pitch, int at, int length, INPUT boundary, KEY flip)
{
  Pixels pixels;
  if ((uint)at < (uint)length)
  {
    LOAD_PACKET(pixels, global, line + at * pitch);
  }
  else
  {
    EACH_LANE pixels.at[lane] = boundary;
  }
  EACH_LANE best[lane] = best[lane] > RANKED(pixels.at[lane]) ? best[lane] : RANKED(pixels.at[lane]);
}

INLINE void Put(const KEY * best, global INPUT * target, KEY flip)
{
  Pixels pixels;
  EACH_LANE pixels.at[lane] = FROM_KEY(best[lane] ^ flip);
  STORE_PACKET(pixels, global, target);
}

// `grid` counts the packets across the lines, the stretches along them, and the blocks of lines. The output begins at
// `start` on the input's lines.
kernel void lines(global const INPUT * restrict input,
                  global INPUT * restrict output,
                  int4 grid,
                  int length,
                  int outputLength,
                  int start,
                  int radius,
                  INPUT boundary,
                  int flipBits)
{
  if (ITEM >= VolumeOf(grid))
  {
    return;
  }
  const KEY flip = (KEY)flipBits;
  const KEY least = (KEY)(INPUT_IS_SIGNED ? 1UL << (8 * INPUT_SIZE - 1) : 0);
  const int4 item = PositionOf(ITEM, grid);
  const long pitch = (long)grid.x * WIDTH;
  global const INPUT * source = input + (item.z * pitch * length + item.x * WIDTH);
  global INPUT * target = output + (item.z * pitch * outputLength + item.x * WIDTH);
  const int first = item.y * (2 * radius + 1);
  const int last = min(first + 2 * radius, outputLength - 1);

  // One place beyond each end of the line stands for all of them.
  KEY best[WIDTH];
  EACH_LANE best[lane] = least;
  for (int at = min(start + first + radius, length); at > max(start + last - radius, -1); --at)
  {
    Join(best, source, pitch, at, length, boundary, flip);
  }
  for (int k = last; k >= first; --k)
  {
    Join(best, source, pitch, start + k - radius, length, boundary, flip);
    Put(best, target + k * pitch, flip);
  }

  EACH_LANE best[lane] = least;
  for (int k = first + 1; k <= last; ++k)
  {
    Join(best, source, pitch, start + k + radius, length, boundary, flip);
    KEY both[WIDTH];
    EACH_LANE both[lane] = best[lane];
    Join(both, target, pitch, k, outputLength, boundary, flip);
    Put(both, target + k * pitch, flip);
  }
}
