#include "itkMath.h"
#include "itkOpenCLCatalogue.h"
#include "itkOpenCLEvaluator.h"
#include "itkOpenCLIterationObserver.h"
#include "itkOpenCLLevelSetObserver.h"
#include "itkOpenCLSparseField.h"
#include "itkOpenCLText.h"

namespace itk::ocl::detail
{
namespace
{
/** ITK's status image has no codes for more. */
constexpr double MostLayers = 62;

/** What the sparse field holds besides its inputs and output. */
class Evolution : public Operation
{
public:
  using Operation::Operation;

  BufferSizes Temporaries(const Box & output, const Capabilities & /*caps*/) const override
  {
    return SparseField::Temporaries(output);
  }
};

/** ITK's SegmentationLevelSetImageFilter. A subclass makes the speed and the advection from the feature image. */
class LevelSet : public Operation
{
public:
  LevelSet(const Call & call, bool speedScalesCurvature)
    : Operation(call)
    , m_Parameters(call.Parameters)
    , m_Call(call)
    , m_SpeedScalesCurvature(speedScalesCurvature)
  {
    RequireRealOutput(call);
    for (std::size_t input = 0; input < call.Inputs.size(); ++input)
    {
      const ImageInfo & info = call.Inputs[input];
      const std::string name = input == 0 ? "input" : call.InputNames[input];
      const unsigned int components = name == "AdvectionImage" ? m_Output.Dimension : 1;
      if (info.Pixel.Components != components)
      {
        throw OpenCLUnsupportedError(Text(call.Name,
                                          "'s ",
                                          name,
                                          " has ",
                                          info.Pixel.Components,
                                          " components per pixel, but needs ",
                                          components,
                                          "."));
      }
      if (info.Largest != m_Output.Largest && !info.Largest.IsEmpty())
      {
        throw OpenCLUnsupportedError(
          Text(call.Name, " has no device path for a ", name, " with another region than the input's."));
      }
    }
  }

  void Verify() const override
  {
    for (std::size_t input = 1; input < this->InputCount(); ++input)
    {
      if (this->Input(input).Largest != m_Output.Largest)
      {
        this->Reject(Text(m_Call.InputNames[input], " is empty. Set it, or leave AutoGenerateSpeedAdvection on."));
      }
    }
  }

  Box InputBox(std::size_t input, const Box & /*output*/) const override { return this->Input(input).Largest; }

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & results) const override
  {
    results.Set("ElapsedIterations", 0).Set("RMSChange", 0.0);
    this->Tell<IterationObserver>(IterationObserverName, 0);
    const NodePointer shifted =
      ApplyFormula(this->Name(),
                   { inputs[0] },
                   m_Output.Pixel.Type,
                   { "level < OUTPUT_LOWEST ? OUTPUT_LOWEST : level > OUTPUT_HIGHEST ? OUTPUT_HIGHEST : level",
                     { { "surface", m_Parameters.Number("IsoSurfaceValue") } },
                     "const REAL level = (REAL)a - surface;" });
    if (m_Output.Largest.IsEmpty())
    {
      return shifted;
    }

    // The steps can be stopped, but leave the progress to the iterations.
    Evaluator steps(
      &evaluator.Context(), [&](double) { evaluator.Advance(0); }, this->Name());
    LevelSetEquation equation = this->Equation();
    Nodes images{ shifted, ApplyStep(steps, "ZeroCrossing", { shifted }, ScalarType::UInt8) };
    const NodePointer & feature = inputs[m_Call.Find("FeatureImage").value_or(0)];
    const bool needsSpeed = equation.Propagation != 0 || equation.SpeedScalesCurvature;
    if (const auto given = m_Call.Find("SpeedImage"); needsSpeed)
    {
      images.push_back(given ? this->AsLevels(inputs[*given]) : this->Speed(feature, steps));
    }
    if (const auto given = m_Call.Find("AdvectionImage"); equation.Advection != 0)
    {
      if (const NodePointer flow = given ? this->AsLevels(inputs[*given]) : this->Advection(feature, steps))
      {
        images.push_back(flow);
      }
      else
      {
        equation.Advection = 0;
      }
    }

    const std::int64_t iterations = m_Parameters.Integer("NumberOfIterations");
    std::int64_t told = 0;
    const auto launch = [&](const Queue & queue, const DeviceImages & pixels, const DeviceImage & output)
    {
      // After a failed allocation the evaluator starts again, and observers have heard of the first iterations.
      std::int64_t elapsed = 0;
      const auto listener = [&](double change)
      {
        if (++elapsed > told)
        {
          results.Set("ElapsedIterations", told = elapsed).Set("RMSChange", change);
          this->Tell<LevelSetObserver>(LevelSetObserverName, change);
          this->Tell<IterationObserver>(IterationObserverName, elapsed);
          evaluator.Advance(1 / static_cast<double>(iterations - elapsed + 1));
        }
      };
      try
      {
        SparseField(queue, equation, pixels[0], pixels[1], output)
          .Evolve(pixels[needsSpeed ? 2 : 0], pixels.back(), iterations, listener);
      }
      catch (const OpenCLOutOfMemoryError & error)
      {
        throw OpenCLOutOfMemoryError(Text(
          this->Name(), " does not fit on the device with its surface, and has no tiles. ", error.GetDescription()));
      }
    };
    const Call call(this->Name(), InfosOf(images), m_Output.Pixel.Type);
    return evaluator.ComputeWhole(std::make_shared<Evolution>(call), images, launch);
  }

protected:
  virtual NodePointer Speed(const NodePointer & feature, Evaluator & steps) const = 0;

