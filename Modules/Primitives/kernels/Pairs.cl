// LOW and HIGH, the minimum and maximum of two pairs of 16-bit INPUT values, each pair in a uint. With
// HAS_PACKED_MIN_MAX each is one instruction; the other form lets any device test the kernels that use them.

#define PAIR(first, second) ((uint)(ushort)(first) | (uint)(ushort)(second) << 16)
#define SPLIT(lanes, keys) keys[0] = (KEY)(lanes), keys[1] = (KEY)((lanes) >> 16)

#define PAIRWISE(name, instruction)                                                                                    \
  INLINE uint name(uint a, uint b)                                                                                     \
  {                                                                                                                    \
    uint result;                                                                                                       \
    __asm__(instruction " %0, %1, %2;" : "=r"(result) : "r"(a), "r"(b));                                               \
    return result;                                                                                                     \
  }

#if !HAS_PACKED_MIN_MAX && INPUT_IS_SIGNED
#define LOW(a, b) as_uint(min(as_short2(a), as_short2(b)))
#define HIGH(a, b) as_uint(max(as_short2(a), as_short2(b)))
#elif !HAS_PACKED_MIN_MAX
#define LOW(a, b) as_uint(min(as_ushort2(a), as_ushort2(b)))
#define HIGH(a, b) as_uint(max(as_ushort2(a), as_ushort2(b)))
#elif INPUT_IS_SIGNED
PAIRWISE(LOW, "min.s16x2")
PAIRWISE(HIGH, "max.s16x2")
#else
PAIRWISE(LOW, "min.u16x2")
PAIRWISE(HIGH, "max.u16x2")
#endif
