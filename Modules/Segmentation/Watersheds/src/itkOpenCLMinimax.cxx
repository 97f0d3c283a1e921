#include "itkOpenCLMinimax.h"

namespace itk::ocl::detail
{
namespace
{
/** The pixels whose shores one group lists. */
constexpr std::int64_t PlotPixels = 4096;

/** With basin 0. No two neighbours are both the bottom of a basin. */
std::uint64_t MostBasins(std::int64_t pixels)
{
  return pixels / 2 + 2;
}

KernelSource MinimaxSource(const PixelGraph & graph, const DeviceImage & levels)
{
  const Capabilities & caps = graph.Lane().Capabilities();
  KernelSource source = graph.Source("Minimax");
  source.Defines.SetType("LEVEL", levels.Pixel.Type).Set("PLOT", PlotPixels);
  source.GroupSize = caps.IsCpu ? 1 : std::min<std::size_t>(256, caps.MaximumGroupSize);
  return source;
}
} // namespace

bool RaiseToPasses(const PixelGraph & graph,
                   const DeviceImage & levels,
                   const DeviceImage & starts,
                   Evaluator & evaluator)
{
  const Queue & queue = graph.Lane();
  const KernelSource source = MinimaxSource(graph, levels);
  const auto kernel = [&](const std::string & name) { return queue.Kernel(source, name); };
  const DeviceImage basins = graph.NewImage(ScalarType::UInt32);
  const OpenCLBuffer springs = queue.Allocate(MostBasins(graph.Pixels()) * sizeof(cl_uint));
  const OpenCLBuffer tally = queue.Table(std::vector<cl_uint>{ 0, 0 });
  const std::int64_t plots = DivideUp(graph.Pixels(), PlotPixels);
  const std::int64_t plotItems = plots * static_cast<std::int64_t>(source.GroupSize);
  graph.Launch(kernel("descend"), plotItems, { levels, starts, basins, springs, tally });
  const auto found = queue.Read<cl_int>(tally, 2);
  if (found[1] != 0 || found[0] == 0)
  {
    return found[1] == 0;
  }
  graph.FollowLinks(basins);

  const DeviceImage shores = graph.NewImage(ScalarType::UInt16);
  const OpenCLBuffer shoreCounts = queue.Allocate(plots * sizeof(cl_uint));
  const auto onShores = [&](const std::string & name, std::vector<OpenCLArgument> arguments)
  {
    arguments.insert(arguments.begin(), { levels, starts, basins, shores, shoreCounts });
    graph.Launch(kernel(name), plotItems, std::move(arguments));
  };
  onShores("listShores", { springs });

  const cl_int count = found[0] + 1;
  const OpenCLBuffer exits = queue.Allocate(count * levels.Pixel.Size());
  const OpenCLBuffer targets = queue.Allocate(count * sizeof(cl_uint));
  const OpenCLBuffer links = queue.Allocate(count * sizeof(cl_uint));
  for (bool isFirst = true; isFirst || queue.Read<cl_uint>(tally, 1).front() != 0; isFirst = false)
  {
    evaluator.Advance(0.05);
    if (!isFirst)
    {
      graph.FollowLinks(links);
    }
    kernel("openBasins")(graph.ItemsFor(count), links, exits, targets, count, isFirst);
    for (std::size_t word = 0; word < levels.Pixel.Size() / sizeof(cl_uint); ++word)
    {
      onShores("findExits", { links, springs, exits, static_cast<cl_int>(word) });
    }
    onShores("chooseTargets", { links, exits, targets });
    queue.Fill(tally, cl_uint{ 0 });
    kernel("linkBasins")(graph.ItemsFor(count), links, exits, targets, tally, count);
  }
  kernel("fillBasins")(graph.Runs(), levels, basins, exits, graph.Pixels());
  return true;
}

DeviceImage StartsAtBorders(const PixelGraph & graph, const DeviceImage & levels)
{
  DeviceImage starts = graph.NewImage(levels.Pixel.Type);
  graph.Launch(graph.Lane().Kernel(MinimaxSource(graph, levels), "startAtBorders"), graph.Items(), { levels, starts });
  return starts;
}

BufferSizes MinimaxTemporaries(const Box & region, ScalarType pixel)
{
  const std::uint64_t pixels = region.Pixels();
  const std::uint64_t level = SizeOf(PixelGraph::LevelType(pixel));
  const std::uint64_t basins = MostBasins(region.Pixels());
  BufferSizes sizes = PixelGraph::Temporaries(region);
  sizes.insert(sizes.end(), { pixels * level, pixels * level, pixels * sizeof(cl_uint), 2 * sizeof(cl_uint) });
  sizes.insert(sizes.end(),
               { pixels * sizeof(cl_ushort), DivideUp(region.Pixels(), PlotPixels) * sizeof(cl_uint), basins * level });
  sizes.insert(sizes.end(), 3, basins * sizeof(cl_uint));
  return sizes;
}
} // namespace itk::ocl::detail
