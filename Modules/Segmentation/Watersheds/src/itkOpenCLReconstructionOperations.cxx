#include "itkOpenCLConnectedOperation.h"
#include "itkOpenCLMinimax.h"
#include "itkOpenCLStructuringElement.h"
#include "itkOpenCLText.h"

namespace itk::ocl::detail
{
namespace
{
/** The inputs are the marker and the mask, or only the mask, which is then its own marker at the border. A dilation is
 * an erosion of the images turned upside down. */
class Reconstruction : public ConnectedOperation
{
public:
  Reconstruction(const Call & call, bool dilates)
    : ConnectedOperation(call)
    , m_Dilates(dilates)
  {
  }

  void Verify() const override
  {
    if (this->InputCount() == 1)
    {
      return;
    }
    this->RequireSameRegion("MaskImage");
    if (this->Input(1).Pixel.Type != this->Input().Pixel.Type)
    {
      this->Reject(Text("the marker is ",
                        UserName(this->Input().Pixel.Type),
                        ", but MaskImage is ",
                        UserName(this->Input(1).Pixel.Type),
                        ". Cast one to the other's type."));
    }
  }

  BufferSizes Temporaries(const Box & output, const Capabilities & /*caps*/) const override
  {
    return MinimaxTemporaries(output, this->Input().Pixel.Type);
  }

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & /*results*/) const override
  {
    const auto launch = [&](const Queue & queue, const DeviceImages & images, const DeviceImage & output)
    {
      const PixelGraph graph(queue, output.Region, m_Output.Dimension, this->IsFullyConnected());
      const DeviceImage levels = graph.ToLevels(images.back(), m_Dilates);
      const DeviceImage starts =
        images.size() == 1 ? StartsAtBorders(graph, levels) : graph.ToLevels(images.front(), m_Dilates);
      if (!RaiseToPasses(graph, levels, starts, evaluator))
      {
        this->Reject(Text("the marker must be nowhere ", m_Dilates ? "above" : "below", " MaskImage."));
      }
      graph.FromLevels(levels, this->Input().Pixel.Type, m_Dilates, output);
    };
    return evaluator.ComputeWhole(this->shared_from_this(), inputs, launch);
  }

private:
  bool m_Dilates;
};

/** Reconstructs the image from a copy that is shifted by the height. */
class HExtrema : public ConnectedOperation
{
public:
  HExtrema(const Call & call, bool isMaxima)
    : ConnectedOperation(call)
    , m_IsMaxima(isMaxima)
  {
  }

  void Verify() const override
  {
    if (const auto height = m_Parameters.Real("Height"); !(height >= 0))
    {
      this->Reject(Text("Height=", m_Parameters.Number("Height").ToString(), " is not valid. It must be 0 or more."));
    }
  }

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & results) const override
  {
    // The shift stops at the end of the type's range. NaN and infinities stay as they are.
    const ScalarType type = this->Input().Pixel.Type;
    const char * const lowered =
      IsReal(type) ? "isfinite(a) ? fmax(a - height, (INPUT)INPUT_LOWEST) : a" : "sub_sat(a, height)";
    const char * const raised =
      IsReal(type) ? "isfinite(a) ? fmin(a + height, (INPUT)INPUT_HIGHEST) : a" : "add_sat(a, height)";
    const Formula shift{ m_IsMaxima ? lowered : raised, { { "height", m_Parameters.Number("Height") } } };
    const Nodes images{ ApplyFormula(this->Name(), inputs, type, shift), inputs.front() };
    const Call call(this->Name(), InfosOf(images), m_Output.Pixel.Type, m_Parameters);
    return std::make_shared<Reconstruction>(call, m_IsMaxima)->Apply(images, evaluator, results);
  }

private:
  bool m_IsMaxima;
};

