#include "itkOpenCLReducer.h"

#include "itkOpenCLChunkedReductions.h"

namespace itk::ocl::detail
{
namespace
{
/** Tells the evaluator what a pass needs. */
class PassDemand : public Operation
{
public:
  PassDemand(const Nodes & inputs, Reducer::Demand demand)
    : Operation(Call("A reduction", InfosOf(inputs), inputs.front()->Info().Pixel.Type))
    , m_Demand(std::move(demand))
  {
  }

  BufferSizes Temporaries(const Box & tile, const Capabilities & caps) const override
  {
    return m_Demand(tile.Pixels(), caps);
  }

private:
  Reducer::Demand m_Demand;
};

/** A node that has these pixels of another on the device, for as long as the pool leaves them there. */
NodePointer OnDevice(const NodePointer & node, const DeviceImage & pixels)
{
  if (const auto held = node->Acquire(); (held && !held->Host) || Queue::IsBorrowed(pixels))
  {
    return node;
  }
  NodePointer copy = ApplyFormula("Copy", { node }, pixels.Pixel.Type, { "a" });
  copy->Keep(pixels);
  return copy;
}

/** A power of two. A kernel may take up to 64 bytes of local memory for each item. */
std::size_t GroupSize(const Capabilities & caps)
{
  std::size_t size = caps.IsCpu ? 1 : 256;
  while (size > 1 && (size > caps.MaximumGroupSize || 64 * size > caps.LocalMemory))
  {
    size /= 2;
  }
  return size;
}
} // namespace

std::int64_t Reducer::MostGroups(std::int64_t pixels)
{
  return std::clamp<std::int64_t>(pixels >> 14, 1, 4096);
}

std::int64_t Reducer::Tile::Groups() const
{
  // Twelve fill whole waves, whether a compute unit holds 2, 3, 4 or 6 groups.
  const std::int64_t pixels = Images.front().Region.Pixels();
  const std::int64_t busy = 12 * static_cast<std::int64_t>(Lane.Device().GetComputeUnits());
  return std::min(MostGroups(pixels), std::max(busy, FewestGroups(pixels)));
}

KernelSource Reducer::Tile::Source(const std::string & file, int packets) const
{
  KernelSource source(file);
  source.GroupSize = GroupSize(Lane.Capabilities());
  source.Defines.SetType("INPUT", Images.front().Pixel.Type).SetType("MASK", Images.back().Pixel.Type);
  source.Defines.Set("HAS_MASK", Images.size() > 1).Set("PACKETS", packets);
  return source;
}

void Reducer::Tile::Launch(const KernelSource & source,
                           const std::string & name,
                           std::int64_t groups,
                           std::vector<OpenCLArgument> arguments) const
{
  const DeviceImage & mask = Images.back();
  const auto items = static_cast<cl_int>(groups * source.GroupSize);
  arguments.insert(arguments.begin(),
                   { Images.front(), mask, MaskValue.CastTo(mask.Pixel.Type), Images.front().Scalars(), items });
  Lane.Kernel(source, name).Launch(items, arguments);
}

Reducer::Reducer(Evaluator & evaluator, NodePointer image, NodePointer mask, const Scalar & maskValue)
  : Region(image->Info().Largest)
  , m_Evaluator(evaluator)
  , m_Inputs{ std::move(image) }
  , m_MaskValue(maskValue)
{
  if (mask)
  {
    m_Inputs.push_back(std::move(mask));
  }
}

void Reducer::Pass(const Demand & demand,
                   const std::function<void()> & start,
                   const std::function<void(const Tile &)> & visit)
{
  if (ChunkedReductions * chunks = ChunkedReductions::Current())
  {
    chunks->Narrow(m_Inputs, Region, 0);
  }
  Nodes kept = m_Inputs;
  m_Evaluator.InTiles(std::make_shared<PassDemand>(m_Inputs, demand),
                      m_Inputs,
                      Region,
                      [&](const TileRun & run)
                      {
                        start();
                        run.ForEach(
                          [&](const Queue & queue, std::size_t /*tile*/, const DeviceImages & images)
                          {
                            visit({ queue, images, m_MaskValue });
                            if (images.front().Region == this->Image()->Info().Largest)
                            {
                              std::transform(m_Inputs.begin(), m_Inputs.end(), images.begin(), kept.begin(), OnDevice);
                            }
                          },
                          Share);
                      });
  m_Inputs = kept;
}

NodePointer SurveyingOperation::Apply(const Nodes & inputs, Evaluator & evaluator, Settings & results) const
{
  const std::lock_guard lock(m_Mutex);
  if (m_Results)
  {
    results = *m_Results;
    return this->Map(inputs.front(), results);
  }
  NodePointer output = this->Survey(inputs, evaluator, results);
  m_Results = results;
  return output;
}
} // namespace itk::ocl::detail
