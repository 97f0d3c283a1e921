// Finds the value of a mask. Over its pixels other than 0, `words` gathers the bits that are set in any, and then those
// that are clear in any, as two words each. The pixels all have one value if no bit is in both. BITS is the unsigned
// type of a pixel's size.

#include "SharePixels.clh"

#if INPUT_SIZE == 8
typedef ulong Wide;
#else
typedef uint Wide;
#endif

#define TAKE(values, marks, length)                                                                                    \
  ALONG_RUN for (int i = 0; i < (length); ++i)                                                                         \
  {                                                                                                                    \
    const BITS bits = (values)[i] != 0 ? PASTE(as_, BITS)((values)[i]) : (BITS)0;                                      \
    set |= bits;                                                                                                       \
    clear |= bits != 0 ? (BITS)~bits : (BITS)0;                                                                        \
  }

kernel void gatherBits(SHARED_PIXELS, global uint * words)
{
  local uint shared[4];
  if (get_local_id(0) == 0)
  {
    shared[0] = shared[1] = shared[2] = shared[3] = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  Wide set = 0;
  Wide clear = 0;
  FOR_EACH_RUN(TAKE)
  const uint own[] = { (uint)set, (uint)((ulong)set >> 32), (uint)clear, (uint)((ulong)clear >> 32) };
  UNROLL for (int word = 0; word < 4; ++word)
  {
    if (own[word] != 0)
    {
      atomic_or(shared + word, own[word]);
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int word = 0; word < 4 && get_local_id(0) == 0; ++word)
  {
    if (shared[word] != 0)
    {
      atomic_or(words + word, shared[word]);
    }
  }
}
