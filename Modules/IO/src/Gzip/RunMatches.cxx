#include "RunMatches.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <utility>

namespace itkcl
{
namespace
{
constexpr std::size_t Window = 32768;
constexpr std::size_t LongestCopy = 258;
constexpr std::size_t ShortestCopy = 3;
constexpr unsigned int HashBits = 12;
constexpr std::uint64_t Mixer = 0x9E3779B97F4A7C15;

template <typename T>
T Load(const char * bytes)
{
  T value;
  std::memcpy(&value, bytes, sizeof(T));
  return value;
}

/** Not 0 if the T at `at` differs from that so far before it. */
template <typename T>
T Change(const char * at, std::size_t distance)
{
  return Load<T>(at) ^ Load<T>(at - distance);
}

bool Repeats32(const char * at, std::size_t distance)
{
  using Word = std::uint64_t;
  return (Change<Word>(at, distance) | Change<Word>(at + 8, distance) | Change<Word>(at + 16, distance) |
          Change<Word>(at + 24, distance)) == 0;
}

/** How many bytes from `at` on equal those so far before them. `room` is how many there are. */
std::size_t Repeated(const char * at, std::size_t distance, std::size_t room)
{
  std::size_t count = 0;
  if (room < LongestCopy + 64)
  {
    return std::mismatch(at, at + std::min(room, LongestCopy), at - distance).first - at;
  }
  while (count < LongestCopy && Repeats32(at + count, distance))
  {
    count += 32;
  }
  // No branch here depends on the bytes.
  count +=
    (Change<std::uint64_t>(at + count, distance) | Change<std::uint64_t>(at + count + 8, distance)) == 0 ? 16 : 0;
  count += Change<std::uint64_t>(at + count, distance) == 0 ? 8 : 0;
  count += Change<std::uint32_t>(at + count, distance) == 0 ? 4 : 0;
  count += Change<std::uint16_t>(at + count, distance) == 0 ? 2 : 0;
  count += Change<std::uint8_t>(at + count, distance) == 0 ? 1 : 0;
  return std::min(count, LongestCopy);
}

template <typename TValue>
class Matcher
{
public:
  static RunMatches Run(std::string_view bytes, std::vector<Edge> & edges)
  {
    Matcher matcher(bytes, edges);
    if (!matcher.FindEdges())
    {
      return {};
    }
    if (matcher.m_Edges.size() > bytes.size() / Size / 6)
    {
      return { true };
    }
    matcher.LinkEdges();
    return { true, matcher.Tokens() };
  }

private:
  static constexpr std::size_t Size = sizeof(TValue);

  /** Four bytes are the type of numbered objects, whose images are the largest. The first copy found beats zlib there.
   */
  static constexpr bool IsThorough = Size != 4;

  Matcher(std::string_view bytes, std::vector<Edge> & edges)
    : m_Bytes(bytes)
    , m_Edges(edges)
  {
    m_Edges.clear();
  }

  /** The last one is the end. False, and soon, if most runs are one value long. */
  bool FindEdges()
  {
    constexpr std::size_t step = 32;
    std::size_t singles = 0;
    for (std::size_t first = Size; first + step <= m_Bytes.size(); first += step)
    {
      if (Repeats32(&m_Bytes[first], Size))
      {
        continue;
      }
      std::array<std::uint32_t, step / Size> places;
      std::size_t count = 0;
      for (std::size_t at = first; at < first + step; at += Size)
      {
        places[count] = static_cast<std::uint32_t>(at);
        count += Change<TValue>(&m_Bytes[at], Size) != 0 ? 1 : 0;
      }
      for (std::size_t i = 0; i < count; ++i)
      {
        singles += !m_Edges.empty() && m_Edges.back().Place + Size == places[i] ? 1 : 0;
        m_Edges.push_back({ places[i], { -1, -1, -1, -1 } });
      }
      if (singles > 1024 + m_Edges.size() * 2 / 3)
      {
        return false;
      }
    }
    m_Edges.push_back({ static_cast<std::uint32_t>(m_Bytes.size()), { -1, -1, -1, -1 } });
    return true;
  }

