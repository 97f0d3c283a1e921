// One pass of a radix selection (Alabi and others, 2012): among the pixels whose keys start with one of some prefixes,
// it counts each value of the next byte. NaN is left out.

#include "Keys.clh"
#include "SharePixels.clh"

#if INPUT_SIZE == 8
#define Wide ulong
#else
#define Wide uint
#endif

// Equal pixels lie together, as in a background, and take one atomic.
#define TAKE(values, marks, length)                                                                                    \
  ALONG_RUN for (int i = 0; i < (length); ++i)                                                                         \
  {                                                                                                                    \
    const INPUT pixel_ = (values)[i];                                                                                  \
    const Wide key = ((Wide)TO_KEY(pixel_) + flip) & all;                                                              \
    if ((!HAS_MASK || (marks)[i] == maskValue) && pixel_ == pixel_)                                                    \
    {                                                                                                                  \
      if (key >> shift != last)                                                                                        \
      {                                                                                                                \
        Flush(last, run, prefixes, wanted, own);                                                                       \
        last = key >> shift;                                                                                           \
        run = 0;                                                                                                       \
      }                                                                                                                \
      ++run;                                                                                                           \
    }                                                                                                                  \
  }

INLINE void Flush(Wide start, uint run, constant ulong * prefixes, int wanted, local uint * own)
{
  for (int k = 0; k < wanted; ++k)
  {
    if (start >> 8 == (Wide)prefixes[k] && run > 0)
    {
#if GROUP_SIZE == 1
      own[256 * k + (start & 255)] += run;
#else
      atomic_add(own + 256 * k + (start & 255), run);
#endif
    }
  }
}

kernel void countDigits(
  SHARED_PIXELS, constant ulong * prefixes, int wanted, int shift, global uint * counts, local uint * own)
{
  const Wide flip = (Wide)(INPUT_IS_SIGNED || INPUT_IS_REAL) << (8 * INPUT_SIZE - 1);
  const Wide all = ~(Wide)0 >> (8 * (sizeof(Wide) - INPUT_SIZE));
  for (int bin = get_local_id(0); bin < 256 * wanted; bin += GROUP_SIZE)
  {
    own[bin] = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  Wide last = 0;
  uint run = 0;
  FOR_EACH_RUN(TAKE)
  Flush(last, run, prefixes, wanted, own);
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int bin = get_local_id(0); bin < 256 * wanted; bin += GROUP_SIZE)
  {
    if (own[bin] != 0)
    {
      atomic_add(counts + bin, own[bin]);
    }
  }
}
