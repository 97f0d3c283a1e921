// Moves pixels by a map that treats each axis on its own. A scalar's place in the input is the sum of one entry of
// `offsets` per axis; if one of them is negative it is a `constants` value. With DECAYS, it is multiplied by the entry
// of `decays` at the sum of its `distances`.
//
// The host orders the axes so that a patch's rows follow the input's x where the output's x does not, and so a
// transposition uses whole cache lines on both sides.

#include "Patch.clh"

INLINE OUTPUT
Fetch(global const INPUT * input, global const OUTPUT * constants, int components, int x, int column, int row)
{
  if ((column | row) < 0)
  {
    return constants[components == 1 ? 0 : (uint)x % components];
  }
  const INPUT value = input[column + row];
  return CAST(OUTPUT, value);
}

// Between straight.x and straight.y the entries for x are consecutive.
kernel void gatherAxes(global const INPUT * restrict input,
                       global OUTPUT * restrict output,
                       global const int * restrict offsets,
                       global const OUTPUT * restrict constants,
                       int components,
                       int4 size,
                       int4 pitch,
                       int2 straight,
                       int hasConstants
#if DECAYS
                       ,
                       global const int * restrict distances,
                       global const WORK * restrict decays
#endif
)
{
  Patch patch;
  if (!FindPatch(size, &patch))
  {
    return;
  }
  const int4 first = patch.First;
  const uint4 entry = EntriesOf(first, size);
  const int plane = (offsets[entry.z] | offsets[entry.w]) < 0 ? -1 : offsets[entry.z] + offsets[entry.w];
  const int rows = patch.EndY - first.y;
  output += first.y * pitch.y + first.z * pitch.z + first.w * pitch.w;
#define ROW(i) ((plane | offsets[entry.y + (i)]) < 0 ? -1 : plane + offsets[entry.y + (i)])

#if DECAYS
  for (int i = 0; i < rows; ++i)
  {
    const int row = ROW(i);
    const int rowDistance = distances[entry.y + i] + distances[entry.z] + distances[entry.w];
    for (int x = first.x; x < patch.EndX; ++x)
    {
      const INPUT value = input[row + offsets[x]];
      const WORK decay = decays[rowDistance + distances[x]];
      const WORK product = value * decay;
      output[i * pitch.y + x] = decay == 1 ? CAST(OUTPUT, value) : CAST(OUTPUT, product);
    }
  }
#elif IS_CPU
  const int begin = first.x + Clamped(straight.x - first.x, patch.EndX - first.x + 1);
  const int blocks = Clamped(straight.y - begin, patch.EndX - begin + 1) / 16;
  for (int i = 0; i < rows; ++i)
  {
    const int row = ROW(i);
    global OUTPUT * restrict target = output + i * pitch.y;
    const int end = row < 0 ? begin : begin + 16 * blocks;
    for (int x = begin; x < end; x += 16)
    {
      global const INPUT * source = input + row + offsets[x];
      UNROLL for (int lane = 0; lane < 16; ++lane)
      {
        target[x + lane] = CAST(OUTPUT, source[lane]);
      }
    }
    for (int side = 0; side < 2; ++side)
    {
      const int stop = side == 0 ? begin : patch.EndX;
      int x = side == 0 ? first.x : end;
      for (; !hasConstants && x + 4 <= stop; x += 4)
      {
        UNROLL for (int lane = 0; lane < 4; ++lane)
        {
          const INPUT value = input[row + offsets[x + lane]];
          target[x + lane] = CAST(OUTPUT, value);
        }
      }
      for (; x < stop; ++x)
      {
        target[x] = Fetch(input, constants, components, x, offsets[x], row);
      }
    }
  }
#else
  // All loads are in flight before the first store.
  const int column = offsets[first.x];
  OUTPUT values[RUN];
  UNROLL for (int i = 0; i < RUN; ++i)
  {
    values[i] = Fetch(input, constants, components, first.x, column, ROW(i < rows ? i : 0));
  }
  UNROLL for (int i = 0; i < RUN; ++i)
  {
    if (i < rows)
    {
      output[i * pitch.y + first.x] = values[i];
    }
  }
#endif
}
