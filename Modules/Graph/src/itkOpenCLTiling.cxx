#include "itkOpenCLPlan.h"

namespace itk::ocl::detail
{
namespace
{
/** What tilings are judged for. */
struct Workload
{
  const Schedule & Steps;
  const Capabilities & Caps;
  Scrutiny Looks;

  /** That of the region in one tile. */
  Cost Whole;
};

/** The tile with the highest peak. It is sought along each axis in turn, which finds the one that lies on all seams of
 * a cyclic shift. */
Box DearestTile(const Workload & work, const Tiling & tiles)
{
  std::size_t dearest = 0;
  std::uint64_t highest = 0;
  std::size_t stride = 1;
  for (const std::int64_t count : tiles.Counts())
  {
    for (std::size_t number = dearest, end = dearest + count * stride; number < end; number += stride)
    {
      const std::uint64_t peak = work.Steps.Measure(tiles.Tile(number), work.Caps).Peak;
      dearest = peak > highest ? number : dearest;
      highest = std::max(highest, peak);
    }
    stride *= count;
  }
  return tiles.Tile(dearest);
}

/** Judges a tiling by its first or its dearest tile, its last, and one in the middle, whose halo no edge cuts off. */
TileChoice Judge(const Workload & work, const Tiling & tiles)
{
  Box middle{ tiles.Region.Index, tiles.TileSize };
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    middle.Index[axis] += (tiles.Region.Size[axis] - middle.Size[axis]) / 2;
  }
  TileChoice choice{ tiles, work.Steps.Measure(middle, work.Caps) };
  Cost & largest = choice.Largest;
  const Box first = work.Looks == Scrutiny::Thorough ? DearestTile(work, tiles) : tiles.Tile(0);
  for (const Box & tile : { first, tiles.Tile(tiles.Count() - 1) })
  {
    const Cost cost = work.Steps.Measure(tile, work.Caps);
    largest.Peak = std::max(largest.Peak, cost.Peak);
    largest.LargestBuffer = std::max(largest.LargestBuffer, cost.LargestBuffer);
    largest.MostScalars = std::max(largest.MostScalars, cost.MostScalars);
  }
  const double count = static_cast<double>(tiles.Region.Pixels()) / static_cast<double>(middle.Pixels());
  choice.Overhead = work.Whole.Work > 0 ? largest.Work * count / work.Whole.Work : 1;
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
std::optional<TileChoice> Refine(const Workload & work, const Tiling & tiles, unsigned int penalised)
{
  std::optional<TileChoice> best;
  for (unsigned int axis = Axes; axis-- > 0;)
  {
    if (tiles.TileSize[axis] > 1)
    {
      Tiling finer = tiles;
      const std::int64_t count = DivideUp(tiles.Counts()[axis] * 5, 4);
      finer.TileSize[axis] = std::min(tiles.TileSize[axis] - 1, DivideUp(tiles.Region.Size[axis], count));
      const TileChoice choice = Judge(work, finer);
      if (!best || choice.Overhead * Penalty(finer, penalised) < best->Overhead * Penalty(best->Tiles, penalised))
      {
        best = choice;
      }
    }
  }
  return best;
}

/** Refines until the tiles fit. Only cuts along the first `penalised` axes count as extra work. */
TileChoice Search(
  const Workload & work, const Box & region, std::uint64_t bytes, std::size_t leastTiles, unsigned int penalised)
{
  constexpr double littleOverhead = 1.5;
  TileChoice choice{ { region, region.Size }, work.Whole };
  while (true)
  {
    choice.Fits = FitsIn(choice.Largest, bytes, work.Caps);
    if (choice.Fits && choice.Tiles.Count() >= leastTiles)
    {
      return choice;
    }
    const auto finer = Refine(work, choice.Tiles, penalised);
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

TileChoice ChooseTiles(const Schedule & schedule,
                       const Box & region,
                       std::uint64_t bytes,
                       const Capabilities & caps,
                       std::size_t leastTiles,
                       Scrutiny scrutiny)
{
  const Workload work{ schedule, caps, scrutiny, schedule.Measure(region, caps) };
  // A search puts off the first cut along a penalised axis, and may cut the others too finely meanwhile.
  TileChoice best = Search(work, region, bytes, leastTiles, Axes);
  for (const unsigned int penalised : { 1, 0 })
  {
    const TileChoice choice = best.Fits ? Search(work, region, bytes, leastTiles, penalised) : best;
    best = choice.Fits && choice.Overhead * Penalty(choice.Tiles) < best.Overhead * Penalty(best.Tiles) ? choice : best;
  }
  return best;
}
} // namespace itk::ocl::detail