  void LinkEdges()
  {
    const auto change = [&](std::size_t edge)
    {
      const char * const at = &m_Bytes[m_Edges[edge].Place];
      return Load<TValue>(at - Size) * Mixer + Load<TValue>(at);
    };
    const auto run = [&](std::size_t edge)
    { return (change(edge) * Mixer + m_Edges[edge + 1].Place - m_Edges[edge].Place) * Mixer; };
    std::vector<std::int32_t> latest(std::size_t{ 4 } << HashBits, -1);
    for (std::size_t edge = 0; edge + 2 < m_Edges.size(); ++edge)
    {
      const std::uint64_t keys[] = { run(edge) * Mixer + run(edge + 1),
                                     run(edge) + change(edge + 1),
                                     change(edge),
                                     Load<TValue>(&m_Bytes[m_Edges[edge].Place]) };
      for (std::size_t kind = 0; kind < 4; ++kind)
      {
        m_Edges[edge].Earlier[kind] = std::exchange(
          latest[(kind << HashBits) + (keys[kind] * Mixer >> (64 - HashBits))], static_cast<std::int32_t>(edge));
      }
    }
  }

  /** The best copy from here on, or a byte. The places must not go back. */
  Token At(std::size_t at)
  {
    while (m_Edges[m_Edge].Place + Size <= at)
    {
      ++m_Edge;
    }
    const char * const here = &m_Bytes[at];
    const std::size_t room = m_Bytes.size() - at;
    const std::size_t most = std::min(LongestCopy, room);
    const std::size_t last = m_Edge + (m_Edges[m_Edge].Place <= at ? 1 : 0);
    std::size_t distance = Size;
    std::size_t length = at >= Size ? Repeated(here, Size, room) : 0;
    // A far copy takes some ten bits more than a run.
    std::size_t toBeat = std::max(length + 2, ShortestCopy);
    for (std::size_t kind = 0; kind < 4 && (IsThorough || distance == Size); ++kind)
    {
      for (std::size_t edge = m_Edge; edge <= last; ++edge)
      {
        std::int32_t other = m_Edges[edge].Earlier[kind];
        for (int left = IsThorough ? 8 : 4; other >= 0 && left > 0 && toBeat < most;
             --left, other = m_Edges[other].Earlier[kind])
        {
          const std::size_t back = m_Edges[edge].Place - m_Edges[other].Place;
          if (back > std::min(Window, at))
          {
            break;
          }
          if (const std::size_t same = here[toBeat] == *(here + toBeat - back) ? Repeated(here, back, room) : 0;
              same > toBeat)
          {
            toBeat = length = same;
            distance = back;
          }
        }
      }
    }
    return length >= ShortestCopy ? Token{ static_cast<std::uint16_t>(length), static_cast<std::uint16_t>(distance) }
                                  : Token{ static_cast<unsigned char>(*here), 0 };
  }

  std::vector<Token> Tokens()
  {
    std::vector<Token> tokens;
    for (std::size_t at = 0; at < m_Bytes.size();)
    {
      Token token = this->At(at);
      // One byte may be all that keeps a longer copy from starting here.
      for (Token next{}; IsThorough && token.Distance > 0 && token.Length < 32 &&
                         (next = this->At(at + 1)).Distance > 0 && next.Length > token.Length + 2;
           token = next)
      {
        tokens.push_back({ static_cast<unsigned char>(m_Bytes[at++]), 0 });
      }
      tokens.push_back(token);
      at += token.Distance > 0 ? token.Length : 1;
    }
    return tokens;
  }

  std::string_view m_Bytes;
  std::vector<Edge> & m_Edges;
  std::size_t m_Edge = 0;
};
} // namespace

RunMatches MatchRuns(std::string_view bytes, std::size_t size, std::vector<Edge> & edges)
{
  return size == 1   ? Matcher<std::uint8_t>::Run(bytes, edges)
         : size == 2 ? Matcher<std::uint16_t>::Run(bytes, edges)
         : size == 4 ? Matcher<std::uint32_t>::Run(bytes, edges)
                     : Matcher<std::uint64_t>::Run(bytes, edges);
}
} // namespace itkcl