  /** Null if nothing flows. ITK then reads an image that it has not filled. */
  virtual NodePointer Advection(const NodePointer & /*feature*/, Evaluator & /*steps*/) const { return nullptr; }

  static NodePointer As(const NodePointer & node, ScalarType type)
  {
    return node->Info().Pixel.Type == type ? node : ApplyFormula("Cast", { node }, type, { "a" });
  }

  NodePointer AsLevels(const NodePointer & node) const { return As(node, m_Output.Pixel.Type); }

  /** Zero where ITK leaves the term out. */
  double Weight(const std::string & name) const
  {
    const double weight = m_Parameters.Real(name);
    const bool isNothing = m_Output.Pixel.Type == ScalarType::Float
                             ? Math::AlmostEquals(static_cast<float>(weight), 0.0F)
                             : Math::AlmostEquals(weight, 0.0);
    return isNothing ? 0 : weight;
  }

  Settings m_Parameters;

private:
  LevelSetEquation Equation() const
  {
    LevelSetEquation equation;
    equation.Dimension = m_Output.Dimension;
    if (m_Parameters.Flag("UseImageSpacing"))
    {
      equation.Spacing = m_Output.Spacing;
    }
    equation.Layers = static_cast<int>(m_Parameters.Integer("NumberOfLayers"));

    const double direction = m_Parameters.Flag("ReverseExpansionDirection") ? -1 : 1;
    equation.Curvature = this->Weight("CurvatureScaling");
    equation.Propagation = direction * this->Weight("PropagationScaling");
    equation.Advection = direction * this->Weight("AdvectionScaling");
    equation.Laplacian = this->Weight("LaplacianSmoothingWeight");
    if (m_Parameters.Flag("UseMinimalCurvature") && equation.Dimension != 2)
    {
      const bool hasClosedForm = !m_Call.FollowsItk || ITK_VERSION_MAJOR > 5 || ITK_VERSION_MINOR > 2;
      equation.Measure = hasClosedForm && equation.Dimension == 3 ? LevelSetEquation::LesserPrincipal
                                                                  : LevelSetEquation::LeastEigenvalue;
    }
    equation.SpeedScalesCurvature = m_SpeedScalesCurvature && equation.Curvature != 0;
    equation.InterpolatesSurface = m_Parameters.Flag("InterpolateSurfaceLocation");
    equation.HasWideSlopes = m_Parameters.Has("HasWideSlopes");

    const auto limit = [&](const char * name)
    { return m_Parameters.Has(name) ? m_Parameters.Real(name) : 0.5 / equation.Dimension; };
    equation.CurvatureStep = limit("MaximumCurvatureTimeStep");
    equation.PropagationStep = limit("MaximumPropagationTimeStep");
    equation.MaximumError = m_Parameters.Real("MaximumRMSError");
    return equation;
  }

  template <typename TObserver, typename TValue>
  void Tell(const char * name, TValue value) const
  {
    if (m_Parameters.Has(name))
    {
      m_Parameters.Object<TObserver>(name)(value);
    }
  }

  Call m_Call;
  bool m_SpeedScalesCurvature;
};

class GeodesicActiveContour : public LevelSet
{
public:
  explicit GeodesicActiveContour(const Call & call)
    : LevelSet(call, true)
  {
  }

protected:
  NodePointer Speed(const NodePointer & feature, Evaluator & /*steps*/) const override
  {
    return this->AsLevels(feature);
  }

