#include "itkOpenCLLabelPass.h"

#include "itkOpenCLChunkedReductions.h"
#include "itkOpenCLScan.h"

namespace itk::ocl::detail
{
namespace
{
class NeighbourDemand : public Operation
{
public:
  NeighbourDemand(const Nodes & inputs, Reducer::Demand demand)
    : Operation(Call("Measure", InfosOf(inputs), inputs.front()->Info().Pixel.Type))
    , m_Demand(std::move(demand))
  {
    m_Radius = { 1, 1, 1, 1 };
  }

  BufferSizes Temporaries(const Box & tile, const Capabilities & caps) const override
  {
    return m_Demand(this->InputBox(0, tile).Pixels(), caps);
  }

private:
  Reducer::Demand m_Demand;
};
} // namespace

void PassWithNeighbours(Evaluator & evaluator,
                        const Nodes & inputs,
                        const Reducer::Demand & demand,
                        const std::function<void()> & start,
                        const std::function<void(const Queue &, const Box &, const DeviceImages &)> & visit)
{
  Nodes nodes = inputs;
  Box region = inputs.front()->Info().Largest;
  if (ChunkedReductions * chunks = ChunkedReductions::Current())
  {
    chunks->Narrow(nodes, region, 1);
  }
  evaluator.InTiles(std::make_shared<NeighbourDemand>(nodes, demand),
                    nodes,
                    region,
                    [&](const TileRun & run)
                    {
                      start();
                      run.ForEach([&](const Queue & queue, std::size_t tile, const DeviceImages & images)
                                  { visit(queue, run.Tiles().Tile(tile), images); },
                                  0.2);
                    });
}

OpenCLBuffer ListOf(const Queue & queue,
                    const OpenCLKernel & kernel,
                    std::int64_t items,
                    std::size_t entryBytes,
                    std::vector<OpenCLArgument> arguments)
{
  const OpenCLBuffer places = queue.Allocate((items + 1) * sizeof(cl_uint));
  queue.Fill(places, cl_uint{ 0 });
  arguments.insert(arguments.begin(), { static_cast<cl_int>(items), places, OpenCLBuffer() });
  kernel.Launch(items, arguments);
  ExclusiveScan(queue, places);
  OpenCLBuffer list = queue.Allocate(queue.Read<cl_uint>(places, 1, items).front() * entryBytes);
  if (list.GetSize() > 0)
  {
    arguments[2] = list;
    kernel.Launch(items, arguments);
  }
  return list;
}

BufferSizes ListTemporaries(std::int64_t items, std::uint64_t mostBytes)
{
  BufferSizes sizes = ScanTemporaries(items + 1);
  sizes.insert(sizes.end(), { (items + 1) * sizeof(cl_uint), mostBytes });
  return sizes;
}
} // namespace itk::ocl::detail
