#include "itkOpenCLMinimax.h"

namespace itk::ocl::detail
{
namespace
{
OpenCLKernel MinimaxKernel(const PixelGraph & graph, const DeviceImage & levels, const std::string & name)
{
  return graph.Lane().Kernel({ "Minimax", OpenCLDefines().SetType("LEVEL", levels.Pixel.Type) }, name);
}
} // namespace

bool RaiseToPasses(const PixelGraph & graph,
                   const DeviceImage & levels,
                   const DeviceImage & starts,
                   Evaluator & evaluator)
{
  const Queue & queue = graph.Lane();
  const auto kernel = [&](const std::string & name) { return MinimaxKernel(graph, levels, name); };
  const DeviceImage basins = graph.NewImage(ScalarType::UInt32);
  const OpenCLBuffer tally = queue.Table(std::vector<cl_uint>{ 0, 0 });
  graph.Launch(kernel("descend"), graph.Items(), { levels, starts, basins, tally });
  if (queue.Read<cl_uint>(tally, 1, 1).front() != 0)
  {
    return false;
  }
  graph.FollowLinks(basins);
  while (const cl_int unfinished = queue.Read<cl_int>(tally, 1).front())
  {
    evaluator.Advance(0.05);
    const cl_int count = unfinished + 1;
    const OpenCLBuffer exits = queue.Allocate(count * levels.Pixel.Size());
    const OpenCLBuffer targets = queue.Allocate(count * sizeof(cl_uint));
    const OpenCLBuffer links = queue.Allocate(count * sizeof(cl_uint));
    queue.Fill(exits, cl_uint{ CL_UINT_MAX });
    queue.Fill(targets, cl_uint{ CL_UINT_MAX });
    queue.Fill(tally, cl_uint{ 0 });
    for (std::size_t word = 0; word < levels.Pixel.Size() / sizeof(cl_uint); ++word)
    {
      graph.Launch(kernel("findExits"), graph.Items(), { levels, starts, basins, exits, static_cast<cl_int>(word) });
    }
    graph.Launch(kernel("chooseTargets"), graph.Items(), { levels, starts, basins, exits, targets });
    kernel("linkBasins")(graph.ItemsFor(count), targets, links, tally, count);
    graph.FollowLinks(links);
    kernel("mergeBasins")(graph.Items(), levels, basins, exits, links, graph.Pixels());
  }
  return true;
}

DeviceImage StartsAtBorders(const PixelGraph & graph, const DeviceImage & levels)
{
  DeviceImage starts = graph.NewImage(levels.Pixel.Type);
  graph.Launch(MinimaxKernel(graph, levels, "startAtBorders"), graph.Items(), { levels, starts });
  return starts;
}

BufferSizes MinimaxTemporaries(const Box & region, ScalarType pixel)
{
  const std::uint64_t pixels = region.Pixels();
  const std::uint64_t level = SizeOf(PixelGraph::LevelType(pixel));
  // No two neighbours are both the bottom of a basin.
  const std::uint64_t basins = pixels / 2 + 2;
  BufferSizes sizes = PixelGraph::Temporaries(region);
  sizes.insert(sizes.end(), { pixels * level, pixels * level, pixels * sizeof(cl_uint), 2 * sizeof(cl_uint) });
  sizes.insert(sizes.end(), { basins * level, basins * sizeof(cl_uint), basins * sizeof(cl_uint) });
  return sizes;
}
} // namespace itk::ocl::detail
