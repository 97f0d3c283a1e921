#include "itkOpenCLRegionGrowing.h"

#include "itkOpenCLTileMerge.h"

namespace itk::ocl::detail
{
namespace
{
/** Grows in one tile or in tiles, and tells the evaluator what either needs. */
class Grower : public Operation
{
public:
  Grower(const Call & call, RegionGrowing growth, bool holdsOutput)
    : Operation(call)
    , m_Growth(std::move(growth))
    , m_HoldsOutput(holdsOutput)
  {
  }

  Box InputBox(std::size_t /*input*/, const Box & tile) const override
  {
    return TileMerge::Widened(tile, m_Output.Largest);
  }

  BufferSizes Temporaries(const Box & tile, const Capabilities & /*caps*/) const override
  {
    const Box box = this->InputBox(0, tile);
    const std::uint64_t mostComponents = DivideUp(box.Size[0], 2) * Product(box.Size, 1, Axes);
    // The components' flags take the place of the runs' parents.
    BufferSizes sizes = Components::Temporaries(box);
    sizes.push_back(BitImage::WordsFor(box) * sizeof(cl_uint));
    sizes.push_back(this->PointsIn(box).size() * sizeof(cl_int4));
    sizes.push_back(mostComponents * m_Output.Pixel.Size());
    // A seam's layer, or the output.
    sizes.push_back(m_HoldsOutput ? box.Pixels() * std::max(sizeof(cl_uint), m_Output.Pixel.Size()) : 0);
    sizes.push_back(m_HoldsOutput && m_Growth.KeepsInput ? m_Output.Pixel.Bytes(tile) : 0);
    return sizes;
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    const Components components = this->Label(queue, inputs.front());
    this->Paint(queue, components, components.Seeded(this->Seeds(queue, inputs.front())), inputs.front(), output);
  }

  /** Labels every tile twice: once to join the seams and find the seeds, and once to paint. */
  void GrowInTiles(const TileRun & run, const HostImage & target) const
  {
    TileMerge seams(run.Tiles());
    std::vector<std::vector<cl_uint>> flags(run.Tiles().Count());
    run.ForEach(
      [&](const Queue & queue, std::size_t tile, const DeviceImages & images)
      {
        const Components components = this->Label(queue, images.front());
        seams.Add(queue, tile, components);
        flags[tile] = queue.Read<cl_uint>(components.Seeded(this->Seeds(queue, images.front())), components.Count());
      },
      0.5);
    std::vector<bool> isSeeded(seams.Resolve());
    for (std::size_t tile = 0; tile < flags.size(); ++tile)
    {
      const std::vector<std::uint64_t> ranks = seams.Ranks(tile);
      for (std::size_t part = 0; part < ranks.size(); ++part)
      {
        isSeeded[ranks[part]] = isSeeded[ranks[part]] || flags[tile][part] != 0;
      }
    }
    run.ForEach(
      [&](const Queue & queue, std::size_t tile, const DeviceImages & images)
      {
        const std::vector<std::uint64_t> ranks = seams.Ranks(tile);
        std::transform(ranks.begin(),
                       ranks.end(),
                       flags[tile].begin(),
                       [&](std::uint64_t rank) { return isSeeded[rank] ? 1U : 0U; });
        const Components components = this->Label(queue, images.front());
        const DeviceImage output = target.AllocateFor(queue, run.Tiles().Tile(tile));
        this->Paint(queue, components, queue.Table(flags[tile]), images.front(), output);
        target.Download(queue, output);
      });
  }

private:
  Components Label(const Queue & queue, const DeviceImage & input) const
  {
    const BitImage mask(queue, input.Region);
    mask.Pack(queue, input, m_Growth.Open);
    return { queue, mask, m_Growth.IsFullyConnected };
  }

  std::vector<cl_int4> PointsIn(const Box & box) const
  {
    std::vector<cl_int4> points;
    for (const Extent & index : m_Growth.Points)
    {
      if (const Box point{ index, { 1, 1, 1, 1 } }; box.Contains(point))
      {
        points.push_back(ToInt4(point.OffsetIn(box)));
      }
    }
    return points;
  }

  BitImage Seeds(const Queue & queue, const DeviceImage & input) const
  {
    BitImage seeds(queue, input.Region);
    if (m_Growth.SeedValue)
    {
      seeds.Pack(queue, input, { *m_Growth.SeedValue });
    }
    else if (m_Growth.StartsAtBorder)
    {
      Extent first{ -1, -1, -1, -1 };
      Extent last = first;
      for (unsigned int axis = 0; axis < m_Output.Dimension; ++axis)
      {
        first[axis] = input.Region.Index[axis] == m_Output.Largest.Index[axis] ? 0 : -1;
        last[axis] = input.Region.Size[axis] - (input.Region.End(axis) == m_Output.Largest.End(axis) ? 1 : 0);
      }
      queue.Kernel({ "SeedRuns" }, "seedBorder")(seeds.Words(), seeds, seeds.Grid(), ToInt4(first), ToInt4(last));
    }
    else
    {
      const std::vector<cl_int4> points = this->PointsIn(input.Region);
      const auto count = static_cast<cl_int>(points.size());
      queue.Fill(seeds, cl_uint{ 0 });
      queue.Kernel({ "SeedRuns" }, "seedPoints")(count, seeds, queue.Table(points), seeds.Grid(), count);
    }
    return seeds;
  }

  void Paint(const Queue & queue,
             const Components & components,
             const OpenCLBuffer & flags,
             const DeviceImage & input,
             const DeviceImage & output) const
  {
    const ScalarType type = output.Pixel.Type;
    const OpenCLBuffer table =
      components.TableOf(flags, m_Growth.Reached.CastTo(type), m_Growth.Unreached.CastTo(type));
    components.Paint(
      output, m_Growth.Closed, table, m_Growth.KeepsInput ? input.Cropped(queue, output.Region) : DeviceImage());
  }

  RegionGrowing m_Growth;
  bool m_HoldsOutput;
};
} // namespace

NodePointer RegionGrowing::Apply(Evaluator & evaluator,
                                 const std::string & name,
                                 const NodePointer & input,
                                 ScalarType outputType) const
{
  const Call call(name, { input->Info() }, outputType);
  try
  {
    return evaluator.ComputeWhole(std::make_shared<Grower>(call, *this, false), { input }, {});
  }
  catch (const OpenCLOutOfMemoryError &)
  {
    const auto grower = std::make_shared<Grower>(call, *this, true);
    const ImageInfo & info = grower->Output();
    const HostImage output = HostImage::Allocate(evaluator.MainQueue(), info.Pixel, info.Largest);
    evaluator.InTiles(grower, { input }, info.Largest, [&](const TileRun & run) { grower->GrowInTiles(run, output); });
    return Node::Own(info, output);
  }
}
} // namespace itk::ocl::detail
