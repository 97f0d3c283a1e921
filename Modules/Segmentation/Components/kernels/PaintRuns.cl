// Writes each pixel's label, from the rank of its run's component.
//
// An item makes RUN consecutive pixels, across the ends of rows, and stores them as one packet. It looks a label
// up once for each run that it meets. The label is
// table[rank]; with no table it is the rank, counted past `skipped`. With KEEPS, a pixel of `kept` takes the place of
// each label that is not the background.

#include "Runs.clh"

kernel void chooseLabels(
  global const uint * restrict flags, global OUTPUT * restrict table, OUTPUT on, OUTPUT off, int count)
{
  if (ITEM < count)
  {
    table[ITEM] = flags[ITEM] != 0 ? on : off;
  }
}

// The output begins at `start` in the mask. `kept` has the output's region.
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
                      global const OUTPUT * restrict kept)
{
  const int total = VolumeOf(size);
  if (ITEM >= DivideUp(total, RUN))
  {
    return;
  }
  const int first = ITEM * RUN;
  const int count = total - first < RUN ? total - first : RUN;
  OUTPUT labels[RUN];
  UNROLL for (int i = 0; i < RUN; ++i)
  {
    labels[i] = background;
  }
  for (int done = 0; done < count;)
  {
    // The pixels until the word or the row ends.
    const int4 position = PositionOf(first + done, size);
    const int4 place = position + start;
    const int bit = place.x & 31;
    const int length = min(min(32 - bit, size.x - position.x), count - done);
    const int index = IndexOf((int4)(place.x >> 5, place.yzw), grid);
    const Word word = WordAt(mask, index, place.x < 32);
    uint run = RunAt(word, runsBefore[index], bit) + (~word.bits >> bit & 1);
    for (uint left = (word.bits >> bit & ~0U >> (32 - length)) << done; left != 0; ++run)
    {
      // The carry clears the lowest stretch of bits.
      const uint pixels = left & ~(left + (left & -left));
      left ^= pixels;
      const uint rank = ranks[run];
      const OUTPUT label = table != 0 ? table[rank] : (OUTPUT)(rank + (rank >= skipped));
      UNROLL for (int i = 0; i < RUN; ++i)
      {
        labels[i] = (pixels & 1U << i) != 0 ? label : labels[i];
      }
    }
    done += length;
  }
  if (count == RUN)
  {
    PACKET(OUTPUT, RUN) packet;
#if KEEPS
    LOAD_PACKET(packet, global, kept + first)
#endif
    UNROLL for (int i = 0; i < RUN; ++i)
    {
      packet.at[i] = KEEPS && labels[i] != background ? packet.at[i] : labels[i];
    }
    STORE_PACKET(packet, global, output + first)
    return;
  }
  UNROLL for (int i = 0; i < RUN; ++i)
  {
    if (i < count)
    {
      output[first + i] = KEEPS && labels[i] != background ? kept[first + i] : labels[i];
    }
  }
}