  NodePointer Advection(const NodePointer & feature, Evaluator & steps) const override
  {
    const ScalarType type = m_Output.Pixel.Type;
    const double sigma = m_Parameters.Real("DerivativeSigma");
    // The surface moves along the image's axes.
    Settings along = Settings().Set("UseImageDirection", false);
    const NodePointer gradient =
      Math::AlmostEquals(sigma, 0.0F)
        ? ApplyStep(steps, "Gradient", { feature }, ScalarType::Float, along.Set("HasFloatWeights", true))
        : ApplyStep(steps, "GradientRecursiveGaussian", { feature }, type, along.Set("Sigma", sigma));
    return ApplyFormula(this->Name(), { gradient }, type, { "-a" });
  }
};

class ThresholdSegmentation : public LevelSet
{
public:
  explicit ThresholdSegmentation(const Call & call)
    : LevelSet(call, false)
  {
  }

protected:
  NodePointer Speed(const NodePointer & given, Evaluator & steps) const override
  {
    const ScalarType type = m_Output.Pixel.Type;
    const ScalarType featureType = IsReal(given->Info().Pixel.Type) ? given->Info().Pixel.Type : type;
    Nodes inputs{ As(given, featureType) };
    Formula formula{ "margin" };
    for (const char * name : { "LowerThreshold", "UpperThreshold" })
    {
      formula.Constants.emplace_back(name, m_Parameters.Number(name).CastTo(featureType).CastTo(type));
    }
    formula.Statements = "const OUTPUT middle = (REAL)(UpperThreshold - LowerThreshold) / 2 + LowerThreshold;\n"
                         "const OUTPUT margin = (OUTPUT)a < middle ? a - LowerThreshold : UpperThreshold - a;";
    if (m_Parameters.Real("EdgeWeight") != 0)
    {
      Settings smoothing;
      smoothing.Set("NumberOfIterations", m_Parameters.Number("SmoothingIterations"));
      if (m_Parameters.Has("SmoothingTimeStep"))
      {
        smoothing.Set("TimeStep", m_Parameters.Number("SmoothingTimeStep"));
      }
      smoothing.Set("ConductanceParameter", m_Parameters.Number("SmoothingConductance"));
      const NodePointer smooth = ApplyStep(steps, "GradientAnisotropicDiffusion", inputs, featureType, smoothing);
      inputs.push_back(ApplyStep(steps, "Laplacian", { smooth }, featureType));
      formula.Expression = "margin + weight * b";
      formula.Constants.emplace_back("weight", m_Parameters.Number("EdgeWeight"));
    }
    return ApplyFormula(this->Name(), inputs, type, formula);
  }
};

/** The defaults in which the two filters differ. */
struct Defaults
{
  const char * Advection;
  const char * Interpolates;
};

template <typename TOperation>
Description & Add(Catalogue & catalogue,
                  const std::string & name,
                  const std::string & summary,
                  std::vector<Parameter> parameters,
                  const Parameter & propagation,
                  const Parameter & error,
                  const Defaults & defaults)
{
  const auto level = Parameter::OutputPixel;
  parameters.insert(
    parameters.end(),
    { propagation,
      { "CurvatureScaling", level, "1", "More gives a smoother surface." },
      { "AdvectionScaling",
        level,
        defaults.Advection,
        "The weight of the flow that carries the surface, if there is one." },
      { "LaplacianSmoothingWeight", level, "0", "The weight of the level set's Laplacian, which ITK subtracts." },
      { "ReverseExpansionDirection", Parameter::Flag, "false", "Negates the propagation and the advection." },
      { "IsoSurfaceValue", level, "0", "The input's value on the first surface. Lower values are inside." },
      Parameter("NumberOfIterations", Parameter::Integer, "1000", "The most time steps.")
        .Within(0, std::numeric_limits<double>::max()),
      error,
      Parameter(
        "NumberOfLayers", Parameter::Integer, "dimension", "The layers of distances on each side of the surface.")
        .Within(1, MostLayers),
      { "UseImageSpacing", Parameter::Flag, "true", "Whether distances and derivatives are in physical units." },
      { "UseMinimalCurvature",
        Parameter::Flag,
        "false",
        "Smooths by the least curvature, which keeps thin tubes. No effect in 2D." },
      { "InterpolateSurfaceLocation",
        Parameter::Flag,
        defaults.Interpolates,
        "Whether the speed and the flow are sampled on the surface, and not at the nearest pixel." },
      { "MaximumCurvatureTimeStep",
        Parameter::Real,
        "",
        "Limits a step by curvature; 1 / (2 dimension) if not given." },
      { "MaximumPropagationTimeStep", Parameter::Real, "", "The same for propagation and advection." },
      { "SpeedImage", Parameter::Image, "", "Takes the place of the speed that is made from FeatureImage." },
      { "AdvectionImage",
        Parameter::Image,
        "",
        "The flow, with a component per axis. Only this image has components." } });
  Description & filter = catalogue.Add(
    "Segmentation",
    name,
    summary + " The input is the first level set, negative inside. So is the output: a distance near the surface, and "
              "plus or minus (NumberOfLayers + 1) times the finest spacing elsewhere.",
    std::move(parameters),
    MakeOperation<TOperation>);
  filter.Gives(ScalarType::Float);
  filter.Hiding(IterationObserverName).Hiding(LevelSetObserverName).Hiding("HasWideSlopes").Accuracy = {
    AccuracyClass::Rounded,
    "the inside has a Dice overlap of at least 0.98 with ITK's; the steps are ITK's own, but the surface amplifies "
    "rounding errors in a smoothed feature image, and RMSChange is summed more exactly, which can move the last "
    "iteration"
  };
  filter.TakesComponents = filter.NeedsWholeImage = filter.DiffersByDesign = true;
  filter.Tiles = false;
  return filter;
}
} // namespace

