// Precedes every kernel of the library.
//
// Always defined: IS_CPU, HAS_DOUBLE, HAS_PACKED_MIN_MAX, NEEDS_ATOMIC_LOADS and GROUP_SIZE. A type set by
// OpenCLDefines::SetType, such as INPUT, comes with INPUT_IS_REAL, INPUT_IS_SIGNED, INPUT_SIZE, INPUT_LOWEST and
// INPUT_HIGHEST. An image has fewer than 2^31 scalars, so int indexes it. Sizes and positions are int4, with 1 and 0 on
// unused axes.

// ITK rounds after every operation. A kernel that may contract says so with fma or MULTIPLY_ADD.
#pragma OPENCL FP_CONTRACT OFF

// A device that is told to do without double must not get it by accident.
#if !HAS_DOUBLE
#define double double_needs_fp64
#endif

#define PASTE_(a, b) a##b
#define PASTE(a, b) PASTE_(a, b)

// A function that is always inlined. Plain inline has no body to fall back on in C99.
#define INLINE static inline __attribute__((always_inline))

#define UNROLL _Pragma("unroll")

// Precedes a loop that sums reals in ITK's order. Intel's compiler for CPUs would vectorise the sum, and so reorder it.
#if IS_CPU
#define SEQUENTIAL _Pragma("clang loop vectorize(disable)")
#else
#define SEQUENTIAL
#endif

// This item and its group. A long launch is split by offsets, which get_group_id does not see.
#define ITEM get_global_id(0)
#define GROUP ((uint)(get_global_id(0) / GROUP_SIZE))

// a * b + c, fused where that is faster. One device always rounds it the same way.
#if IS_CPU
#define MULTIPLY_ADD(a, b, c) ((a) * (b) + (c))
#else
#define MULTIPLY_ADD(a, b, c) fma(a, b, c)
#endif

// A read and a write that other items' atomics may race with.
#if NEEDS_ATOMIC_LOADS
#define ATOMIC_LOAD(pointer) atomic_or(pointer, 0)
#define ATOMIC_STORE(pointer, value) atomic_xchg(pointer, value)
#else
#define ATOMIC_LOAD(pointer) (*(pointer))
#define ATOMIC_STORE(pointer, value) (*(pointer) = (value))
#endif

// Whether an expression has a real type. It is not evaluated.
#define IS_REAL(x) ((1 ? 1 : (x)) / 2 != 0)

// C++'s static_cast, made total: a real beyond an integer type's range saturates, and NaN gives 0.
#define CAST(T, x) (IS_REAL(x) ? PASTE(FROM_REAL_, T)(x) : (T)(x))
#define FROM_REAL_char(x) SATURATED(char, x, CHAR_MIN, CHAR_MAX)
#define FROM_REAL_uchar(x) SATURATED(uchar, x, 0, UCHAR_MAX)
#define FROM_REAL_short(x) SATURATED(short, x, SHRT_MIN, SHRT_MAX)
#define FROM_REAL_ushort(x) SATURATED(ushort, x, 0, USHRT_MAX)
#define FROM_REAL_int(x) SATURATED(int, x, INT_MIN, INT_MAX)
#define FROM_REAL_uint(x) SATURATED(uint, x, 0, UINT_MAX)
#define FROM_REAL_long(x) SATURATED(long, x, LONG_MIN, LONG_MAX)
#define FROM_REAL_ulong(x) SATURATED(ulong, x, 0, ULONG_MAX)
#define FROM_REAL_float(x) ((float)(x))
#define FROM_REAL_double(x) ((double)(x))
// Drivers disagree on what convert_T_sat makes of NaN and of the top of the range.
#define SATURATED(T, x, low, high) ((x) >= (high) ? (T)(high) : (x) > (low) ? (T)(x) : (x) == (x) ? (T)(low) : (T)0)

