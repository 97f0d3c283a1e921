// StagedPlanes.cl for kernels that only compare pixels. LANES holds an item's WIDTH keys of a row: one, or two of 16
// bits in a word. LOW and HIGH are the minimum and maximum of each lane.

#include "Keys.cl"

#if WIDTH == 1
typedef KEY Cell;
#define LANES KEY
#define LOW(a, b) min((KEY)(a), (KEY)(b))
#define HIGH(a, b) max((KEY)(a), (KEY)(b))
#define SPLIT(lanes, keys) keys[0] = lanes
#else
#include "Pairs.cl"
typedef ushort Cell;
#define LANES uint
#endif
#define TO_CELL(value) TO_KEY(value)

#include "StagedPlanes.cl"

// The keys at an offset from those that Stage() points to.
INLINE LANES KeysAt(local const Cell * cells, int x, int y)
{
#if WIDTH == 1
  return cells[y * PITCH + x];
#else
  local const uint * words = (local const uint *)cells + y * (PITCH / 2);
  return x % 2 == 0 ? words[x / 2] : words[(x - 1) / 2] >> 16 | words[(x + 1) / 2] << 16;
#endif
}

INLINE void ToPixels(LANES lanes, OUTPUT * pixels)
{
  KEY keys[WIDTH];
  SPLIT(lanes, keys);
  UNROLL for (int lane = 0; lane < WIDTH; ++lane)
  {
    pixels[lane] = CAST(OUTPUT, FROM_KEY(keys[lane]));
  }
}
