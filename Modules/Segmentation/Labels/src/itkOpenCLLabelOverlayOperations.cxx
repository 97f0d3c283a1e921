#include "itkLabelToRGBFunctor.h"
#include "itkOpenCLCatalogue.h"
#include "itkOpenCLNode.h"
#include "itkOpenCLStep.h"
#include "itkOpenCLText.h"
#include "itkRGBPixel.h"

namespace itk::ocl::detail
{
namespace
{
/** ITK's colours or the Colormap, scaled to the output's range by ITK's functor. */
std::vector<double> ColorsOf(const Call & call)
{
  if (call.Parameters.Has("Colors"))
  {
    return call.Parameters.Object<std::vector<double>>("Colors");
  }
  const bool isGiven = call.Parameters.Has("Colormap");
  const Settings::Numbers given = isGiven ? call.Parameters.List("Colormap") : Settings::Numbers();
  if (given.size() % 3 != 0)
  {
    throw OpenCLArgumentError(
      Text(call.Name, ": Colormap has ", given.size(), " numbers. Give red, green and blue for each colour."));
  }
  std::vector<double> colors;
  WithType(call.OutputType,
           [&](auto zero)
           {
             Functor::LabelToRGBFunctor<std::size_t, RGBPixel<decltype(zero)>> functor;
             if (isGiven)
             {
               functor.ResetColors();
             }
             for (std::size_t i = 0; i < given.size(); i += 3)
             {
               functor.AddColor(given[i].As<int>(), given[i + 1].As<int>(), given[i + 2].As<int>());
             }
             functor.SetBackgroundValue(functor.GetNumberOfColors());
             for (std::size_t label = 0; label < functor.GetNumberOfColors(); ++label)
             {
               const auto color = functor(label);
               colors.insert(colors.end(), color.Begin(), color.End());
             }
           });
  return colors;
}

constexpr const char * NoColours = "it has no colours. Call AddColor() after ResetColors().";

/** The inputs are the greys and the labels. With the labels alone, the last colour is the background's. */
void PaintLabels(const Queue & queue,
                 const DeviceImages & inputs,
                 const DeviceImage & output,
                 const std::vector<double> & colors,
                 double transparency,
                 const Scalar & background)
{
  const Capabilities & caps = queue.Capabilities();
  const auto run = static_cast<int>(caps.IsCpu ? 1024 : 16 / SizeOf(output.Pixel.Type));
  const auto count = static_cast<cl_int>(output.Region.Pixels());
  const bool hasGreys = inputs.size() > 1;
  const ScalarType real = hasGreys || SizeOf(output.Pixel.Type) > 2 ? caps.RealType() : ScalarType::Float;
  KernelSource source("LabelOverlay");
  source.Defines.SetType("INPUT", inputs.front().Pixel.Type).SetType("INPUT2", inputs.back().Pixel.Type);
  source.Defines.SetType("OUTPUT", output.Pixel.Type).SetType("REAL", real).Set("RUN", run).Set("HAS_GREYS", hasGreys);
  source.GroupSize = caps.IsCpu ? 1 : 0;
  queue.Kernel(source, "labelOverlay")(DivideUp(count, run),
                                       inputs.front(),
                                       inputs.back(),
                                       output,
                                       count,
                                       queue.RealTable(colors, real),
                                       static_cast<cl_uint>(colors.size() / 3 - (hasGreys ? 0 : 1)),
                                       Scalar(transparency).CastTo(real),
                                       background.CastTo(inputs.back().Pixel.Type));
}

class LabelOverlay : public Operation
{
public:
  explicit LabelOverlay(const Call & call)
    : Operation(call)
    , m_Parameters(call.Parameters)
    , m_Opacity(call.Parameters.Real("Opacity"))
    , m_Background(call.Parameters.Number(call.Parameters.Has(Typed("BackgroundValue")) ? Typed("BackgroundValue")
                                                                                        : "BackgroundValue"))
    , m_Colors(ColorsOf(call))
    , m_Rescales(call.Parameters.Has("RescaleInput")
                   ? call.Parameters.Flag("RescaleInput")
                   : call.OutputType == ScalarType::UInt8 && this->Input().Pixel.Type != ScalarType::UInt8)
  {
    m_Output.Pixel = { call.OutputType, 3, PixelKind::Colour };
    std::transform(m_Colors.begin(), m_Colors.end(), m_Colors.begin(), [&](double c) { return c * m_Opacity; });
  }

  void Verify() const override
  {
    if (m_Colors.empty())
    {
      this->Reject(NoColours);
    }
    if (this->InputCount() < 2)
    {
      return;
    }
    const ScalarType labels = this->Input(1).Pixel.Type;
    if (IsReal(labels))
    {
      this->Reject(Text("LabelImage is ", UserName(labels), ", but labels must be integers. Cast it first."));
    }
    if (!m_Background.FitsIn(labels))
    {
      this->Reject(
        Text("BackgroundValue=", m_Background.ToString(), " is not valid (the labels are ", UserName(labels), ")."));
    }
    if (!this->Input(1).Largest.Contains(m_Output.Largest))
    {
      this->Reject("LabelImage does not cover the input.");
    }
  }

