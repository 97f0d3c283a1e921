// The prefilter of a B-spline of order 2 or 3 along one axis, in float, with one read and one write of the image.
//
// The recursions forget at the rate of the pole z, so an item starts them HALO values before and after its RUN outputs,
// and keeps all in registers. Runs are counted from the start of the line, whichever part of it the output holds.
// With PACKETS, the lines lie along x and runs are aligned. The arguments are those of SplineLines.cl.

#include "Reflected.cl"

// 0.268^12 is 1.4e-7.
#define HALO 12
#define WINDOW (RUN + 2 * HALO)

kernel void SplineWindows(global const INPUT * restrict input,
                          global float * restrict output,
                          int lines,
                          int stride,
                          int length,
                          int skipped,
                          int kept,
                          float z,
                          float gain)
{
  const uint runs = DivideUp(length, RUN);
  if (ITEM >= (size_t)lines * runs)
  {
    return;
  }
  const int inner = (uint)ITEM % (uint)stride;
  const int outer = (uint)ITEM / (uint)stride / runs;
  const int first = (uint)ITEM / (uint)stride % runs * RUN;
  input += outer * length * stride + inner;
  output += outer * kept * stride + inner;

  float values[WINDOW];
#if PACKETS
  // A window that crosses an end is loaded clamped, and then mended, so that the items of a row stay in step.
  UNROLL for (int n = 0; n < WINDOW; n += 4)
  {
    PACKET(INPUT, 4) packet;
    LOAD_PACKET(packet, global, input + clamp(first - HALO + n, 0, length - 4));
    UNROLL for (int k = 0; k < 4; ++k)
    {
      values[n + k] = (float)packet.at[k];
    }
  }
  UNROLL for (int n = 1; n <= HALO; ++n)
  {
    values[HALO - n] = first == 0 ? values[HALO + n] : values[HALO - n];
    values[HALO + RUN - 1 + n] = first + RUN == length ? values[HALO + RUN - 1 - n] : values[HALO + RUN - 1 + n];
  }
#else
  if (length >= WINDOW)
  {
    // One reflection is enough.
    UNROLL for (int n = 0; n < WINDOW; ++n)
    {
      values[n] = (float)input[(length - 1 - (int)abs(length - 1 - (int)abs(first - HALO + n))) * stride];
    }
  }
  else
  {
    int position = Reflected(first - HALO, length);
    int step = Reflected(first - HALO + 1, length) - position;
    UNROLL for (int n = 0; n < WINDOW; ++n)
    {
      values[n] = (float)input[position * stride];
      step = position == 0 ? 1 : position == length - 1 ? -1 : step;
      position += step;
    }
  }
#endif

  // Both recursions start as if the line went on unchanged. The factor -z of the second is put off to the end.
  const float steady = 1 / (1 - z);
  values[0] *= steady;
  UNROLL for (int n = 1; n < WINDOW; ++n)
  {
    values[n] = MULTIPLY_ADD(z, values[n - 1], values[n]);
  }
  values[WINDOW - 1] *= steady;
  UNROLL for (int n = WINDOW - 2; n >= HALO; --n)
  {
    values[n] = MULTIPLY_ADD(z, values[n + 1], values[n]);
  }

#if PACKETS
  PACKET(float, RUN) results;
  UNROLL for (int n = 0; n < RUN; ++n)
  {
    results.at[n] = values[HALO + n] * (-z * gain);
  }
  STORE_PACKET(results, global, output + first);
#else
  UNROLL for (int n = 0; n < RUN; ++n)
  {
    if ((uint)(first + n - skipped) < (uint)kept)
    {
      output[(first + n - skipped) * stride] = values[HALO + n] * (-z * gain);
    }
  }
#endif
}
