// Turns the mask of a binary morphology filter into its output. A set bit gives the foreground. Elsewhere, a pixel
// that was foreground gives the background, and any other keeps its value.
//
// An item makes RUN consecutive pixels of the output, across the ends of rows, so that it can move aligned packets.

#include "ByteLanes.clh"

#define RUN 16

INLINE OUTPUT Choose(uint bit, INPUT pixel, INPUT foreground, OUTPUT on, OUTPUT off)
{
  return bit != 0 ? on : pixel == foreground ? off : CAST(OUTPUT, pixel);
}

// The output begins at `maskStart` in the mask and at `inputStart` in the input. `shift` is the offset of the
// output's pixels in the input, if they lie there in one aligned piece; otherwise it is negative.
kernel void unpack(global const uint * restrict bits,
                   global const INPUT * restrict input,
                   global OUTPUT * restrict output,
                   int4 size,
                   int4 grid,
                   int4 maskStart,
                   int4 inputSize,
                   int4 inputStart,
                   int shift,
                   INPUT foreground,
                   OUTPUT on,
                   OUTPUT off)
{
  const int total = VolumeOf(size);
  if (ITEM >= DivideUp(total, RUN))
  {
    return;
  }
  const int first = ITEM * RUN;
  const int count = total - first < RUN ? total - first : RUN;
  const bool movesPackets = shift >= 0 && count == RUN;
  uint mask = 0;
  for (int done = 0; done < count;)
  {
    const int4 position = PositionOf(first + done, size);
    const int length = size.x - position.x < count - done ? size.x - position.x : count - done;
    const int4 place = position + maskStart;
    global const uint * words = bits + IndexOf((int4)(place.x / 32, place.yzw), grid);
    const uint part = (uint)((words[0] | (ulong)words[1] << 32) >> place.x % 32) & ((1U << length) - 1);
    mask |= part << done;
    if (!movesPackets)
    {
      global const INPUT * pixels = input + IndexOf(position + inputStart, inputSize);
      for (int i = 0; i < length; ++i)
      {
        output[first + done + i] = Choose(part & 1U << i, pixels[i], foreground, on, off);
      }
    }
    done += length;
  }
  if (movesPackets)
  {
    PACKET(INPUT, RUN) pixels;
    PACKET(OUTPUT, RUN) results;
    LOAD_PACKET(pixels, global, input + shift + first)
#if INPUT_SIZE == 1 && OUTPUT_SIZE == 1 && HAS_BYTE_LANES
    const uint4 others = ChosenBytes(EqualBytes(pixels.quads[0], foreground), off, pixels.quads[0]);
    results.quads[0] = ChosenBytes(BytesOfBits((uint4)(mask, mask >> 4, mask >> 8, mask >> 12)), on, others);
#else
    UNROLL for (int i = 0; i < RUN; ++i)
    {
      results.at[i] = Choose(mask & 1U << i, pixels.at[i], foreground, on, off);
    }
#endif
    STORE_PACKET(results, global, output + first)
  }
}
