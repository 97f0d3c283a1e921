#include "itkOpenCLEvaluator.h"
#include "itkOpenCLRecursiveComposite.h"
#include "itkOpenCLText.h"

#include <cmath>

namespace itk::ocl::detail
{
namespace
{
unsigned int HessianEntries(const ImageInfo & image)
{
  return image.Dimension * (image.Dimension + 1) / 2;
}

void VerifyObjectDimension(const Operation & operation, const Settings & parameters)
{
  const std::int64_t objectDimension = parameters.Integer("ObjectDimension");
  if (objectDimension >= operation.Input().Dimension)
  {
    operation.Reject(Text("ObjectDimension=",
                          objectDimension,
                          " is not valid (below the image's dimension, ",
                          operation.Input().Dimension,
                          ")."));
  }
}

class Objectness : public Operation
{
public:
  explicit Objectness(const Call & call)
    : Operation(call)
    , m_Parameters(call.Parameters)
  {
    m_Output.Pixel.SetComponents(1);
  }

  void Verify() const override
  {
    if (this->Input().Pixel.Components != HessianEntries(m_Output))
    {
      this->Reject(Text("the input has ",
                        this->Input().Pixel.Components,
                        " components per pixel, but a Hessian has ",
                        HessianEntries(m_Output),
                        ". Put HessianRecursiveGaussian before it."));
    }
    VerifyObjectDimension(*this, m_Parameters);
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    this->LaunchMeasure(queue, "objectness", this->TypeDefines(), inputs[0], output, {});
  }

protected:
  void LaunchMeasure(const Queue & queue,
                     const std::string & kernel,
                     OpenCLDefines defines,
                     const DeviceImage & hessians,
                     const DeviceImage & output,
                     const std::vector<OpenCLArgument> & more) const
  {
    const ScalarType real = queue.Capabilities().RealType();
    const auto count = static_cast<cl_int>(output.Region.Pixels());
    std::vector<OpenCLArgument> arguments{ hessians,
                                           output,
                                           count,
                                           m_Parameters.Number("Alpha").CastTo(real),
                                           m_Parameters.Number("Beta").CastTo(real),
                                           m_Parameters.Number("Gamma").CastTo(real),
                                           static_cast<cl_int>(m_Parameters.Integer("ObjectDimension")),
                                           m_Parameters.Flag("BrightObject"),
                                           m_Parameters.Flag("ScaleObjectnessMeasure") };
    arguments.insert(arguments.end(), more.begin(), more.end());
    defines.SetType("REAL", real).Set("DIMENSION", m_Output.Dimension);
    queue.Kernel({ "Objectness", defines }, kernel).Launch(count, arguments);
  }

private:
  Settings m_Parameters;
};

/** Takes the best response so far and one scale's Hessian. The former comes first, so that the evaluator finishes one
 * scale before it starts on the next. It is no formula, because fusion would hold all the scales' Hessians at once. */
class KeepStrongest : public Objectness
{
public:
  KeepStrongest(const Call & call, ScalarType measureType, double sigma)
    : Objectness(call)
    , m_MeasureType(measureType)
    , m_Sigma(static_cast<float>(sigma))
  {
    m_Output = this->Input();
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    OpenCLDefines defines;
    defines.SetType("INPUT", inputs[1].Pixel.Type).SetType("OUTPUT", m_MeasureType);
    defines.SetType("STATE", output.Pixel.Type).Set("STATE_COMPONENTS", output.Pixel.Components);
    this->LaunchMeasure(queue, "keepStrongest", defines, inputs[1], output, { inputs[0], m_Sigma });
  }

private:
  ScalarType m_MeasureType;
  float m_Sigma;
};

class MultiScale : public RecursiveComposite
{
public:
  explicit MultiScale(const Call & call)
    : RecursiveComposite(call, "SigmaMinimum")
    , m_Further(call.FurtherOutputs)
  {
  }

  void Verify() const override
  {
    if (m_Parameters.Has("LacksMeasure"))
    {
      this->Reject("there is no measure. Call SetHessianToMeasureFilter().");
    }
    RecursiveComposite::Verify();
    VerifyObjectDimension(*this, m_Parameters);
  }

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & results) const override
  {
    const ScalarType type = m_Output.Pixel.Type;
    const Capabilities & caps = evaluator.MainQueue().Capabilities();
    NodePointer best = this->NoResponse(inputs[0], caps);
    // ITK's Hessians hold floats, whatever their type. Their last bits decide between scales that respond alike, which
    // a float measure does not show.
    Settings hessian = Settings().Set("NormalizeAcrossScale", true);
    if (caps.HasFastDouble() || !m_Further.empty() || type != ScalarType::Float || m_Parameters.Has(PrefersDouble))
    {
      hessian.Set(PrefersDouble, true);
    }
    for (std::int64_t step = 0; step < m_Parameters.Integer("NumberOfSigmaSteps"); ++step)
    {
      const double sigma = this->SigmaAt(step);
      const Nodes both{
        best, ApplyStep(evaluator, "HessianRecursiveGaussian", inputs, ScalarType::Float, hessian.Set("Sigma", sigma))
      };
      best = Node::Defer(
        std::make_shared<KeepStrongest>(Call(this->Name(), InfosOf(both), type, m_Parameters), type, sigma), both);
    }
    for (const auto & [name, wanted] : m_Further)
    {
      evaluator.Materialize(best);
      results.SetObject(name,
                        name == "Scales" ? this->Part(best, 1, { wanted, 1 })
                                         : this->Part(best, 2, { wanted, HessianEntries(m_Output) }));
    }
    return best->Info().Pixel == m_Output.Pixel ? best : this->Part(best, 0, { type, 1 });
  }

private:
  double SigmaAt(std::int64_t step) const
  {
    const double least = m_Parameters.Real("SigmaMinimum");
    const double most = m_Parameters.Real("SigmaMaximum");
    const auto gaps = static_cast<double>(m_Parameters.Integer("NumberOfSigmaSteps") - 1);
    if (gaps == 0)
    {
      return least;
    }
    const auto between = [&](double from, double to)
    { return from + std::max(1e-10, (to - from) / gaps) * static_cast<double>(step); };
    return m_Parameters.String("SigmaStepMethod") == "equispaced" ? between(least, most)
                                                                  : std::exp(between(std::log(least), std::log(most)));
  }

