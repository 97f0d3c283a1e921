// Blends a colour per label with a grey image. `colors` is already multiplied by the opacity. An item takes RUN pixels:
// on a GPU, as many as fill three packets of 16 bytes. Without HAS_GREYS, one more colour is the background's.

#define STYLE global const REAL *restrict colors, uint colorCount, REAL transparency, INPUT2 background

INLINE void Paint(INPUT grey, INPUT2 label, OUTPUT * out, STYLE)
{
  if (HAS_GREYS && label == background)
  {
    out[0] = out[1] = out[2] = CAST(OUTPUT, grey);
    return;
  }
  // ITK converts the label to size_t. A remainder in 32 bits is much quicker.
  const ulong number = INPUT2_IS_REAL ? CAST(long, label) : (ulong)label;
  const uint color = label == background  ? colorCount
                     : number <= UINT_MAX ? (uint)number % colorCount
                                          : (uint)(number % colorCount);
  const REAL beneath = HAS_GREYS ? grey * transparency : 0;
  UNROLL for (int k = 0; k < 3; ++k)
  {
    const REAL blend = colors[3 * color + k] + beneath;
    out[k] = CAST(OUTPUT, blend);
  }
}

kernel void labelOverlay(global const INPUT * restrict input,
                         global const INPUT2 * restrict labels,
                         global OUTPUT * restrict output,
                         int count,
                         STYLE)
{
  if (ITEM >= DivideUp(count, RUN))
  {
    return;
  }
  const int first = ITEM * RUN;
#if !IS_CPU
  if (first + RUN <= count)
  {
    PACKET(INPUT, RUN) greys;
    PACKET(INPUT2, RUN) marks;
    PACKET(OUTPUT, 3 * RUN) results;
    LOAD_PACKET(greys, global, input + first)
    LOAD_PACKET(marks, global, labels + first)
    UNROLL for (int i = 0; i < RUN; ++i)
    {
      Paint(greys.at[i], marks.at[i], results.at + 3 * i, colors, colorCount, transparency, background);
    }
    STORE_PACKET(results, global, output + 3 * first)
    return;
  }
#endif
  const int end = first + RUN < count ? first + RUN : count;
  for (int pixel = first; pixel < end; ++pixel)
  {
    OUTPUT result[3];
    Paint(input[pixel], labels[pixel], result, colors, colorCount, transparency, background);
    UNROLL for (int k = 0; k < 3; ++k)
    {
      output[3 * pixel + k] = result[k];
    }
  }
}
