#ifndef itkOpenCLPlan_h
#define itkOpenCLPlan_h

#include "itkOpenCLSchedule.h"

namespace itk::ocl::detail
{
/** How some work will run. */
struct Plan
{
  Schedule Steps;
  Tiling Tiles;

  /** Each works on one tile at a time. */
  std::vector<Queue> Lanes;

  /** The most bytes that the tiles in flight on one device hold. */
  std::uint64_t Peak = 0;
};

struct TileChoice
{
  Tiling Tiles;
  Cost Largest;
  bool Fits = false;

  /** The work of all tiles, halos included, over the work of one tile. */
  double Overhead = 1;
};

/** Three tiles usually tell what all need. But one that lies on a seam, or far displacements, may need much more. */
enum class Scrutiny
{
  Usual,
  Thorough
};

bool FitsIn(const Cost & cost, std::uint64_t bytes, const Capabilities & caps);

/** The largest tiles that fit in `bytes`, and at least `leastTiles` of them where that adds little work. If none
 * fits, the smallest. */
TileChoice ChooseTiles(const Schedule & schedule,
                       const Box & region,
                       std::uint64_t bytes,
                       const Capabilities & caps,
                       std::size_t leastTiles,
                       Scrutiny scrutiny);
} // namespace itk::ocl::detail

#endif
