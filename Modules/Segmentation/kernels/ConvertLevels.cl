// From pixels to levels, and back.

#include "Levels.cl"
#include "PixelGraph.cl"

kernel void toLevels(global const INPUT * restrict input, global LEVEL * restrict levels, LEVEL flip, int total)
{
  FOR_PIXELS(p, total)
  {
    levels[p] = LevelOf(input[p], flip);
  }
}

kernel void fromLevels(global const LEVEL * restrict levels, global OUTPUT * restrict output, LEVEL flip, int total)
{
  FOR_PIXELS(p, total)
  {
    const INPUT value = ValueOf(levels[p], flip);
    output[p] = CAST(OUTPUT, value);
  }
}
