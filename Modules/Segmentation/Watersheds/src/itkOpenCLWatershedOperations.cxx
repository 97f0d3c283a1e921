#include "itkOpenCLConnectedOperation.h"
#include "itkOpenCLFlooding.h"
#include "itkOpenCLText.h"

namespace itk::ocl::detail
{
namespace
{
class WatershedFromMarkers : public ConnectedOperation
{
public:
  using ConnectedOperation::ConnectedOperation;

  void Verify() const override { this->RequireSameRegion("MarkerImage"); }

  BufferSizes Temporaries(const Box & output, const Capabilities & /*caps*/) const override
  {
    return FloodingTemporaries(output, this->Input().Pixel.Type);
  }

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & results) const override
  {
    if (this->Input(1).Pixel.Type != m_Output.Pixel.Type)
    {
      const Call call(this->Name(), InfosOf(inputs), this->Input(1).Pixel.Type, m_Parameters);
      const NodePointer labels = std::make_shared<WatershedFromMarkers>(call)->Apply(inputs, evaluator, results);
      return ApplyFormula("Cast", { labels }, m_Output.Pixel.Type, { "a" });
    }
    const auto launch = [&](const Queue & queue, const DeviceImages & images, const DeviceImage & output)
    {
      const PixelGraph graph(queue, output.Region, m_Output.Dimension, this->IsFullyConnected());
      FloodFromMarkers(graph, images[0], images[1], m_Parameters.Flag("MarkWatershedLine"), output, evaluator);
    };
    return evaluator.ComputeWhole(this->shared_from_this(), inputs, launch);
  }
};

class Watershed : public ConnectedOperation
{
public:
  using ConnectedOperation::ConnectedOperation;

  void Verify() const override
  {
    if (const auto level = m_Parameters.Real("Level"); !(level >= 0))
    {
      this->Reject(Text("Level=", m_Parameters.Number("Level").ToString(), " is not valid. It must be 0 or more."));
    }
    if (IsReal(m_Output.Pixel.Type))
    {
      this->Reject(Text("labels need an integer output type, not ", UserName(m_Output.Pixel.Type), "."));
    }
  }

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & results) const override
  {
    const NodePointer input = Settled(evaluator, inputs.front());
    Settings settings;
    settings.Set("FullyConnected", this->IsFullyConnected());
    // The level only chooses the markers. As in ITK, it is the input that is flooded.
    NodePointer markers = m_Parameters.Real("Level") == 0
                            ? input
                            : ApplyStep(evaluator,
                                        "HMinima",
                                        { input },
                                        this->Input().Pixel.Type,
                                        Settings(settings).Set("Height", m_Parameters.Number("Level")));
    markers = ApplyStep(evaluator, "RegionalMinima", { markers }, ScalarType::UInt8, settings);
    const Nodes images{ input, ApplyStep(evaluator, "ConnectedComponent", { markers }, m_Output.Pixel.Type, settings) };
    const Call call(this->Name(), InfosOf(images), m_Output.Pixel.Type, m_Parameters);
    return std::make_shared<WatershedFromMarkers>(call)->Apply(images, evaluator, results);
  }
};

Description & AddWatershed(Catalogue & catalogue,
                           const std::string & name,
                           const std::string & summary,
                           const Parameter & markers,
                           Description::Factory make)
{
  Description & description = ConnectedOperation::Add(
    catalogue,
    name,
    summary + " Equal values are flooded by their distance from where the water enters them, and then in raster order.",
    { markers,
      { "MarkWatershedLine", Parameter::Flag, "true", "Whether pixels where two labels meet are 0." },
      ConnectedOperation::FullyConnected() },
    std::move(make));
  description.Accuracy = { AccuracyClass::Exact, "identical without ties" };
  description.Tiles = false;
  description.GivesLabels = description.DiffersByDesign = true;
  return description;
}
} // namespace

void DescribeWatershedOperations(Catalogue & catalogue)
{
  AddWatershed(catalogue,
               "MorphologicalWatershedFromMarkers",
               "Floods the image from markers, and gives each pixel the label that reaches it first.",
               Parameter("MarkerImage", Parameter::Image, "", "The labels to start from; 0 elsewhere.").Required(),
               MakeOperation<WatershedFromMarkers>)
    .Example("MarkerImage=@labels")
    .OutputType = [](const std::vector<ImageInfo> & inputs) { return inputs.back().Pixel.Type; };
  AddWatershed(
    catalogue,
    "MorphologicalWatershed",
    "Floods the image from its regional minima, which are labelled in raster order.",
    { "Level", Parameter::InputPixel, "0", "Minima that are no deeper than this get no label of their own." },
    MakeOperation<Watershed>)
    .Example("Level=10")
    .Gives(ScalarType::UInt32);
}
} // namespace itk::ocl::detail
