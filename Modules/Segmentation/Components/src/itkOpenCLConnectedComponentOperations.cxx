#include "itkOpenCLConnectedOperation.h"
#include "itkOpenCLText.h"
#include "itkOpenCLTileMerge.h"

namespace itk::ocl::detail
{
namespace
{
/** What labelling one tile needs: its seam layers, its output, and a table with a label per component. */
class TileDemand : public Operation
{
public:
  using Operation::Operation;

  Box InputBox(std::size_t /*input*/, const Box & tile) const override
  {
    return TileMerge::Widened(tile, m_Output.Largest);
  }

  BufferSizes Temporaries(const Box & tile, const Capabilities & /*caps*/) const override
  {
    const Box widened = this->InputBox(0, tile);
    BufferSizes sizes = Components::Temporaries(widened);
    const std::uint64_t pixels = widened.Pixels();
    sizes.push_back(pixels * std::max(sizeof(cl_uint), m_Output.Pixel.Size()));
    // The table takes the place of the runs' parents, unless labels are wider than they are.
    sizes.push_back(m_Output.Pixel.Size() > sizeof(cl_uint) ? m_Output.Pixel.Bytes(widened) : 0);
    return sizes;
  }
};

class ConnectedComponent : public Operation
{
public:
  explicit ConnectedComponent(const Call & call)
    : Operation(call)
    , m_IsFullyConnected(call.Parameters.Flag("FullyConnected"))
    , m_Background(call.Parameters.Number("BackgroundValue"))
    , m_Tile(std::make_shared<TileDemand>(call))
  {
    if (IsReal(call.OutputType))
    {
      this->Reject(Text("labels need an integer output type, not ", UserName(call.OutputType), "."));
    }
  }

  Box InputBox(std::size_t /*input*/, const Box & /*output*/) const override { return m_Output.Largest; }

  BufferSizes Temporaries(const Box & output, const Capabilities & /*caps*/) const override
  {
    return Components::Temporaries(output);
  }

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & results) const override
  {
    results.Set("ObjectCount", 0);
    try
    {
      return evaluator.ComputeWhole(this->shared_from_this(),
                                    inputs,
                                    [&](const Queue & queue, const DeviceImages & images, const DeviceImage & output)
                                    {
                                      const Components components = this->Label(queue, images);
                                      components.Paint(output, m_Background);
                                      this->Report(components.Count(), results);
                                    });
    }
    catch (const OpenCLOutOfMemoryError &)
    {
      return this->ApplyInTiles(inputs, evaluator, results);
    }
  }

private:
  Components Label(const Queue & queue, const DeviceImages & images) const
  {
    const BitImage mask(queue, images[0].Region);
    for (const DeviceImage & image : images)
    {
      mask.Pack(queue, image, { 0, false, false }, &image != &images.front());
    }
    return { queue, mask, m_IsFullyConnected };
  }

  void Report(std::uint64_t count, Settings & results) const
  {
    const Scalar highest = Scalar::Highest(m_Output.Pixel.Type);
    if (highest < Scalar(count))
    {
      throw OpenCLError(Text(this->Name(),
                             ": there are ",
                             count,
                             " objects, but the output type ",
                             UserName(m_Output.Pixel.Type),
                             " holds at most ",
                             highest.ToString(),
                             ". Choose a wider output type."));
    }
    results.Set("ObjectCount", count);
  }

  OpenCLBuffer LabelTable(const Queue & queue, const std::vector<std::uint64_t> & ranks) const
  {
    return WithType(m_Output.Pixel.Type,
                    [&](auto zero)
                    {
                      std::vector<decltype(zero)> labels(ranks.size());
                      const auto skipped = m_Background.As<std::uint64_t>();
                      std::transform(ranks.begin(),
                                     ranks.end(),
                                     labels.begin(),
                                     [&](std::uint64_t rank)
                                     { return static_cast<decltype(zero)>(rank + (rank >= skipped ? 1 : 0)); });
                      return queue.Table(labels);
                    });
  }

  /** Labels every tile twice: once to join the seams, and once to paint. That is cheaper than keeping the tiles. */
  NodePointer ApplyInTiles(const Nodes & inputs, Evaluator & evaluator, Settings & results) const
  {
    const HostImage labels = HostImage::Allocate(evaluator.MainQueue(), m_Output.Pixel, m_Output.Largest);
    evaluator.InTiles(m_Tile,
                      inputs,
                      m_Output.Largest,
                      [&](const TileRun & run)
                      {
                        TileMerge seams(run.Tiles());
                        run.ForEach([&](const Queue & queue, std::size_t tile, const DeviceImages & images)
                                    { seams.Add(queue, tile, this->Label(queue, images)); },
                                    0.5);
                        this->Report(seams.Resolve(), results);
                        run.ForEach(
                          [&](const Queue & queue, std::size_t tile, const DeviceImages & images)
                          {
                            const Components components = this->Label(queue, images);
                            const DeviceImage output = labels.AllocateFor(queue, run.Tiles().Tile(tile));
                            components.Paint(output, m_Background, this->LabelTable(queue, seams.Ranks(tile)));
                            labels.Download(queue, output);
                          });
                      });
    return Node::Own(m_Output, labels);
  }

  bool m_IsFullyConnected;
  Scalar m_Background;
  OperationPointer m_Tile;
};
} // namespace

void DescribeConnectedComponentOperations(Catalogue & catalogue)
{
  Description & components =
    catalogue
      .Add("Segmentation",
           "ConnectedComponent",
           "Gives each connected group of non-zero pixels a label, in raster order.",
           { ConnectedOperation::FullyConnected(),
             { "BackgroundValue", Parameter::OutputPixel, "0", "The label of the zero pixels." },
             { "MaskImage", Parameter::Image, "", "Pixels where it is zero count as zero." } },
           MakeOperation<ConnectedComponent>)
      .ExampleOn("mask", "FullyConnected=true")
      .Example("MaskImage=@other");
  components.Gives(ScalarType::UInt32);
  components.NeedsWholeImage = true;
  components.GivesLabels = true;
}
} // namespace itk::ocl::detail
