#include "DeflateBlocks.h"

#include <algorithm>
#include <array>
#include <cstdint>

namespace itkcl
{
namespace
{
constexpr unsigned int LongestCode = 15;
constexpr unsigned int MostLiterals = 286;
constexpr unsigned int MostDistances = 30;
constexpr unsigned int EndOfBlock = 256;

/** The symbols of the code in which the other two codes' lengths are written, in the header's order. */
constexpr std::array<std::uint8_t, 19> LengthSymbols{
  16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15
};
constexpr unsigned int LongestLengthCode = 7;
using LengthCode = std::array<std::uint8_t, LengthSymbols.size()>;

/** No header is read further than this many bytes. */
constexpr std::size_t LongestHeader = 1024;

class Bits
{
public:
  Bits(const char * bytes, std::size_t position)
    : m_Bytes(reinterpret_cast<const unsigned char *>(bytes))
    , m_Position(position)
  {
  }

  /** At most nine. */
  unsigned int Take(unsigned int count)
  {
    const unsigned int pair = m_Bytes[m_Position / 8] + 256U * m_Bytes[m_Position / 8 + 1];
    const unsigned int value = pair >> m_Position % 8 & ((1U << count) - 1);
    m_Position += count;
    return value;
  }

private:
  const unsigned char * m_Bytes;
  std::size_t m_Position;
};

/** The share of all strings of bits that start with one of these codes, in units of the longest code's. */
unsigned int Coverage(const std::uint8_t * lengths, std::size_t count)
{
  unsigned int sum = 0;
  for (std::size_t i = 0; i < count; ++i)
  {
    sum += lengths[i] > 0 ? 1U << (LongestCode - lengths[i]) : 0;
  }
  return sum;
}

constexpr unsigned int Complete = 1U << LongestCode;

/** Codes are numbered by their length and then by their symbol. This one must be complete. */
unsigned int TakeSymbol(Bits & bits, const LengthCode & code)
{
  unsigned int rank = 0;
  for (unsigned int length = 1; length <= LongestLengthCode; ++length)
  {
    rank = 2 * rank + bits.Take(1);
    for (unsigned int symbol = 0; symbol < code.size(); ++symbol)
    {
      if (code[symbol] == length && rank-- == 0)
      {
        return symbol;
      }
    }
  }
  return 0;
}

bool HasCompleteCodes(Bits & bits, const LengthCode & code, unsigned int literals, unsigned int distances)
{
  std::array<std::uint8_t, MostLiterals + MostDistances> lengths{};
  for (unsigned int known = 0; known < literals + distances;)
  {
    // 16 repeats the last length, and 17 and 18 are runs of zeros.
    const unsigned int symbol = TakeSymbol(bits, code);
    const unsigned int count = symbol < 16 ? 1 : symbol < 18 ? 3 + bits.Take(symbol - 14) : 11 + bits.Take(7);
    if (known + count > literals + distances || (symbol == 16 && known == 0))
    {
      return false;
    }
    std::fill_n(&lengths[known], count, symbol < 16 ? symbol : symbol == 16 ? lengths[known - 1] : 0);
    known += count;
  }
  // A block may have a single distance, or none.
  const unsigned int ofDistances = Coverage(&lengths[literals], distances);
  return lengths[EndOfBlock] > 0 && Coverage(lengths.data(), literals) == Complete &&
         (ofDistances == Complete || ofDistances == Complete / 2 || ofDistances == 0);
}

bool IsHeader(Bits bits)
{
  constexpr unsigned int hasOwnCodesAndIsNotLast = 4;
  if (bits.Take(3) != hasOwnCodesAndIsNotLast)
  {
    return false;
  }
  const unsigned int literals = 257 + bits.Take(5);
  const unsigned int distances = 1 + bits.Take(5);
  const unsigned int given = 4 + bits.Take(4);
  LengthCode code{};
  for (unsigned int i = 0; i < given; ++i)
  {
    code[LengthSymbols[i]] = static_cast<std::uint8_t>(bits.Take(3));
  }
  return literals <= MostLiterals && distances <= MostDistances && Coverage(code.data(), code.size()) == Complete &&
         HasCompleteCodes(bits, code, literals, distances);
}
} // namespace

std::optional<std::size_t> FindBlock(std::string_view bytes)
{
  for (std::size_t bit = 0; bit / 8 + LongestHeader < bytes.size(); ++bit)
  {
    if (IsHeader({ bytes.data(), bit }))
    {
      return bit;
    }
  }
  return std::nullopt;
}
} // namespace itkcl
