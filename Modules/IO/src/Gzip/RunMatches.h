#ifndef RunMatches_h
#define RunMatches_h

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace itkcl
{
/** One of deflate's symbols: a copy of earlier bytes, or with a distance of 0 the byte that Length holds. */
struct Token
{
  std::uint16_t Length;
  std::uint16_t Distance;
};

/** An edge is where the value changes. It has links to the last edges that are followed by the same two runs, by the
 * same run, that have the same change, and the same new value. */
struct Edge
{
  std::uint32_t Place;
  std::array<std::int32_t, 4> Earlier;
};

struct RunMatches
{
  /** Whether most values lie in runs, as labels do and intensities do not. */
  bool HasRuns = false;

  /** Empty if the runs are so short that a general packer does better. */
  std::vector<Token> Tokens{};
};

/** Finds the repeats in labels, whose values have `size` bytes. A general packer looks up the next few bytes, which in
 * a long run say nothing, so it is slow there or misses the row above. This looks up the changes of value that come
 * next, and so visits only the edges of objects. `edges` is room to work in: new memory for each part would have the
 * threads queue for its page faults. */
RunMatches MatchRuns(std::string_view bytes, std::size_t size, std::vector<Edge> & edges);
} // namespace itkcl

#endif
