// The index of each connected component's first pixel. An item looks at the runs that start in one word.

#include "Runs.clh"

kernel void firstPixels(global const uint * restrict mask,
                        global const uint * restrict runsBefore,
                        global const uint * restrict rootBits,
                        global const uint * restrict ranks,
                        global uint * restrict pixels,
                        int pitch,
                        int words,
                        int width)
{
  if (ITEM >= words)
  {
    return;
  }
  const int row = (uint)ITEM / pitch;
  const int column = ITEM - row * pitch;
  const Word word = WordAt(mask, ITEM, column == 0);
  for (uint starts = word.starts; starts != 0;)
  {
    const int bit = 31 - clz(starts);
    starts ^= 1U << bit;
    const uint run = RunAt(word, runsBefore[ITEM], bit);
    if ((rootBits[run / 32] >> run % 32 & 1) != 0)
    {
      pixels[ranks[run]] = row * width + column * 32 + bit;
    }
  }
}
