// Copies all of `input` into a block of `output`, which starts at the scalar `first`. With FILLS, the input is one
// pixel of so many components, which fills the block.

#include "Patch.clh"

kernel void pasteBlock(
  global const INPUT * restrict input, global OUTPUT * restrict output, int4 size, int first, int4 pitch)
{
  Patch patch;
  if (!FindPatch(size, &patch))
  {
    return;
  }
  for (int y = patch.First.y; y < patch.EndY; ++y)
  {
    const int from = IndexOf((int4)(0, y, patch.First.zw), size);
    const int to = first + y * pitch.y + patch.First.z * pitch.z + patch.First.w * pitch.w;
    for (int x = patch.First.x; x < patch.EndX; ++x)
    {
#if FILLS
      output[to + x] = input[x % FILLS];
#else
      output[to + x] = CAST(OUTPUT, input[from + x]);
#endif
    }
  }
}
