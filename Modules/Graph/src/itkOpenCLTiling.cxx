#include "itkOpenCLPlan.h"

namespace itk::ocl::detail
{
namespace
{
/** Judges a tiling by its first tile, its last, and one in the middle, whose halo no edge cuts off. */
TileChoice Judge(const Schedule & schedule, const Tiling & tiles, const Capabilities & caps, double wholeWork)
{
  Box middle{ tiles.Region.Index, tiles.TileSize };
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    middle.Index[axis] += (tiles.Region.Size[axis] - middle.Size[axis]) / 2;
  }
  TileChoice choice{ tiles, schedule.Measure(middle, caps) };
  Cost & largest = choice.Largest;
  for (const Box & tile : { tiles.Tile(0), tiles.Tile(tiles.Count() - 1) })
  {
    const Cost cost = schedule.Measure(tile, caps);
    largest.Peak = std::max(largest.Peak, cost.Peak);
    largest.LargestBuffer = std::max(largest.LargestBuffer, cost.LargestBuffer);
    largest.MostScalars = std::max(largest.MostScalars, cost.MostScalars);
  }
  const double count = static_cast<double>(tiles.Region.Pixels()) / static_cast<double>(middle.Pixels());
  choice.Overhead = wholeWork > 0 ? largest.Work * count / wholeWork : 1;
  return choice;
}

/** Cuts across rows make short copies and poor launches, so they count as extra work. */
double Penalty(const Tiling & tiles, unsigned int axes = Axes)
{
  double penalty = 1;
  const double weights[] = { 0.3, 0.05, 0.01, 0 };
  for (unsigned int axis = 0; axis < axes; ++axis)
  {
    penalty += tiles.TileSize[axis] < tiles.Region.Size[axis] ? weights[axis] : 0;
  }
  return penalty;
}

/** The tiling with about a quarter more tiles along the axis where that costs least. */
std::optional<TileChoice> Refine(
  const Schedule & schedule, const Tiling & tiles, const Capabilities & caps, double wholeWork, unsigned int penalised)
{
  std::optional<TileChoice> best;
  for (unsigned int axis = Axes; axis-- > 0;)
  {
    if (tiles.TileSize[axis] > 1)
    {
      Tiling finer = tiles;
      const std::int64_t count = DivideUp(tiles.Counts()[axis] * 5, 4);
      finer.TileSize[axis] = std::min(tiles.TileSize[axis] - 1, DivideUp(tiles.Region.Size[axis], count));
      const TileChoice choice = Judge(schedule, finer, caps, wholeWork);
      if (!best || choice.Overhead * Penalty(finer, penalised) < best->Overhead * Penalty(best->Tiles, penalised))
      {
        best = choice;
      }
    }
  }
  return best;
}

/** Refines until the tiles fit. Only cuts along the first `penalised` axes count as extra work. */
TileChoice Search(const Schedule & schedule,
                  const Box & region,
                  std::uint64_t bytes,
                  const Capabilities & caps,
                  std::size_t leastTiles,
                  unsigned int penalised)
{
  constexpr double littleOverhead = 1.5;
  TileChoice choice{ { region, region.Size }, schedule.Measure(region, caps) };
  const double wholeWork = choice.Largest.Work;
  while (true)
  {
    choice.Fits = FitsIn(choice.Largest, bytes, caps);
    if (choice.Fits && choice.Tiles.Count() >= leastTiles)
    {
      return choice;
    }
    const auto finer = Refine(schedule, choice.Tiles, caps, wholeWork, penalised);
    if (!finer || (choice.Fits && finer->Overhead > littleOverhead))
    {
      return choice;
    }
    choice = *finer;
  }
}
} // namespace

Extent Tiling::Counts() const
{
  Extent counts{};
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    counts[axis] = Region.IsEmpty() ? 0 : DivideUp(Region.Size[axis], TileSize[axis]);
  }
  return counts;
}

std::size_t Tiling::Count() const
{
  return static_cast<std::size_t>(Box{ {}, this->Counts() }.Pixels());
}

Box Tiling::Tile(std::size_t number) const
{
  const Extent counts = this->Counts();
  Box tile{ Region.Index, TileSize };
  auto rest = static_cast<std::int64_t>(number);
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    tile.Index[axis] += rest % counts[axis] * TileSize[axis];
    rest /= counts[axis];
  }
  return tile.Intersection(Region);
}

bool FitsIn(const Cost & cost, std::uint64_t bytes, const Capabilities & caps)
{
  return cost.Peak <= bytes && cost.LargestBuffer <= caps.MaximumAllocation && cost.MostScalars <= caps.MaximumElements;
}

TileChoice ChooseTiles(
  const Schedule & schedule, const Box & region, std::uint64_t bytes, const Capabilities & caps, std::size_t leastTiles)
{
  // A search puts off the first cut along a penalised axis, and may cut the others too finely meanwhile.
  TileChoice best = Search(schedule, region, bytes, caps, leastTiles, Axes);
  for (const unsigned int penalised : { 1, 0 })
  {
    const TileChoice choice = best.Fits ? Search(schedule, region, bytes, caps, leastTiles, penalised) : best;
    best = choice.Fits && choice.Overhead * Penalty(choice.Tiles) < best.Overhead * Penalty(best.Tiles) ? choice : best;
  }
  return best;
}
} // namespace itk::ocl::detail
