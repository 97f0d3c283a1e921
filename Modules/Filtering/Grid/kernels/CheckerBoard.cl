// Takes each pixel from one of two images. `odd` tells for each position along each axis whether its square has an odd
// number, and the second image has the pixels for which an odd count of axes says so.

#include "Patch.clh"

kernel void checkerBoard(global const INPUT * input,
                         global const INPUT2 * input2,
                         global OUTPUT * restrict output,
                         global const uchar * restrict odd,
                         int4 size)
{
  Patch patch;
  if (!FindPatch(size, &patch))
  {
    return;
  }
  for (int y = patch.First.y; y < patch.EndY; ++y)
  {
    const int4 start = (int4)(0, y, patch.First.zw);
    const uint4 entries = EntriesOf(start, size);
    const uchar isRowOdd = odd[entries.y] ^ odd[entries.z] ^ odd[entries.w];
    const int row = IndexOf(start, size);
    for (int x = patch.First.x; x < patch.EndX; ++x)
    {
      const INPUT a = input[row + x];
      const INPUT2 b = input2[row + x];
      output[row + x] = odd[x] != isRowOdd ? CAST(OUTPUT, b) : CAST(OUTPUT, a);
    }
  }
}
