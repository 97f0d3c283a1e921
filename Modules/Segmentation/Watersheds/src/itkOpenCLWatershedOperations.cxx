#include "itkOpenCLConnectedOperation.h"
#include "itkOpenCLFlooding.h"
#include "itkOpenCLText.h"

namespace itk::ocl::detail
{
namespace
{
NodePointer InsideOf(const NodePointer & mask)
{
  return ApplyFormula("Mask", { mask }, ScalarType::UInt8, { "a != 0" });
}

class WatershedFromMarkers : public ConnectedOperation
{
public:
  using ConnectedOperation::ConnectedOperation;

  void Verify() const override
  {
    this->RequireSameRegion("MarkerImage");
    this->RequireSameRegion("MaskImage", this->InputCount() - 1);
  }

  BufferSizes Temporaries(const Box & output, const Capabilities & /*caps*/) const override
  {
    return FloodingTemporaries(output, this->Input().Pixel.Type);
  }

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & /*results*/) const override
  {
    const ScalarType type = this->Input(1).Pixel.Type;
    Nodes images = inputs;
    if (inputs.size() > 2)
    {
      images[2] = InsideOf(inputs[2]);
      images[1] = ApplyFormula("Mask", { inputs[1], images[2] }, type, { "b != 0 ? a : 0" });
    }
    const auto launch = [&](const Queue & queue, const DeviceImages & held, const DeviceImage & output)
    {
      const PixelGraph graph(queue, output.Region, m_Output.Dimension, this->IsFullyConnected());
      const OpenCLBuffer mask = held.size() > 2 ? held[2] : DeviceImage();
      FloodFromMarkers(graph, held[0], held[1], mask, m_Parameters.Flag("MarkWatershedLine"), output, evaluator);
    };
    const auto flooding =
      std::make_shared<WatershedFromMarkers>(Call(this->Name(), InfosOf(images), type, m_Parameters));
    const NodePointer labels = evaluator.ComputeWhole(flooding, images, launch);
    return type == m_Output.Pixel.Type ? labels : ApplyFormula("Cast", { labels }, m_Output.Pixel.Type, { "a" });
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
    this->RequireSameRegion("MaskImage", this->InputCount() - 1);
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
    NodePointer markers = input;
    if (inputs.size() > 1)
    {
      // The outside must be higher than any Level can fill.
      const ScalarType type = SizeOf(this->Input().Pixel.Type) < 4 ? ScalarType::Int32 : this->Input().Pixel.Type;
      markers = ApplyFormula("Mask", { input, inputs[1] }, type, { "b != 0 ? (OUTPUT)a : OUTPUT_HIGHEST" });
    }
    if (const Scalar level = m_Parameters.Number("Level"); level != Scalar(0))
    {
      markers = ApplyStep(
        evaluator, "HMinima", { markers }, markers->Info().Pixel.Type, Settings(settings).Set("Height", level));
    }
    markers = ApplyStep(evaluator, "RegionalMinima", { markers }, ScalarType::UInt8, settings);
    Nodes images{ input, ApplyStep(evaluator, "ConnectedComponent", { markers }, m_Output.Pixel.Type, settings) };
    images.insert(images.end(), inputs.begin() + 1, inputs.end());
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
      ConnectedOperation::FullyConnected(),
      { "MaskImage",
        Parameter::Image,
        "",
        "Water stays where it is not 0. The other pixels, and those that it cannot reach, are 0." } },
    std::move(make));
  description.Accuracy = { AccuracyClass::Exact, "identical without ties" };
  description.Tiles = false;
  description.GivesLabels = description.DiffersByDesign = true;
  return description;
}
} // namespace

void DescribeWatershedOperations(Catalogue & catalogue)
{
  AddWatershed(
    catalogue,
    "MorphologicalWatershedFromMarkers",
    "Splits touching objects: it floods the image from markers, and gives each pixel the label that reaches it first.",
    Parameter("MarkerImage", Parameter::Image, "", "The labels to start from; 0 elsewhere.").Required(),
    MakeOperation<WatershedFromMarkers>)
    .Example("MarkerImage=@labels")
    .OutputType = [](const std::vector<ImageInfo> & inputs)
  { return inputs[std::min<std::size_t>(inputs.size() - 1, 1)].Pixel.Type; };
  AddWatershed(
    catalogue,
    "MorphologicalWatershed",
    "Splits the image into basins by flooding it from its regional minima, which are labelled in raster order.",
    { "Level", Parameter::InputPixel, "0", "Minima that are no deeper than this get no label of their own." },
    MakeOperation<Watershed>)
    .Example("Level=10")
    .Gives(ScalarType::UInt32);
}
} // namespace itk::ocl::detail