void DescribeLevelSetOperations(Catalogue & catalogue)
{
  const auto feature = [](const char * help)
  { return Parameter("FeatureImage", Parameter::Image, "", help).Required(); };
  const auto level = Parameter::OutputPixel;
  const Parameter propagation(
    "PropagationScaling", level, "1", "Above 0, the inside grows where the speed is positive.");
  const Parameter error(
    "MaximumRMSError", Parameter::Real, "0.02", "It stops when a step's root mean square change is below this.");
  Add<GeodesicActiveContour>(
    catalogue,
    "GeodesicActiveContourLevelSet",
    "Moves a surface until it settles on edges.",
    { feature("The speed: near 0 on edges, and near 1 elsewhere."),
      Parameter(
        "DerivativeSigma", Parameter::Real, "1", "The blur of the feature's gradient, in physical units; 0 for none.")
        .Within(0, 1e20) },
    propagation,
    error.InSimpleItk("0.01"),
    { "1", "false" })
    .Example("FeatureImage=@other IsoSurfaceValue=60 NumberOfIterations=5 MaximumRMSError=0 AdvectionScaling=0")
    .Example("FeatureImage=@other IsoSurfaceValue=60 NumberOfIterations=5")
    .InSimpleItkOrder("MaximumRMSError PropagationScaling CurvatureScaling AdvectionScaling NumberOfIterations "
                      "ReverseExpansionDirection")
    .Corrects = [](const Call & call)
  {
    return call.Inputs[0].Direction != ImageInfo().Direction && !call.Find("AdvectionImage") &&
           call.Parameters.Real("AdvectionScaling") != 0;
  };

  Add<ThresholdSegmentation>(
    catalogue,
    "ThresholdSegmentationLevelSet",
    "Moves a smooth surface to where an image leaves a range of values.",
    { feature("The image to segment."),
      { "LowerThreshold", level, "0", "The range's lower end." },
      Parameter("UpperThreshold", level, "255", "The range's upper end.").InItk("0"),
      { "EdgeWeight", level, "0", "Adds this times the Laplacian of the diffused feature image to the speed." },
      Parameter("SmoothingIterations", Parameter::Integer, "5", "The steps of that diffusion.")
        .Within(0, std::numeric_limits<int>::max()),
      Parameter("SmoothingTimeStep", level, "", "Its time step; by default GradientAnisotropicDiffusion's.")
        .InItk("0.1"),
      { "SmoothingConductance", level, "0.8", "Its conductance." } },
    propagation.InItk("-1"),
    error,
    { "0", "true" })
    .Example("FeatureImage=@other IsoSurfaceValue=60 LowerThreshold=20 UpperThreshold=80 CurvatureScaling=5 "
             "NumberOfIterations=5 MaximumRMSError=0")
    .InSimpleItkOrder("LowerThreshold UpperThreshold MaximumRMSError PropagationScaling CurvatureScaling "
                      "NumberOfIterations ReverseExpansionDirection");
}
} // namespace itk::ocl::detail
