// RankBisection.cl's result for an element of a few MEMBERS, on a GPU. An item sorts one pixel's window in registers.
// The network is Batcher's odd-even merge sort (1968).
//
// Generated.clh has a TAKE(number, x, y, z, w) for each member, and then the sorting network's ORDER(low, high).

#include "Keys.clh"

#define HIGHEST_KEY ((KEY)(~0UL >> (64 - 8 * INPUT_SIZE + INPUT_IS_SIGNED)))

// Places outside the image get the highest key, which leaves the lower ranks as they are.
#define COVERS(axis, offset) ((uint)(centre.axis + (offset)) < (uint)size.axis)
#define TAKE(number, dx, dy, dz, dw)                                                                                   \
  isInside = COVERS(x, dx) & (COVERS(y, dy) & COVERS(z, dz) & COVERS(w, dw));                                          \
  keys[number] = isInside ? TO_KEY((input + ((dy)*pitch.y + (dz)*pitch.z + (dw)*pitch.w))[dx]) : HIGHEST_KEY;          \
  entries += isInside

#define ORDER(low, high) least = min(keys[low], keys[high]), keys[high] = max(keys[low], keys[high]), keys[low] = least

kernel void rank(global const INPUT * restrict input,
                 global OUTPUT * restrict output,
                 float share,
                 int4 size,
                 int4 start,
                 int4 outputSize)
{
  if (ITEM >= VolumeOf(outputSize))
  {
    return;
  }
  const int4 centre = PositionOf(ITEM, outputSize) + start;
  const long4 pitch = (long4)(1, size.x, size.x * size.y, size.x * size.y * size.z);
  input += IndexOf(centre, size);
  KEY keys[MEMBERS];
  KEY least;
  bool isInside;
  int entries = 0;
#include "Generated.clh"

  // Each bit of the rank halves the candidates, so that no index is a variable.
  const int rank = share * (float)(entries - 1);
  UNROLL for (int bit = 0; bit < 7; ++bit)
  {
    UNROLL for (int i = 0; i + (1 << bit) < MEMBERS; i += 2 << bit)
    {
      keys[i] = (rank >> bit & 1) != 0 ? keys[i + (1 << bit)] : keys[i];
    }
  }
  output[ITEM] = CAST(OUTPUT, entries == 0 ? (INPUT)INPUT_HIGHEST : FROM_KEY(keys[0]));
}
