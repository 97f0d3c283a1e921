// One or several point-wise filters as one kernel. Each stage keeps its own output type, and so its own rounding.
//
// Generated.cl has a function per stage, EACH_INPUT(DO) for the input buffers, the CONSTANTS, and COMPUTE(i, out),
// which takes pixel i of the input packets through the stages. An item computes RUN pixels: on a GPU, as many as fill
// 16 bytes of the widest image, moved as packets; on a CPU, a long run in a loop that the compiler vectorises.

#include "Generated.cl"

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

kernel void pointwise(global RESULT * restrict output, int count EACH_INPUT(DECLARE) CONSTANTS)
{
  if (ITEM >= DivideUp(count, RUN))
  {
    return;
  }
  const int first = ITEM * RUN;
#if !IS_CPU
  if (first + RUN <= count)
  {
    EACH_INPUT(LOAD_RUN)
    PACKET(RESULT, RUN * RESULT_COMPONENTS) results;
    UNROLL for (int i = 0; i < RUN; ++i){ COMPUTE(i, results.at + i * RESULT_COMPONENTS) } STORE_PACKET(
      results, global, output + first * RESULT_COMPONENTS) return;
  }
#endif
  const int end = first + RUN < count ? first + RUN : count;
  for (int pixel = first; pixel < end; ++pixel)
  {
    EACH_INPUT(LOAD_PIXEL)
    RESULT result[RESULT_COMPONENTS];
    COMPUTE(0, result)
    for (int k = 0; k < RESULT_COMPONENTS; ++k)
    {
      output[pixel * RESULT_COMPONENTS + k] = result[k];
    }
  }
}
