// Writes each pixel's label, from the rank of its run's component.
//
// An item makes RUN consecutive pixels, across the ends of rows, and stores them as one packet. The label is
// table[rank]; with no table it is the rank, counted past `skipped`. With KEEPS, a pixel of `kept` takes the place of
// each label that is not the background.

#include "Runs.cl"

kernel void chooseLabels(
  global const uint * restrict flags, global OUTPUT * restrict table, OUTPUT on, OUTPUT off, int count)
{
  if (ITEM < count)
  {
    table[ITEM] = flags[ITEM] != 0 ? on : off;
  }
}

// The output begins at `start` in the mask. `kept` covers the mask's region, which is `width` pixels wide.
kernel void paintRuns(global const uint * restrict mask,
                      global const uint * restrict runsBefore,
                      global const uint * restrict ranks,
                      global const OUTPUT * restrict table,
                      global OUTPUT * restrict output,
                      int4 size,
                      int4 grid,
                      int4 start,
                      uint skipped,
                      OUTPUT background,
                      global const OUTPUT * restrict kept,
                      int width)
{
  const int total = VolumeOf(size);
  if (ITEM >= DivideUp(total, RUN))
  {
    return;
  }
  const int first = ITEM * RUN;
  const int count = total - first < RUN ? total - first : RUN;
  PACKET(OUTPUT, RUN) labels;
  Word word = { 0, 0, 0 };
  uint before = 0;
  int bit = 0;
  int pixel = 0;
  int rest = 0; // pixels until the word or the row ends
  UNROLL for (int i = 0; i < RUN; ++i)
  {
    if (rest == 0 && i < count)
    {
      const int4 position = PositionOf(first + i, size);
      const int4 place = position + start;
      const int index = IndexOf((int4)(place.x / 32, place.yzw), grid);
      word = WordAt(mask, index, place.x < 32);
      before = runsBefore[index];
      bit = place.x % 32;
      pixel = IndexOf(place, (int4)(width, grid.yzw));
      rest = 32 - bit < size.x - position.x ? 32 - bit : size.x - position.x;
    }
    labels.at[i] = background;
    if (i < count && (word.bits >> bit & 1) != 0)
    {
      const uint rank = ranks[RunAt(word, before, bit)];
      labels.at[i] = table != 0 ? table[rank] : (OUTPUT)(rank + (rank >= skipped));
#if KEEPS
      labels.at[i] = labels.at[i] != background ? kept[pixel] : background;
#endif
    }
    ++bit;
    ++pixel;
    --rest;
  }
  if (count == RUN)
  {
    STORE_PACKET(labels, global, output + first)
    return;
  }
  UNROLL for (int i = 0; i < RUN; ++i)
  {
    if (i < count)
    {
      output[first + i] = labels.at[i];
    }
  }
}