  /** Objectness.cl's state before the first scale, in a type that holds any measure and a float. */
  NodePointer NoResponse(const NodePointer & input, const Capabilities & caps) const
  {
    const ScalarType type = m_Output.Pixel.Type;
    const bool needsDouble = caps.HasDouble && !FloatHolds(type);
    const unsigned int components = m_Further.count("Hessian") > 0  ? 2 + HessianEntries(m_Output)
                                    : m_Further.count("Scales") > 0 ? 2
                                                                    : 1;
    const double least =
      m_Parameters.Flag("NonNegativeHessianBasedMeasure") ? 0 : std::numeric_limits<double>::lowest();
    return ApplyFormula(
      this->Name(),
      { input },
      needsDouble ? ScalarType::Double : ScalarType::Float,
      { "", { { "least", least } }, "for (int n = 0; n < OUTPUT_COMPONENTS; ++n) out[n] = n == 0 ? least : 0;" },
      components);
  }

  NodePointer Part(const NodePointer & state, int first, PixelFormat pixel) const
  {
    return ApplyFormula(
      this->Name(),
      { state },
      pixel.Type,
      { "", {}, Text("for (int n = 0; n < OUTPUT_COMPONENTS; ++n) out[n] = CAST(OUTPUT, a[n + ", first, "]);") },
      pixel.Components);
  }

  std::map<std::string, ScalarType> m_Further;
};

Description & AddMeasure(Catalogue & catalogue,
                         const std::string & name,
                         const std::string & summary,
                         std::vector<Parameter> parameters,
                         Description::Factory make)
{
  parameters.insert(
    parameters.end(),
    { { "Alpha", Parameter::Real, "0.5", "How sharply to reject objects of a higher dimension; 0 leaves that out." },
      { "Beta", Parameter::Real, "0.5", "How sharply to reject objects of a lower dimension." },
      { "Gamma", Parameter::Real, "5", "Hessians with a norm well below this count as noise; 0 leaves that out." },
      Parameter("ObjectDimension", Parameter::Integer, "1", "0 for blobs, 1 for vessels, 2 for plates.")
        .Within(0, Axes - 1),
      { "BrightObject", Parameter::Flag, "true", "Whether the objects are brighter than their surroundings." },
      { "ScaleObjectnessMeasure", Parameter::Flag, "true", "Multiplies by the largest eigenvalue's magnitude." } });
  Description & description = catalogue.Add(
    "Features",
    name,
    summary + " The measure jumps where two eigenvalues are opposite; there rounding decides, here as in ITK.",
    std::move(parameters),
    std::move(make));
  description.Accuracy = RealArithmetic;
  description.OutputType = RealTypeOfInput;
  return description;
}
} // namespace

void DescribeObjectnessOperations(Catalogue & catalogue)
{
  AddMeasure(catalogue,
             "HessianToObjectnessMeasure",
             "Measures how much each pixel of a Hessian image looks like a blob, a vessel or a plate.",
             {},
             MakeOperation<Objectness>)
    .ExampleOn("hessian", "ObjectDimension=1 Gamma=2")
    .TakesComponents = true;

  AddMeasure(
    catalogue,
    "MultiScaleHessianBasedMeasure",
    "Enhances vessels (vesselness), as the strongest HessianToObjectnessMeasure over a range of scales.",
    { Parameter("SigmaMinimum", Parameter::Real, "0.2", "The first scale, in physical units; above 0.").Within(0, 1e20),
      Parameter("SigmaMaximum", Parameter::Real, "2", "The last scale.").Within(0, 1e20),
      Parameter("NumberOfSigmaSteps", Parameter::Integer, "10", "How many scales to try.").Within(0, 1000),
      { "SigmaStepMethod", Parameter::Choice, "logarithmic|equispaced", "How the scales are spread." },
      { "NonNegativeHessianBasedMeasure", Parameter::Flag, "true", "Whether only a response above 0 counts." } },
    MakeOperation<MultiScale>)
    .Example("SigmaMinimum=1.5 SigmaMaximum=4 NumberOfSigmaSteps=2")
    .Hiding("LacksMeasure")
    .NeedsWholeImage = true;
}
} // namespace itk::ocl::detail
