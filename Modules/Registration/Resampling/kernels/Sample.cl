// Interpolates one output pixel at a continuous index. The kernels that include this differ in where they get it.
//
// TAPS is 0 for the nearest neighbour, and undefined for linear interpolation. `samples` are the pixels, or their
// spline coefficients. With EXTRAPOLATES the nearest of `pixels` is taken outside the image, and otherwise `outside`.
// COMPONENTS is 1 or `components`.

#include "Interpolate.cl"
#include "PixelRuns.cl"
#include "ToOutput.cl"
#if TAPS > 0
#include "Taps.cl"
#elif !defined(TAPS)
DEFINE_LINEAR(Linear, INPUT)
#endif

#define SAMPLE_PARAMETERS                                                                                              \
  global const INPUT *restrict samples, global const PIXEL *restrict pixels, int4 imageStart, int4 imageSize,          \
    int4 start, int4 size, int components, global const OUTPUT *restrict outside, global OUTPUT *restrict output

#define SAMPLE(index, at)                                                                                              \
  Sample(index, IndexOf(at, extent), samples, pixels, imageStart, imageSize, start, size, components, outside, output)

// A value halfway between two integers goes to the side of the nearest sample. Halving the resolution makes many such
// values, and sending them all one way would grow or shrink a mask.
#if ROUNDS
INLINE REAL Untied(REAL value, REAL nearest)
{
  return value + (nearest > value ? 0x1p-30f : nearest < value ? -0x1p-30f : 0);
}
#define UNTIED(value) Untied(value, samples[NearestAt(index, start, size) * COMPONENTS + component])
#else
#define UNTIED(value) (value)
#endif

// Fills the output with `value`, an expression of `component`.
#define EACH_COMPONENT_IS(value)                                                                                       \
  for (int component = 0; component < COMPONENTS; ++component)                                                         \
  {                                                                                                                    \
    const REAL real_ = UNTIED(value);                                                                                  \
    output[component] = TO_OUTPUT(real_);                                                                              \
  }

INLINE void Sample(const INDEX * index, int target, SAMPLE_PARAMETERS)
{
  output += target * COMPONENTS;
  const bool isInside = IsInsideImage(index, imageStart, imageSize);
#ifndef TAPS
  if (isInside)
  {
    const Cell cell = CellAt(index, start, size);
    EACH_COMPONENT_IS(Linear(samples + component, cell, COMPONENTS))
    return;
  }
#elif TAPS > 0
  if (isInside)
  {
    Taps taps;
#if TAPS == 4 && !defined(SINC_WINDOW)
    int firsts[DIMENSION];
    EACH_AXIS(axis)
    {
      firsts[axis] = WeighTapsAt(index[axis], taps.weights[axis]) - Along(start, axis);
    }
    uint offset;
    if (PlaceInteriorTaps(firsts, size, COMPONENTS, &taps, &offset))
    {
      EACH_COMPONENT_IS(SumTaps(samples + offset + component, &taps))
      return;
    }
#endif
    FindTaps(index, (Holding){ imageStart, imageSize, start, size }, COMPONENTS, &taps);
    EACH_COMPONENT_IS(SumTaps(samples + component, &taps))
    return;
  }
#endif
  if (isInside || EXTRAPOLATES)
  {
    pixels += NearestAt(index, start, size) * COMPONENTS;
    for (int component = 0; component < COMPONENTS; ++component)
    {
      const PIXEL value = pixels[component];
#if PIXEL_IS_REAL || OUTPUT_IS_REAL
      output[component] = TO_OUTPUT(value);
#else
      output[component] = PASTE(PASTE(convert_, OUTPUT), _sat)(value);
#endif
    }
    return;
  }
  for (int component = 0; component < COMPONENTS; ++component)
  {
    output[component] = outside[component];
  }
}
