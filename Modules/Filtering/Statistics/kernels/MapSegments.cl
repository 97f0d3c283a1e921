// A piecewise linear function of the pixel. A value belongs to the first segment whose end it is below, or to the last.
// An item maps RUN pixels: on a GPU, one packet.

typedef struct
{
  REAL end;
  REAL from;
  REAL to;
  REAL slope;
} Segment;

INLINE OUTPUT Mapped(INPUT pixel, global const Segment * restrict segments, int segmentCount)
{
  const REAL value = (REAL)pixel;
  int found = 0;
  for (int left = segmentCount; left > 1; left -= left / 2)
  {
    found += value < segments[found + left / 2 - 1].end ? 0 : left / 2;
  }
  const REAL mapped = segments[found].to + (value - segments[found].from) * segments[found].slope;
  return CAST(OUTPUT, mapped);
}

kernel void mapSegments(global const INPUT * restrict input,
                        global OUTPUT * restrict output,
                        int count,
                        global const Segment * restrict segments,
                        int segmentCount)
{
  if (ITEM >= DivideUp(count, RUN))
  {
    return;
  }
  const int first = ITEM * RUN;
#if !IS_CPU
  if (first + RUN <= count)
  {
    PACKET(INPUT, RUN) pixels;
    PACKET(OUTPUT, RUN) results;
    LOAD_PACKET(pixels, global, input + first);
    UNROLL for (int i = 0; i < RUN; ++i)
    {
      results.at[i] = Mapped(pixels.at[i], segments, segmentCount);
    }
    STORE_PACKET(results, global, output + first);
    return;
  }
#endif
  for (int i = first; i < first + RUN && i < count; ++i)
  {
    output[i] = Mapped(input[i], segments, segmentCount);
  }
}