  bool ReadsWholeInput() const override { return m_Rescales; }

  Box InputBox(std::size_t input, const Box & output) const override
  {
    return input == 0 && m_Rescales ? this->Input().Largest : Operation::InputBox(input, output);
  }

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & results) const override
  {
    if (m_Rescales)
    {
      const ScalarType type = m_Output.Pixel.Type;
      // As a user's step, which reaches the top of the range where ITK's may end a level lower.
      Step rescale("RescaleIntensity");
      rescale.Type = type;
      rescale.Parameters.Set("OutputMinimum", Scalar::Lowest(type)).Set("OutputMaximum", Scalar::Highest(type));
      Settings unused;
      const NodePointer grey = rescale.Create({ inputs[0]->Info() })->Apply({ inputs[0] }, evaluator, unused);
      return ApplyStep(
        evaluator, this->Name(), { grey, inputs[1] }, type, Settings(m_Parameters).Set("RescaleInput", false));
    }
    if (inputs.size() == 2)
    {
      return Operation::Apply(inputs, evaluator, results);
    }
    // ITK takes a constant for either image.
    const bool isGreyConstant = m_Parameters.Has(Typed("Constant1"));
    const Scalar value = m_Parameters.Number(Typed(isGreyConstant ? "Constant1" : "Constant2"));
    const NodePointer uniform = ApplyFormula(this->Name(), inputs, value.Type(), { "value", { { "value", value } } });
    const Nodes images = isGreyConstant ? Nodes{ uniform, inputs[0] } : Nodes{ inputs[0], uniform };
    return ApplyStep(evaluator, this->Name(), images, m_Output.Pixel.Type, m_Parameters);
  }

  BufferSizes Temporaries(const Box & /*output*/, const Capabilities & /*caps*/) const override
  {
    return { m_Colors.size() * sizeof(double) };
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    PaintLabels(queue, inputs, output, m_Colors, 1 - m_Opacity, m_Background);
  }

private:
  Settings m_Parameters;
  double m_Opacity;
  Scalar m_Background;
  std::vector<double> m_Colors;
  bool m_Rescales;
};

class LabelToRGB : public Operation
{
public:
  explicit LabelToRGB(const Call & call)
    : Operation(call)
    , m_Background(call.Parameters.Number("BackgroundValue"))
    , m_Colors(ColorsOf(call))
  {
    m_Output.Pixel = { call.OutputType, 3, PixelKind::Colour };
    const Settings::Numbers & background = call.Parameters.List("BackgroundColor");
    if (background.size() != 3)
    {
      this->Reject("BackgroundColor takes red, green and blue.");
    }
    std::transform(background.begin(),
                   background.end(),
                   std::back_inserter(m_Colors),
                   [](const Scalar & c) { return c.As<double>(); });
  }

  void Verify() const override
  {
    if (m_Colors.size() == 3)
    {
      this->Reject(NoColours);
    }
  }

  BufferSizes Temporaries(const Box & /*output*/, const Capabilities & /*caps*/) const override
  {
    return { m_Colors.size() * sizeof(double) };
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    PaintLabels(queue, inputs, output, m_Colors, 0, m_Background);
  }

private:
  Scalar m_Background;
  std::vector<double> m_Colors;
};
} // namespace

void DescribeLabelOverlayOperations(Catalogue & catalogue)
{
  const Parameter colormap =
    Parameter("Colormap", Parameter::Integer, "", "Red, green and blue of each colour, in place of ITK's 30.")
      .AsList()
      .Within(0, 255);
  catalogue
    .Add("Segmentation",
         "LabelToRGB",
         "Gives each label a colour. Colours span the output type, and real pixels are truncated to labels.",
         { { "BackgroundValue", Parameter::InputPixel, "0", "The label that gets BackgroundColor." },
           colormap,
           Parameter("BackgroundColor", Parameter::OutputPixel, "0,0,0", "Red, green and blue.").AsList() },
         MakeOperation<LabelToRGB>)
    .ExampleOn("labels", "BackgroundValue=2")
    .Hiding("Colors")
    .Gives(ScalarType::UInt8)
    .SpanningTime();
  Description & overlay =
    catalogue
      .Add("Segmentation",
           "LabelOverlay",
           "Paints labels in colour over a grey image. Colours span the output type.",
           { Parameter("LabelImage", Parameter::Image, "", "The labels, of any integer type.").Required(),
             { "Opacity", Parameter::Real, "0.5", "The colour's share of the blend." },
             { "BackgroundValue", Parameter::Real, "0", "The label that stays grey." },
             colormap,
             Parameter("RescaleInput",
                       Parameter::Flag,
                       "",
                       "Whether the greys span the output type too. By default true where only the output is uint8.")
               .InItk("false")
               .InSimpleItk("false") },
           MakeOperation<LabelOverlay>)
      .Example("LabelImage=@labels Opacity=0.25 BackgroundValue=2")
      .Hiding("Colors FixedZero HasTwoVectors FixedComponents ConvertsOperands TypedConstant1 TypedConstant2");
  overlay.Gives(ScalarType::UInt8).SpanningTime().SimpleItkKeepsType = true;
  overlay.Accuracy = RealArithmetic;
}
} // namespace itk::ocl::detail
