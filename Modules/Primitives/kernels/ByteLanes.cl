// Works on 16 bytes as four words, because a GPU takes as long for a byte as for a word. A byte's flag is its lowest
// bit.

#if !IS_CPU && defined(__ENDIAN_LITTLE__)
#define HAS_BYTE_LANES 1
#else
#define HAS_BYTE_LANES 0
#endif

#define IN_EACH_BYTE(value) ((uchar)(value)*0x01010101U)

INLINE uint4 EqualBytes(uint4 words, uchar value)
{
  const uint4 difference = words ^ IN_EACH_BYTE(value);
  return (~(((difference & IN_EACH_BYTE(127)) + IN_EACH_BYTE(127)) | difference) & IN_EACH_BYTE(128)) >> 7;
}

// The value in the flagged bytes, and `others` elsewhere.
INLINE uint4 ChosenBytes(uint4 flags, uchar value, uint4 others)
{
  const uint4 mask = flags * 255;
  return (mask & IN_EACH_BYTE(value)) | (~mask & others);
}

// Each word's four flags as its lowest four bits, and back. A product moves them all at once, and nothing carries.
INLINE uint4 BitsOfBytes(uint4 flags)
{
  return flags * 0x10204080U >> 28;
}

INLINE uint4 BytesOfBits(uint4 bits)
{
  return (bits & 15) * 0x00204081U & IN_EACH_BYTE(1);
}
