// Adds up bins of `factors` pixels in raster order, in WORK, and scales the sums. With ROUNDS, halves go up.

#include "Patch.clh"

kernel void binShrink(global const INPUT * restrict input,
                      global OUTPUT * restrict output,
                      int components,
                      int4 size,
                      int4 factors,
                      WORK scale)
{
  Patch patch;
  if (!FindPatch(size, &patch))
  {
    return;
  }
  const int4 inputSize = size * factors;
  const int4 row = (int4)(0, patch.First.yzw);
  const int count = patch.EndX - patch.First.x;
  int starts[SPAN];
  WORK sums[SPAN];
  for (int i = 0; i < count; ++i)
  {
    const int x = patch.First.x + i;
    const int component = components == 1 ? 0 : (uint)x % components;
    starts[i] = (x - component) * factors.x + component;
    sums[i] = 0;
  }
  for (int w = 0; w < factors.w; ++w)
  {
    for (int z = 0; z < factors.z; ++z)
    {
      for (int y = 0; y < factors.y; ++y)
      {
        global const INPUT * source = input + IndexOf(row * factors + (int4)(0, y, z, w), inputSize);
        for (int x = 0; x < factors.x; ++x)
        {
          for (int i = 0; i < count; ++i)
          {
            sums[i] += source[starts[i] + x * components];
          }
        }
      }
    }
  }
  output += IndexOf(patch.First, size);
  for (int i = 0; i < count; ++i)
  {
    const WORK mean = ROUNDS ? floor(sums[i] * scale + 0.5f) : sums[i] * scale;
    output[i] = CAST(OUTPUT, mean);
  }
}
