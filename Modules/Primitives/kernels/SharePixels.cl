// Deals the pixels of `input`, and those of `mask` if HAS_MASK, to the items of a reduction, however many there are.
//
// FOR_EACH_RUN(TAKE) calls TAKE(values, marks, length) for this item's runs, which lie in RUN_SPACE. On a CPU a run is
// part of the image itself, for loops that the compiler vectorises. On a GPU it is PACKETS of 16 bytes, all loaded
// before any is used. IS_MARKED(i) says whether the mask admits pixel i of a run.

#if HAS_MASK
#define IS_MARKED(i) (marks[i] == maskValue)
#else
#define IS_MARKED(i) true
#endif

#if IS_CPU

#define RUN 2048
#define RUN_SPACE global
#define ALONG_RUN
#define FOR_EACH_RUN(TAKE)                                                                                             \
  const int share = DivideUp(DivideUp(count, RUN), items) * RUN;                                                       \
  const long shareEnd = (long)(ITEM + 1) * share < count ? (long)(ITEM + 1) * share : count;                           \
  for (long first = (long)ITEM * share; first < shareEnd; first += RUN)                                                \
  {                                                                                                                    \
    TAKE(input + first, mask + HAS_MASK * first, (int)(shareEnd - first < RUN ? shareEnd - first : RUN));              \
  }

#else

#define PACKET_LENGTH (16 / INPUT_SIZE)
#define RUN (PACKETS * PACKET_LENGTH)
#define RUN_SPACE private
#define ALONG_RUN UNROLL

#define LOAD_RUN(T, run, image)                                                                                        \
  UNROLL for (int part = 0; part < PACKETS; ++part)                                                                    \
  {                                                                                                                    \
    PACKET(T, PACKET_LENGTH) packet;                                                                                   \
    LOAD_PACKET(packet, global, image + ((block * PACKETS + part) * GROUP_SIZE + get_local_id(0)) * PACKET_LENGTH)     \
    UNROLL for (int i = 0; i < PACKET_LENGTH; ++i)                                                                     \
    {                                                                                                                  \
      run[part * PACKET_LENGTH + i] = packet.at[i];                                                                    \
    }                                                                                                                  \
  }

#define FOR_EACH_RUN(TAKE)                                                                                             \
  const int blocks = count / (RUN * GROUP_SIZE);                                                                       \
  for (int block = GROUP; block < blocks; block += items / GROUP_SIZE)                                                 \
  {                                                                                                                    \
    INPUT values[RUN];                                                                                                 \
    MASK marks[RUN];                                                                                                   \
    LOAD_RUN(INPUT, values, input)                                                                                     \
    if (HAS_MASK)                                                                                                      \
    {                                                                                                                  \
      LOAD_RUN(MASK, marks, mask)                                                                                      \
    }                                                                                                                  \
    TAKE(values, marks, RUN);                                                                                          \
  }                                                                                                                    \
  for (uint pixel = blocks * (RUN * GROUP_SIZE) + ITEM; pixel < (uint)count; pixel += items)                           \
  {                                                                                                                    \
    const INPUT value = input[pixel];                                                                                  \
    const MASK mark = HAS_MASK ? mask[pixel] : 0;                                                                      \
    TAKE(&value, &mark, 1);                                                                                            \
  }

#endif

#define SHARED_PIXELS                                                                                                  \
  global const INPUT *restrict input, global const MASK *restrict mask, MASK maskValue, int count, int items
