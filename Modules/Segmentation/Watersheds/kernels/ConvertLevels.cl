// From pixels to levels, and back.

#include "Levels.clh"
#include "PixelGraph.clh"

// Stores CONVERTED(value) for each of the item's values.
#define CONVERT_RUN(FROM, input, TO, output, CONVERTED)                                                                \
  if (!IS_CPU && IS_WHOLE_RUN(total))                                                                                  \
  {                                                                                                                    \
    PACKET(FROM, RUN) values;                                                                                          \
    PACKET(TO, RUN) results;                                                                                           \
    LOAD_PACKET(values, global, input + ITEM * RUN)                                                                    \
    UNROLL for (int i = 0; i < RUN; ++i)                                                                               \
    {                                                                                                                  \
      results.at[i] = CONVERTED(values.at[i], flip);                                                                   \
    }                                                                                                                  \
    STORE_PACKET(results, global, output + ITEM * RUN)                                                                 \
    return;                                                                                                            \
  }                                                                                                                    \
  FOR_RUN(p, total)                                                                                                    \
  {                                                                                                                    \
    output[p] = CONVERTED(input[p], flip);                                                                             \
  }

kernel void toLevels(global const INPUT * restrict input, global LEVEL * restrict levels, LEVEL flip, int total){
  CONVERT_RUN(INPUT, input, LEVEL, levels, LevelOf)
}

INLINE OUTPUT OutputOf(LEVEL level, LEVEL flip)
{
  const INPUT value = ValueOf(level, flip);
  return CAST(OUTPUT, value);
}

kernel void fromLevels(global const LEVEL * restrict levels, global OUTPUT * restrict output, LEVEL flip, int total)
{
  CONVERT_RUN(LEVEL, levels, OUTPUT, output, OutputOf)
}
