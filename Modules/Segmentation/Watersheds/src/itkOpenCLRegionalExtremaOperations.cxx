#include "itkOpenCLConnectedOperation.h"
#include "itkOpenCLPixelGraph.h"
#include "itkOpenCLRegionGrowing.h"
#include "itkOpenCLSummary.h"

namespace itk::ocl::detail
{
namespace
{
/** The kinds of pixel of RegionalExtrema.cl. */
class ExtremumKinds : public Operation
{
public:
  ExtremumKinds(const Call & call, bool isMaxima, bool isFullyConnected)
    : Operation(call)
    , m_IsMaxima(isMaxima)
    , m_IsFullyConnected(isFullyConnected)
  {
    m_Radius = { 2, 2, 2, 2 };
  }

  BufferSizes Temporaries(const Box & output, const Capabilities & /*caps*/) const override
  {
    const Box box = this->InputBox(0, output);
    BufferSizes sizes = PixelGraph::Temporaries(box);
    sizes.insert(sizes.end(), box == output ? 1 : 3, box.Pixels());
    return sizes;
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    const DeviceImage & input = inputs.front();
    const ScalarType type = input.Pixel.Type;
    const PixelGraph graph(queue, input.Region, m_Output.Dimension, m_IsFullyConnected);
    KernelSource source = graph.Source("RegionalExtrema");
    source.Defines.SetType("INPUT", type).SetType("LEVEL", PixelGraph::LevelType(type));
    const DeviceImage isSlope = graph.NewImage(ScalarType::UInt8);
    const DeviceImage kinds = input.Region == output.Region ? output : graph.NewImage(ScalarType::UInt8);
    graph.Launch(
      queue.Kernel(source, "findSlopes"), graph.Items(), { input, isSlope, PixelGraph::Flip(type, m_IsMaxima) });
    graph.Launch(queue.Kernel(source, "findLeaks"), graph.Items(), { input, isSlope, kinds });
    if (input.Region != output.Region)
    {
      queue.Copy(kinds.Cropped(queue, output.Region), { 0, { output.GetSize(), 1, 1, 1 } }, output);
    }
  }

private:
  bool m_IsMaxima;
  bool m_IsFullyConnected;
};

class RegionalExtrema : public ConnectedOperation
{
public:
  using ConnectedOperation::ConnectedOperation;

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & /*results*/) const override
  {
    const bool isMaxima = this->Name() == "RegionalMaxima";
    const Call call(this->Name(), InfosOf(inputs), ScalarType::UInt8);
    NodePointer kinds = Node::Defer(std::make_shared<ExtremumKinds>(call, isMaxima, this->IsFullyConnected()), inputs);
    RegionGrowing growth;
    growth.IsFullyConnected = this->IsFullyConnected();
    growth.SeedValue = 2;
    growth.Reached = growth.Closed = m_Parameters.Number("BackgroundValue");
    growth.Unreached = m_Parameters.Number("ForegroundValue");
    if (!m_Parameters.Flag(isMaxima ? "FlatIsMaxima" : "FlatIsMinima"))
    {
      // Only a flat image has no slope.
      Reducer pixels(evaluator, kinds);
      growth.Unreached = Summary::Extremes(pixels).Minimum() == Scalar(0) ? growth.Unreached : growth.Closed;
      kinds = pixels.Image();
    }
    return growth.Apply(evaluator, this->Name(), kinds, m_Output.Pixel.Type);
  }
};
} // namespace

void DescribeRegionalExtremaOperations(Catalogue & catalogue)
{
  for (const auto & [kind, neighbours] :
       { std::pair<std::string, std::string>("Maxima", "lower"), { "Minima", "higher" } })
  {
    ConnectedOperation::Add(
      catalogue,
      "Regional" + kind,
      "Marks each connected group of equal pixels whose neighbours are all " + neighbours + ".",
      { Parameter("ForegroundValue", Parameter::OutputPixel, "1", "The value of the marked pixels.").InItk("highest"),
        Parameter("BackgroundValue", Parameter::OutputPixel, "0", "The value of the others.").InItk("lowest"),
        { "FlatIs" + kind, Parameter::Flag, "true", "Whether an image of one value is marked." },
        ConnectedOperation::FullyConnected() },
      MakeOperation<RegionalExtrema>)
      .Example("ForegroundValue=1 FullyConnected=true")
      .InSimpleItkOrder("BackgroundValue ForegroundValue FullyConnected FlatIs" + kind)
      .Gives(ScalarType::UInt32);
  }
}
} // namespace itk::ocl::detail
