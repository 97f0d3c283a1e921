#include "HuffmanBlock.h"

#include <algorithm>
#include <queue>

namespace itkcl
{
namespace
{
/** A symbol, and the bits that follow its code. */
struct Symbol
{
  unsigned int Number;
  unsigned int ExtraCount = 0;
  unsigned int Extra = 0;
};

/** Lengths and distances are both coded as small floats: a symbol holds the exponent and `kept` more bits. */
Symbol AsSmallFloat(unsigned int value, unsigned int kept)
{
  unsigned int dropped = 0;
  while (value >> dropped >= 2U << kept)
  {
    ++dropped;
  }
  return { (dropped << kept) + (value >> dropped), dropped, value & ((1U << dropped) - 1) };
}

Symbol FirstSymbol(Token token)
{
  if (token.Distance == 0 || token.Length == 258)
  {
    return { token.Distance == 0 ? token.Length : 285U };
  }
  Symbol symbol = AsSmallFloat(token.Length - 3, 2);
  symbol.Number += 257;
  return symbol;
}

class Bits
{
public:
  void Put(unsigned int value, unsigned int count)
  {
    m_Waiting |= std::uint64_t{ value } << m_Count;
    for (m_Count += count; m_Count >= 8; m_Count -= 8, m_Waiting >>= 8)
    {
      Bytes.push_back(static_cast<char>(m_Waiting));
    }
  }

  void Align() { this->Put(0, (8 - m_Count) % 8); }

  std::string Bytes;

private:
  std::uint64_t m_Waiting = 0;
  unsigned int m_Count = 0;
};

/** Huffman's code for symbols with these counts. Where it would be too long, they are evened out until it is not. */
class Code
{
public:
  Code(std::vector<unsigned int> counts, unsigned int longest)
  {
    // A code of one symbol is incomplete, and some unpackers refuse it.
    for (std::size_t i = 0;
         std::count(counts.begin(), counts.end(), 0U) + 2 > static_cast<std::ptrdiff_t>(counts.size());
         ++i)
    {
      counts[i] = std::max(counts[i], 1U);
    }
    for (this->SetLengths(counts); *std::max_element(Lengths.begin(), Lengths.end()) > longest;
         this->SetLengths(counts))
    {
      std::transform(counts.begin(), counts.end(), counts.begin(), [](unsigned int count) { return (count + 1) / 2; });
    }
    m_Words.resize(Lengths.size());
    for (unsigned int length = 1, word = 0; length <= longest; ++length, word <<= 1)
    {
      for (std::size_t symbol = 0; symbol < Lengths.size(); ++symbol)
      {
        for (unsigned int bit = 0; Lengths[symbol] == length && bit < length; ++bit)
        {
          m_Words[symbol] |= (word >> bit & 1) << (length - 1 - bit);
        }
        word += Lengths[symbol] == length ? 1 : 0;
      }
    }
  }

  void Put(Symbol symbol, Bits & bits) const
  {
    bits.Put(m_Words[symbol.Number], Lengths[symbol.Number]);
    bits.Put(symbol.Extra, symbol.ExtraCount);
  }

  std::vector<unsigned int> Lengths;

private:
  void SetLengths(const std::vector<unsigned int> & counts)
  {
    using Tree = std::pair<unsigned int, std::size_t>;
    std::priority_queue<Tree, std::vector<Tree>, std::greater<>> trees;
    std::vector<std::size_t> parents(counts.size());
    for (std::size_t symbol = 0; symbol < counts.size(); ++symbol)
    {
      counts[symbol] > 0 ? trees.emplace(counts[symbol], symbol) : void();
    }
    for (; trees.size() > 1; parents.push_back(0))
    {
      unsigned int sum = 0;
      for (int child = 0; child < 2; ++child, trees.pop())
      {
        sum += trees.top().first;
        parents[trees.top().second] = parents.size();
      }
      trees.emplace(sum, parents.size());
    }
    Lengths.assign(parents.size(), 0);
    for (std::size_t node = parents.size(); node-- > 0;)
    {
      Lengths[node] = parents[node] > 0 ? Lengths[parents[node]] + 1 : 0;
    }
    Lengths.resize(counts.size());
  }

  std::vector<unsigned int> m_Words;
};

std::vector<unsigned int> Trimmed(std::vector<unsigned int> lengths, std::size_t fewest)
{
  while (lengths.size() > fewest && lengths.back() == 0)
  {
    lengths.pop_back();
  }
  return lengths;
}

void PutHeader(const Code & first, const Code & distances, Bits & bits)
{
  std::vector<unsigned int> lengths = Trimmed(first.Lengths, 257);
  const std::vector<unsigned int> others = Trimmed(distances.Lengths, 1);
  bits.Put(0b100, 3);
  bits.Put(lengths.size() - 257, 5);
  bits.Put(others.size() - 1, 5);
  lengths.insert(lengths.end(), others.begin(), others.end());

  std::vector<Symbol> symbols;
  std::vector<unsigned int> counts(19);
  for (auto at = lengths.begin(); at != lengths.end();)
  {
    const auto isUsed = [](unsigned int length) { return length > 0; };
    const auto zeros =
      static_cast<unsigned int>(std::min<std::ptrdiff_t>(std::find_if(at, lengths.end(), isUsed) - at, 138));
    symbols.push_back(zeros >= 11  ? Symbol{ 18, 7, zeros - 11 }
                      : zeros >= 3 ? Symbol{ 17, 3, zeros - 3 }
                                   : Symbol{ *at });
    ++counts[symbols.back().Number];
    at += zeros >= 3 ? zeros : 1;
  }
  const Code code(counts, 7);
  std::vector<unsigned int> ordered;
  for (const int symbol : { 16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15 })
  {
    ordered.push_back(code.Lengths[symbol]);
  }
  ordered = Trimmed(ordered, 4);
  bits.Put(ordered.size() - 4, 4);
  for (const unsigned int length : ordered)
  {
    bits.Put(length, 3);
  }
  for (const Symbol & symbol : symbols)
  {
    code.Put(symbol, bits);
  }
}
} // namespace

std::string HuffmanBlock(const std::vector<Token> & tokens)
{
  constexpr unsigned int endOfBlock = 256;
  std::vector<unsigned int> firstCounts(286);
  std::vector<unsigned int> distanceCounts(30);
  ++firstCounts[endOfBlock];
  for (const Token token : tokens)
  {
    ++firstCounts[FirstSymbol(token).Number];
    token.Distance > 0 ? void(++distanceCounts[AsSmallFloat(token.Distance - 1, 1).Number]) : void();
  }
  const Code first(firstCounts, 15);
  const Code distances(distanceCounts, 15);
  Bits bits;
  PutHeader(first, distances, bits);
  for (const Token token : tokens)
  {
    first.Put(FirstSymbol(token), bits);
    token.Distance > 0 ? distances.Put(AsSmallFloat(token.Distance - 1, 1), bits) : void();
  }
  first.Put({ endOfBlock }, bits);
  // An empty stored block reaches a whole byte.
  bits.Put(0, 3);
  bits.Align();
  return bits.Bytes.append("\0\0\xFF\xFF", 4);
}
} // namespace itkcl