// Vector types and functions by width: VECTOR(float, 8) is float8.
#define VECTOR(T, width) PASTE(T, width)
#define CONVERT(T, width) PASTE(convert_, VECTOR(T, width))
#define LOAD(width, pointer) PASTE(vload, width)(0, pointer)
#define STORE(width, value, pointer) PASTE(vstore, width)(value, 0, pointer)

// A packet is `count` values, at[i], that move in the widest words that they fill. Its offset in a buffer must be a
// multiple of its size, or of 16 bytes.
// A GPU needs this to reach its bandwidth: vloadn assumes no alignment, and so moves one value at a time.
#define PACKET(T, count)                                                                                               \
  union                                                                                                                \
  {                                                                                                                    \
    T at[count];                                                                                                       \
    uint4 quads[(sizeof(T) * (count) + 15) / 16];                                                                      \
    uint2 pair;                                                                                                        \
    uint word;                                                                                                         \
  }

#define MOVE_PACKET(ASSIGN, packet, space, pointer)                                                                    \
  if (sizeof((packet).at) % 16 == 0)                                                                                   \
  {                                                                                                                    \
    UNROLL for (int quad_ = 0; quad_ < (int)sizeof((packet).at) / 16; ++quad_)                                         \
    {                                                                                                                  \
      ASSIGN((packet).quads[quad_], ((space uint4 *)(pointer))[quad_]);                                                \
    }                                                                                                                  \
  }                                                                                                                    \
  else if (sizeof((packet).at) == 8)                                                                                   \
  {                                                                                                                    \
    ASSIGN((packet).pair, *(space uint2 *)(pointer));                                                                  \
  }                                                                                                                    \
  else if (sizeof((packet).at) == 4)                                                                                   \
  {                                                                                                                    \
    ASSIGN((packet).word, *(space uint *)(pointer));                                                                   \
  }                                                                                                                    \
  else                                                                                                                 \
  {                                                                                                                    \
    UNROLL for (int value_ = 0; value_ < (int)(sizeof((packet).at) / sizeof((packet).at[0])); ++value_)                \
    {                                                                                                                  \
      ASSIGN((packet).at[value_], (pointer)[value_]);                                                                  \
    }                                                                                                                  \
  }
#define ASSIGN_LEFT(a, b) a = b
#define ASSIGN_RIGHT(a, b) b = a
#define LOAD_PACKET(packet, space, pointer) MOVE_PACKET(ASSIGN_LEFT, packet, const space, pointer)
#define STORE_PACKET(packet, space, pointer) MOVE_PACKET(ASSIGN_RIGHT, packet, space, pointer)

INLINE int VolumeOf(int4 size)
{
  return size.x * size.y * size.z * size.w;
}

INLINE int IndexOf(int4 position, int4 size)
{
  return position.x + size.x * (position.y + size.y * (position.z + size.z * position.w));
}

INLINE int4 PositionOf(uint index, int4 size)
{
  const uint row = index / (uint)size.x;
  const uint plane = row / (uint)size.y;
  const uint volume = plane < (uint)size.z ? 0 : plane / (uint)size.z;
  return (int4)(index - row * size.x, row - plane * size.y, plane - volume * size.z, volume);
}

INLINE int Clamped(int value, int size)
{
  return value < 0 ? 0 : value < size ? value : size - 1;
}

// The nearest position inside: ITK's zero-flux Neumann border.
INLINE int4 ClampedPosition(int4 position, int4 size)
{
  return (int4)(Clamped(position.x, size.x),
                Clamped(position.y, size.y),
                Clamped(position.z, size.z),
                Clamped(position.w, size.w));
}

INLINE bool IsInside(int4 position, int4 size)
{
  return (uint)position.x < (uint)size.x && (uint)position.y < (uint)size.y && (uint)position.z < (uint)size.z &&
         (uint)position.w < (uint)size.w;
}

INLINE int DivideUp(int value, int divisor)
{
  return (int)(((uint)value + divisor - 1) / (uint)divisor);
}
