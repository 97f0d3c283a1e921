// One or several point-wise filters as one kernel. Each stage keeps its own output type, and so its own rounding.
//
// Generated.clh has a function per stage, EACH_INPUT(DO) for the input buffers, the CONSTANTS, and COMPUTE(i, out),
// which takes pixel i of the input packets through the stages. On a CPU an item computes a long RUN of pixels, in a
// loop that the compiler vectorises. On a GPU it computes PACKETS runs, each of which fills 16 bytes of the widest
// image, and further items take one each of the pixels that are left over.
//
// With HAS_TABLE there is one input, of the 8 or 16-bit type KEY. The stages can then be run once for each of its
// values.

// A pixel plus a constant of the type double, which may cancel most of the pixel's digits.
#if HAS_DOUBLE
#define SHIFTED(pixel, constant) ((REAL)(pixel) + constant)
#else
#define SHIFTED(pixel, constant) ((REAL)(pixel) + constant + constant##Rest_)
#endif

#include "Generated.clh"

#define DECLARE(n, T, components) , global const T * restrict input##n

#define LOAD_RUN(n, T, components)                                                                                     \
  PACKET(T, RUN * components) packet##n;                                                                               \
  LOAD_PACKET(packet##n, global, input##n + first * components)

#define LOAD_PIXEL(n, T, components)                                                                                   \
  struct                                                                                                               \
  {                                                                                                                    \
    T at[components];                                                                                                  \
  } packet##n;                                                                                                         \
  for (int k = 0; k < components; ++k)                                                                                 \
  {                                                                                                                    \
    packet##n.at[k] = input##n[pixel * components + k];                                                                \
  }

#if IS_CPU
#define MAP(DO_RUN, DO_PIXEL)                                                                                          \
  if (ITEM < DivideUp(count, RUN))                                                                                     \
  {                                                                                                                    \
    const int first = ITEM * RUN;                                                                                      \
    const int end = first + RUN < count ? first + RUN : count;                                                         \
    for (int pixel = first; pixel < end; ++pixel)                                                                      \
    {                                                                                                                  \
      DO_PIXEL                                                                                                         \
    }                                                                                                                  \
  }
#else
#define MAP(DO_RUN, DO_PIXEL)                                                                                          \
  const int wholeItems = (uint)count / (RUN * PACKETS);                                                                \
  if (ITEM < wholeItems)                                                                                               \
  {                                                                                                                    \
    PACKET(RESULT, RUN * RESULT_COMPONENTS) results[PACKETS];                                                          \
    UNROLL for (int p = 0; p < PACKETS; ++p)                                                                           \
    {                                                                                                                  \
      const int first = (p * wholeItems + (int)ITEM) * RUN;                                                            \
      EACH_INPUT(LOAD_RUN)                                                                                             \
      UNROLL for (int i = 0; i < RUN; ++i)                                                                             \
      {                                                                                                                \
        DO_RUN(i, results[p].at + i * RESULT_COMPONENTS)                                                               \
      }                                                                                                                \
    }                                                                                                                  \
    UNROLL for (int p = 0; p < PACKETS; ++p)                                                                           \
    {                                                                                                                  \
      STORE_PACKET(results[p], global, output + (p * wholeItems + (int)ITEM) * RUN * RESULT_COMPONENTS)                \
    }                                                                                                                  \
  }                                                                                                                    \
  else if (ITEM - wholeItems < (uint)count % (RUN * PACKETS))                                                          \
  {                                                                                                                    \
    const int pixel = wholeItems * (RUN * PACKETS - 1) + ITEM;                                                         \
    DO_PIXEL                                                                                                           \
  }
#endif

#define MAP_PIXEL(FUNCTION)                                                                                            \
  EACH_INPUT(LOAD_PIXEL)                                                                                               \
  RESULT result[RESULT_COMPONENTS];                                                                                    \
  FUNCTION(0, result)                                                                                                  \
  for (int k = 0; k < RESULT_COMPONENTS; ++k)                                                                          \
  {                                                                                                                    \
    output[pixel * RESULT_COMPONENTS + k] = result[k];                                                                 \
  }

kernel void pointwise(global RESULT * restrict output, int count EACH_INPUT(DECLARE) CONSTANTS)
{
  MAP(COMPUTE, MAP_PIXEL(COMPUTE));
}

#if HAS_TABLE
kernel void tabulate(global RESULT * restrict table CONSTANTS)
{
  const int run = IS_CPU ? RUN : 1;
  const int first = ITEM * run;
  const int end = min(first + run, KEY_HIGHEST - KEY_LOWEST + 1);
  for (int entry = first; entry < end; ++entry)
  {
    PACKET(KEY, 1) packet0;
    packet0.at[0] = entry + KEY_LOWEST;
    RESULT result[1];
    COMPUTE(0, result)
    table[entry] = result[0];
  }
}

#define LOOK_UP(i, out) *(out) = (table - KEY_LOWEST)[packet0.at[i]];

kernel void lookUp(global RESULT * restrict output, int count EACH_INPUT(DECLARE), global const RESULT * restrict table)
{
  MAP(LOOK_UP, MAP_PIXEL(LOOK_UP));
}
#endif
