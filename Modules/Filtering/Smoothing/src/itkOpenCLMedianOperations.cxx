#include "itkOpenCLBlockRanks.h"
#include "itkOpenCLCatalogue.h"
#include "itkOpenCLItemGrid.h"
#include "itkOpenCLMedianNetwork.h"
#include "itkOpenCLStagedPlanes.h"
#include "itkOpenCLText.h"

namespace itk::ocl::detail
{
namespace
{
/** A larger window no longer fits in a GPU's registers. */
constexpr std::int64_t LargestNetwork = 125;

/** Window pixels that one launch of the bisection visits in each pass. */
constexpr std::int64_t ReadsPerLaunch = std::int64_t{ 1 } << 31;

class Median : public Operation
{
public:
  explicit Median(const Call & call)
    : Operation(call)
  {
    m_Radius = call.Parameters.PerAxis("Radius");
    m_Window = Box::Around(m_Radius);
    if (m_Window.Pixels() > std::numeric_limits<cl_int>::max())
    {
      this->Reject(
        Text("the Radius gives a window of ", m_Window.Pixels(), " pixels, but at most 2^31 - 1 are allowed."));
    }
  }

  BufferSizes Temporaries(const Box & output, const Capabilities & caps) const override
  {
    if (const auto blocks = this->ByBlocks(caps))
    {
      return blocks->Temporaries(output, this->Input().Pixel, caps);
    }
    const bool widens = caps.IsCpu && m_Window.Pixels() <= LargestNetwork;
    return widens ? BufferSizes{ this->Input().Pixel.Bytes(this->WidenedRows(output, caps)) } : BufferSizes{};
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    if (const auto blocks = this->ByBlocks(queue.Capabilities()))
    {
      blocks->Launch(queue, inputs[0], output);
    }
    else if (m_Window.Pixels() > LargestNetwork)
    {
      this->LaunchBisection(queue, inputs[0], output);
    }
    else if (const auto shape = this->StagedShape(queue.Capabilities()))
    {
      KernelSource source("MedianStaged");
      source.Generated = MedianNetwork::For(m_Radius, true)->Code;
      shape->Launch(queue, std::move(source), "median", inputs[0], output);
    }
    else
    {
      this->LaunchNetwork(queue, inputs[0], output);
    }
  }

private:
  /** A window that is mostly outside the image is left to the bisection, which reads a border pixel once. */
  std::optional<BlockRanks> ByBlocks(const Capabilities & caps) const
  {
    if (m_Window.Pixels() <= LargestNetwork ||
        m_Window.Pixels() > 16 * Box{ m_Output.Largest.Index, m_Window.Size }.Intersection(m_Output.Largest).Pixels())
    {
      return std::nullopt;
    }
    BlockRanks blocks = BlockRanks::ForMedian(m_Radius);
    return blocks.Fits(caps) ? std::optional(std::move(blocks)) : std::nullopt;
  }

  std::optional<StagedPlanes> StagedShape(const Capabilities & caps) const
  {
    if (caps.IsCpu || m_Radius[3] > 0)
    {
      return std::nullopt;
    }
    const auto network = MedianNetwork::For(m_Radius, true);
    StagedPlanes shape = StagedPlanes::ForKeys(m_Radius, this->Input().Pixel.Type, caps);
    shape.Rows = network->Axis == 1 ? network->Outputs : network->Rows;
    shape.Depth = network->Outputs;
    return shape.Fits(caps) ? std::optional(shape) : std::nullopt;
  }

  std::int64_t NetworkWidth(const Capabilities & caps) const
  {
    const auto size = static_cast<std::int64_t>(SizeOf(this->Input().Pixel.Type));
    return caps.IsCpu ? std::min<std::int64_t>(16, 32 / size) : 1;
  }

  Box WidenedRows(const Box & output, const Capabilities & caps) const
  {
    Box rows = this->InputBox(0, output);
    rows.Index[0] = output.Index[0] - m_Radius[0];
    rows.Size[0] = DivideUp(output.Size[0], this->NetworkWidth(caps)) * this->NetworkWidth(caps) + 2 * m_Radius[0];
    return rows;
  }

  void LaunchNetwork(const Queue & queue, const DeviceImage & input, const DeviceImage & output) const
  {
    const auto network = MedianNetwork::For(m_Radius, false);
    Extent block{ this->NetworkWidth(queue.Capabilities()), 1, 1, 1 };
    block[network->Axis] = network->Outputs;
    KernelSource source("MedianNetwork", this->TypeDefines());
    source.Defines.Set("WIDTH", block[0]).Set("OUTPUTS", network->Outputs).Set("RADIUS_X", m_Radius[0]);
    source.Defines.Set(
      "STEP", Text("((int4)(0, ", network->Axis == 1, ", ", network->Axis == 2, ", ", network->Axis == 3, "))"));
    source.Generated = network->Code;
    source.GroupSize =
      queue.Capabilities().IsCpu ? 1 : std::min<std::size_t>(128, queue.Capabilities().MaximumGroupSize);

    DeviceImage rows = input;
    if (queue.Capabilities().IsCpu)
    {
      rows = DeviceImage(queue, input.Pixel, this->WidenedRows(output.Region, queue.Capabilities()));
      queue.Kernel(source, "widen")(input.Region.Pixels() / input.Region.Size[0],
                                    input,
                                    rows,
                                    input.Size4(),
                                    input.StartOf(rows).s[0],
                                    rows.Size4().s[0]);
    }
    const Box grid = GridOf(output.Region, block);
    queue.Kernel(source, "median")(grid.Pixels(),
                                   rows,
                                   output,
                                   input.Size4(),
                                   rows.Size4().s[0],
                                   input.StartOf(output),
                                   output.Size4(),
                                   ToInt4(grid.Size));
  }

  void LaunchBisection(const Queue & queue, const DeviceImage & input, const DeviceImage & output) const
  {
    const std::int64_t width = queue.Capabilities().IsCpu && SizeOf(input.Pixel.Type) < 8 ? 8 : 4;
    KernelSource source("MedianBisection", this->TypeDefines().Set("WIDTH", width));
    source.GroupSize = queue.Capabilities().IsCpu ? 1 : 0;
    const std::int64_t reads = Box{ input.Region.Index, m_Window.Size }.Intersection(input.Region).Pixels();
    source.ItemsPerLaunch = std::clamp<std::int64_t>(ReadsPerLaunch / reads, 1024, 1 << 30);
    const Box grid = GridOf(output.Region, { width, 1, 1, 1 });
    queue.Kernel(source, "median")(grid.Pixels(),
                                   input,
                                   output,
                                   input.Size4(),
                                   ToInt4(m_Radius),
                                   input.StartOf(output),
                                   output.Size4(),
                                   ToInt4(grid.Size));
  }

  Box m_Window;
};
} // namespace

void DescribeMedianOperations(Catalogue & catalogue)
{
  catalogue
    .Add(
      "Smoothing",
      "Median",
      "Removes speckle and keeps edges, by the median of a box around each pixel.",
      { Parameter("Radius", Parameter::Integer, "1", "Half the box, in pixels.").PerAxis().Within(0, MaximumRadius) },
      MakeOperation<Median>)
    .Example("Radius=1")
    .Example("Radius=7,4,1")
    .PickingValues()
    .KeepingMask();
}
} // namespace itk::ocl::detail
