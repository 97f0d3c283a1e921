#include "itkOpenCLStagedPlanes.h"

#include "itkOpenCLItemGrid.h"

namespace itk::ocl::detail
{
namespace
{
/** The items of a group. A device that has fewer takes other kernels. */
constexpr std::int64_t GroupItems = 128;

/** A longer walk spreads the cost of its first planes, but leaves fewer groups to keep a large GPU busy. */
constexpr std::int64_t LongestWalk = 64;
constexpr std::int64_t ShortestWalk = 8;
constexpr std::int64_t EnoughGroups = 2000;

/** An item holds its share of a plane in registers. */
constexpr std::int64_t MostLoads = 48;

/** Keeps the largest windows clear of display watchdogs. */
constexpr std::int64_t OutputsPerLaunch = 1 << 28;

/** The items that lie side by side along x. A wider tile wastes less of memory's lines, but has more margin. */
std::int64_t TeamOf(const StagedPlanes & shape)
{
  return shape.Width == 1 && shape.Rows >= 4 * shape.Radius[1] ? 64 : 32;
}

std::int64_t CellsOf(const StagedPlanes & shape)
{
  const std::int64_t team = TeamOf(shape);
  const std::int64_t pitch = (team + 2 * DivideUp(shape.Radius[0] * shape.Components, shape.Width)) * shape.Width;
  return pitch * (GroupItems / team * shape.Rows + 2 * shape.Radius[1]);
}
} // namespace

StagedPlanes StagedPlanes::ForKeys(const Extent & radius, ScalarType type, const Capabilities & caps)
{
  const bool makesPairs = caps.PrefersPairs && SizeOf(type) <= 2;
  StagedPlanes shape{ radius, 1, makesPairs ? 2 : SizeOf(type) };
  shape.Width = makesPairs ? 2 : 1;
  return shape;
}

std::uint64_t StagedPlanes::LocalBytes() const
{
  return (Radius[2] > 0 ? 2 : 1) * CellsOf(*this) * CellSize;
}

bool StagedPlanes::Fits(const Capabilities & caps, std::uint64_t extra) const
{
  return !caps.IsCpu && Radius[3] == 0 && caps.MaximumGroupSize >= static_cast<std::size_t>(GroupItems) &&
         CellsOf(*this) <= MostLoads * GroupItems && this->LocalBytes() + extra < caps.LocalMemory;
}

void StagedPlanes::Launch(const Queue & queue,
                          KernelSource source,
                          const std::string & kernel,
                          const DeviceImage & input,
                          const DeviceImage & output,
                          const std::vector<OpenCLArgument> & more) const
{
  const std::int64_t team = TeamOf(*this);
  Box scalars = output.Region;
  scalars.Size[0] *= Components;
  Extent tile{ team * Width, GroupItems / team * Rows, Radius[2] == 0 ? 1 : Depth > 0 ? Depth : LongestWalk, 1 };
  while (Depth == 0 && tile[2] > ShortestWalk && GridOf(scalars, tile).Pixels() < EnoughGroups)
  {
    tile[2] /= 2;
  }
  const Box grid = GridOf(scalars, tile);

  source.Defines.SetType("INPUT", input.Pixel.Type).SetType("OUTPUT", output.Pixel.Type);
  source.Defines.Set("RADIUS_X", Radius[0]).Set("RADIUS_Y", Radius[1]).Set("RADIUS_Z", Radius[2]);
  source.Defines.Set("COMPONENTS", Components).Set("ROWS", Rows).Set("WIDTH", Width).Set("TEAM", team);
  source.Defines.Set("BORDER", static_cast<int>(Edge));
  source.GroupSize = GroupItems;
  source.ItemsPerLaunch = OutputsPerLaunch / (Width * Rows * tile[2]);
  std::vector<OpenCLArgument> arguments{ input,
                                         output,
                                         input.Size4(),
                                         input.StartOf(output),
                                         output.Size4(),
                                         ToInt4(grid.Size),
                                         static_cast<cl_int>(DivideUp(scalars.Size[2], grid.Size[2])),
                                         Outside.CastTo(input.Pixel.Type) };
  arguments.insert(arguments.end(), more.begin(), more.end());
  queue.Kernel(source, kernel).Launch(grid.Pixels() * GroupItems, arguments);
}
} // namespace itk::ocl::detail