/** Erodes the image, and reconstructs it from what is left; or the same upside down. */
class ByReconstruction : public ConnectedOperation
{
public:
  ByReconstruction(const Call & call, bool opens)
    : ConnectedOperation(call)
    , m_Opens(opens)
  {
  }

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & results) const override
  {
    const ScalarType type = this->Input().Pixel.Type;
    Settings element = m_Parameters;
    element.Erase("FullyConnected");
    element.Erase("PreserveIntensities");
    const NodePointer marker =
      ApplyStep(evaluator, m_Opens ? "GrayscaleErode" : "GrayscaleDilate", inputs, type, element);
    const auto reconstructed = [&](const NodePointer & from, ScalarType outputType)
    {
      const Nodes images{ from, inputs.front() };
      return std::make_shared<Reconstruction>(Call(this->Name(), InfosOf(images), outputType, m_Parameters), m_Opens)
        ->Apply(images, evaluator, results);
    };
    if (!m_Parameters.Flag("PreserveIntensities"))
    {
      return reconstructed(marker, m_Output.Pixel.Type);
    }
    // Where the reconstruction has added nothing, the image itself is the marker.
    const Formula kept{ m_Opens ? "b == c || a != a || a < INPUT_LOWEST ? a : INPUT_LOWEST"
                                : "b == c || a != a || a > INPUT_HIGHEST ? a : INPUT_HIGHEST" };
    return reconstructed(
      ApplyFormula(this->Name(), { inputs.front(), marker, reconstructed(marker, type) }, type, kept),
      m_Output.Pixel.Type);
  }

private:
  bool m_Opens;
};

template <typename TOperation>
Description & AddFilter(Catalogue & catalogue,
                        const std::string & name,
                        const std::string & summary,
                        std::vector<Parameter> parameters,
                        bool dilates)
{
  parameters.push_back(ConnectedOperation::FullyConnected());
  const auto make = [dilates](const Call & call) { return std::make_shared<TOperation>(call, dilates); };
  Description & filter = ConnectedOperation::Add(catalogue, name, summary, std::move(parameters), make);
  filter.KeepingMask(std::is_same_v<TOperation, Reconstruction> ? Description::AllInputs : Description::Never).Tiles =
    false;
  return filter;
}
} // namespace

void DescribeReconstructionOperations(Catalogue & catalogue)
{
  const auto mask = [](const std::string & help)
  { return Parameter("MaskImage", Parameter::Image, "", help).Required(); };
  AddFilter<Reconstruction>(catalogue,
                            "ReconstructionByDilation",
                            "Dilates the input, which is the marker, under a mask until it no longer changes.",
                            { mask("Has the marker's type, and is nowhere below it.") },
                            true)
    .Example("MaskImage=@above")
    .PickingValues();
  AddFilter<Reconstruction>(catalogue,
                            "ReconstructionByErosion",
                            "Erodes the input, which is the marker, over a mask until it no longer changes.",
                            { mask("Has the marker's type, and is nowhere above it.") },
                            false)
    .Example("MaskImage=@below FullyConnected=true")
    .PickingValues();
  AddFilter<Reconstruction>(catalogue,
                            "GrayscaleFillhole",
                            "Fills each hollow up to the level at which it drains to the image's border.",
                            {},
                            false)
    .Example("")
    .Example("FullyConnected=true")
    .PickingValues();
  std::vector<Parameter> element = StructuringElement::Parameters(
    { { "PreserveIntensities", Parameter::Flag, "false", "Whether what is kept also keeps its own values." } });
  for (Parameter & parameter : element)
  {
    parameter = parameter.Name == "Radius" ? parameter.InItk("0") : parameter;
  }
  for (const bool opens : { true, false })
  {
    AddFilter<ByReconstruction>(
      catalogue,
      opens ? "OpeningByReconstruction" : "ClosingByReconstruction",
      opens ? "Removes the bright details that the element does not fit in, and keeps the shape of all else."
            : "Fills the dark details that the element does not fit in, and keeps the shape of all else.",
      element,
      opens)
      .Example("Radius=2,1,1")
      .Example("Radius=1 Shape=box FullyConnected=true PreserveIntensities=true")
      .InSimpleItkOrder("Radius Shape FullyConnected PreserveIntensities")
      .KeepingMask()
      .PickingValues()
      .Hiding("Kernel IsBox");
  }
  AddFilter<HExtrema>(catalogue,
                      "HMaxima",
                      "Lowers the peaks by a height, which removes those that stand out less.",
                      { { "Height", Parameter::InputPixel, "2", "How far the peaks are lowered; 0 or more." } },
                      true)
    .Example("Height=30")
    .Example("Height=10 FullyConnected=true");
  AddFilter<HExtrema>(catalogue,
                      "HMinima",
                      "Raises the hollows by a height, which removes the shallower ones.",
                      { { "Height", Parameter::InputPixel, "2", "How far the hollows are raised; 0 or more." } },
                      false)
    .Example("Height=30")
    .Example("Height=10 FullyConnected=true");
}
} // namespace itk::ocl::detail
