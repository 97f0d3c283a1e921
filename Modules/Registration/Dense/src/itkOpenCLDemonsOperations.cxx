#include "itkOpenCLCatalogue.h"
#include "itkOpenCLDemonsObserver.h"
#include "itkOpenCLDemonsSolver.h"
#include "itkOpenCLEvaluator.h"
#include "itkOpenCLSeparableConvolution.h"
#include "itkOpenCLText.h"

#include <cmath>

namespace itk::ocl::detail
{
namespace
{
constexpr const char * GradientTypes = "Symmetric|Fixed|WarpedMoving|MappedMoving";

/** Whether no voxel of one grid lies more than a hundredth of the finest spacing from its twin in the other, along any
 * axis. A field that has passed through a file may have lost digits. */
bool LieTogether(const ImageInfo & a, const ImageInfo & b)
{
  const double finest = *std::min_element(a.Spacing.begin(), a.Spacing.begin() + a.Dimension);
  for (unsigned int row = 0; row < a.Dimension; ++row)
  {
    double distance = std::abs(a.Origin[row] - b.Origin[row]);
    for (unsigned int axis = 0; axis < a.Dimension; ++axis)
    {
      const double drift = a.Direction[row][axis] * a.Spacing[axis] - b.Direction[row][axis] * b.Spacing[axis];
      distance += std::abs(drift) * static_cast<double>(std::abs(a.Largest.Index[axis]) + a.Largest.Size[axis]);
    }
    if (distance > finest / 100)
    {
      return false;
    }
  }
  return true;
}

class Demons : public Operation
{
public:
  Demons(const Call & call, DemonsMethod method)
    : Operation(call)
    , m_Call(call)
    , m_Moving(call.Find("MovingImage").value_or(1))
    , m_Initial(call.Find("InitialDisplacementField"))
  {
    const unsigned int dimension = this->Input().Dimension;
    RequireRealOutput(call);
    if (m_Initial)
    {
      m_Output = this->Input(*m_Initial);
      if (m_Output.Dimension != dimension || m_Output.Largest != this->Input().Largest)
      {
        throw OpenCLUnsupportedError(Text(call.Name,
                                          " needs an InitialDisplacementField with the fixed image's region (",
                                          SizeText(this->Input().Largest, dimension),
                                          "), but it has another (",
                                          SizeText(m_Output.Largest, m_Output.Dimension),
                                          "). Resample it first."));
      }
    }
    m_Output.Pixel = { call.OutputType, dimension };
    m_Problem = { method, this->Input(), this->Input(m_Moving), m_Output };
    // ITK truncates the warped image to the moving one's type, and takes that type's highest value for "outside".
    if (!call.FollowsItk && method != DemonsMethod::Thirion && !IsReal(m_Problem.Moving.Pixel.Type))
    {
      m_Problem.Moving.Pixel.Type = FloatHolds(m_Problem.Moving.Pixel.Type) ? ScalarType::Float : call.OutputType;
    }
    if (m_Call.Parameters.Has(DemonsObserver::Name))
    {
      m_Observer = m_Call.Parameters.Object<DemonsObserver>(DemonsObserver::Name);
    }
  }

  void Verify() const override
  {
    const ImageInfo & moving = m_Problem.Moving;
    const unsigned int dimension = m_Output.Dimension;
    if (const unsigned int most = std::max(this->Input().Pixel.Components, moving.Pixel.Components); most != 1)
    {
      this->Reject(Text("the fixed and the moving image must be scalar, but one has ", most, " components per pixel."));
    }
    if (moving.Dimension != dimension)
    {
      this->Reject(Text("MovingImage has ", moving.Dimension, " dimensions, but the fixed image has ", dimension, "."));
    }
    if (moving.Largest.IsEmpty())
    {
      this->Reject("MovingImage has no pixels.");
    }
    if (m_Initial && this->Input(*m_Initial).Pixel.Components != dimension)
    {
      this->Reject(Text("InitialDisplacementField needs ",
                        dimension,
                        " components per pixel, but has ",
                        this->Input(*m_Initial).Pixel.Components,
                        "."));
    }
    // ITK's plain filter pairs their voxels by index, wherever they lie.
    if (m_Problem.Method != DemonsMethod::Thirion && !LieTogether(this->Input(), m_Output))
    {
      this->Reject(
        "InitialDisplacementField has another origin, spacing or direction than the fixed image. Resample it first.");
    }
    this->RuleOf(m_Call.Parameters);
  }

  Box InputBox(std::size_t input, const Box & /*output*/) const override { return this->Input(input).Largest; }

  BufferSizes Temporaries(const Box & /*output*/, const Capabilities & caps) const override
  {
    return DemonsSolver::Temporaries(m_Problem, this->RuleOf(m_Call.Parameters), caps);
  }

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & results) const override
  {
    Nodes nodes = inputs;
    if (m_Initial && this->Input(*m_Initial).Pixel.Type != m_Output.Pixel.Type)
    {
      nodes[*m_Initial] = ApplyFormula(this->Name(), { inputs[*m_Initial] }, m_Output.Pixel.Type, { "a" });
    }
    if (const ScalarType type = m_Problem.Moving.Pixel.Type; type != this->Input(m_Moving).Pixel.Type)
    {
      nodes[m_Moving] = ApplyFormula(this->Name(), { inputs[m_Moving] }, type, { "a" });
    }
    DemonsProgress progress;
    const NodePointer field =
      evaluator.ComputeWhole(this->shared_from_this(),
                             nodes,
                             [&](const Queue & queue, const DeviceImages & images, const DeviceImage & output)
                             { progress = this->Register(queue, images, output, evaluator); });
    results.Set("ElapsedIterations", progress.Elapsed)
      .Set("Metric", progress.Metric)
      .Set("RMSChange", progress.RMSChange);
    return field;
  }

private:
  DemonsProgress Register(const Queue & queue,
                          const DeviceImages & inputs,
                          const DeviceImage & output,
                          Evaluator & evaluator) const
  {
    Block whole;
    whole.Count[0] = output.Pixel.Bytes(output.Region);
    if (m_Initial)
    {
      queue.Copy(inputs[*m_Initial], whole, output);
    }
    else
    {
      queue.Fill(output, 0.0F);
    }
    DemonsSolver solver(queue, m_Problem, inputs[0], inputs[m_Moving], output);
    DemonsProgress progress;
    this->Tell(progress, solver.Field());
    while (!this->Halts(progress))
    {
      const Settings parameters = this->NextParameters();
      const DemonsSums sums = solver.Iterate(this->RuleOf(parameters));
      if (sums.Count > 0)
      {
        progress.Metric = sums.SquaredDifferences / sums.Count;
        progress.RMSChange = std::sqrt(sums.SquaredChanges / sums.Count);
      }
      const std::int64_t left = std::max<std::int64_t>(parameters.Integer("NumberOfIterations") - progress.Elapsed, 1);
      ++progress.Elapsed;
      this->Tell(progress, solver.Field());
      evaluator.Advance(1 / static_cast<double>(left));
    }
    if (solver.Field().GetMemoryId() != output.GetMemoryId())
    {
      queue.Copy(solver.Field(), whole, output);
    }
    return progress;
  }

  void Tell(DemonsProgress progress, const DeviceImage & field) const
  {
    if (m_Observer.Iterated)
    {
      progress.Field = Node::Defer(this->shared_from_this(), {});
      progress.Field->Detach();
      progress.Field->Keep(field);
      m_Observer.Iterated(progress);
    }
  }

  bool Halts(const DemonsProgress & progress) const
  {
    if (m_Observer.Halts)
    {
      return m_Observer.Halts();
    }
    return progress.Elapsed >= m_Call.Parameters.Integer("NumberOfIterations") ||
           (progress.Elapsed > 0 && m_Call.Parameters.Real("MaximumRMSError") > progress.RMSChange);
  }

  Settings NextParameters() const
  {
    if (!m_Observer.Parameters)
    {
      return m_Call.Parameters;
    }
    Call call = m_Call;
    call.Parameters = m_Observer.Parameters();
    return Catalogue::Get().Find(this->Name()).Complete(call).Parameters;
  }

  DemonsRule RuleOf(const Settings & parameters) const
  {
    DemonsRule rule;
    rule.Threshold = parameters.Real("IntensityDifferenceThreshold");
    if (m_Problem.Method == DemonsMethod::Thirion)
    {
      rule.Gradient = parameters.Flag("UseMovingImageGradient") ? DemonsRule::MappedMoving : DemonsRule::Fixed;
    }
    else
    {
      const std::vector<std::string> types = Split(GradientTypes, '|');
      const auto type = std::find(types.begin(), types.end(), parameters.String("UseGradientType"));
      if (type == types.end())
      {
        this->Reject(Text("UseGradientType must be one of ", Join(types, ", "), "."));
      }
      rule.Gradient = static_cast<DemonsRule::GradientType>(type - types.begin());
      rule.StepLength = parameters.Real("MaximumUpdateStepLength");
    }
    rule.UsesFirstOrderExponential =
      m_Problem.Method == DemonsMethod::Diffeomorphic && parameters.Flag("UseFirstOrderExp");
    if (parameters.Flag("SmoothDisplacementField"))
    {
      rule.FieldSmoother = this->Smoother(parameters, "StandardDeviations");
    }
    if (parameters.Flag("SmoothUpdateField"))
    {
      rule.UpdateSmoother = this->Smoother(parameters, "UpdateFieldStandardDeviations");
    }
    return rule;
  }

  OperationPointer Smoother(const Settings & parameters, const std::string & deviations) const
  {
    const double error = parameters.Real("MaximumError");
    if (error <= 0 || error >= 1)
    {
      this->Reject(Text("MaximumError=", error, " is not valid (above 0 and below 1)."));
    }
    std::vector<SeparableConvolution::Pass> passes;
    for (unsigned int axis = 0; axis < m_Output.Dimension; ++axis)
    {
      const double deviation = parameters.Real(deviations, axis);
      passes.push_back({ axis, GaussianWeights(deviation * deviation, error, parameters) });
    }
    const Settings asItk = Settings().Set(SeparableConvolution::RoundsProducts, true);
    return std::make_shared<SeparableConvolution>(Call(this->Name(), { m_Output }, m_Output.Pixel.Type, asItk),
                                                  std::move(passes));
  }

  Call m_Call;
  std::size_t m_Moving;
  std::optional<std::size_t> m_Initial;
  DemonsProblem m_Problem{};
  DemonsObserver m_Observer;
};

Description & AddDemons(Catalogue & catalogue,
                        const char * name,
                        DemonsMethod method,
                        const char * summary,
                        const std::vector<Parameter> & own)
{
  constexpr double most = std::numeric_limits<std::uint32_t>::max();
  const auto deviations = [](const char * parameter, const char * help)
  { return Parameter(parameter, Parameter::Real, "1", help).PerAxis().Within(0, 1000); };
  std::vector<Parameter> parameters{
    Parameter("MovingImage", Parameter::Image, "", "The image to align with the input, on any grid.").Required(),
    { "InitialDisplacementField",
      Parameter::Image,
      "",
      "The field to start from, on the input's grid; otherwise zero." },
    Parameter("NumberOfIterations", Parameter::Integer, "10", "The most iterations.").Within(0, most),
    Parameter("MaximumRMSError",
              Parameter::Real,
              "0",
              "It stops after an update whose RMS length, in physical units, is below this.")
      .InSimpleItk("0.02"),
    { "SmoothDisplacementField", Parameter::Flag, "true", "Whether each iteration smooths the field (elastic)." },
    deviations("StandardDeviations", "Of the Gaussian that smooths the field, in pixels."),
    { "SmoothUpdateField", Parameter::Flag, "false", "Whether each iteration smooths its update (fluid)." },
    deviations("UpdateFieldStandardDeviations", "Of the Gaussian that smooths the update, in pixels."),
    Parameter("MaximumError", Parameter::Real, "0.1", "The share of those Gaussians that may be cut off.").Within(0, 1),
    Parameter("MaximumKernelWidth", Parameter::Integer, "", "Limits their radius, in pixels.")
      .Within(0, most)
      .InItk("30")
      .InSimpleItk("30"),
    { "IntensityDifferenceThreshold", Parameter::Real, "0.001", "Smaller differences exert no force." }
  };
  parameters.insert(parameters.end(), own.begin(), own.end());
  Description & demons = catalogue.Add("Registration",
                                       name,
                                       summary,
                                       std::move(parameters),
                                       [method](const Call & call) { return std::make_shared<Demons>(call, method); });
  demons.Gives(ScalarType::Double);
  demons.ItkClass = demons.Name + "RegistrationFilter";
  demons.TakesComponents = true;
  demons.NeedsWholeImage = true;
  demons.Tiles = false;
  demons.Corrects = [](const Call & call)
  {
    const auto isBeyond = [&](const char * flag, const char * sigmas)
    {
      const Settings::Numbers & all = call.Parameters.List(sigmas);
      const auto widest = std::max_element(all.begin(), all.end())->As<double>();
      return call.Parameters.Flag(flag) && IsBeyondItksGaussian(widest * widest, call.Parameters);
    };
    return isBeyond("SmoothDisplacementField", "StandardDeviations") ||
           isBeyond("SmoothUpdateField", "UpdateFieldStandardDeviations");
  };
  demons.NeedsSameGrid = false;
  return demons.Hiding(DemonsObserver::Name);
}
} // namespace

void DescribeDemonsOperations(Catalogue & catalogue)
{
  AddDemons(catalogue,
            "Demons",
            DemonsMethod::Thirion,
            "Gives the displacement field from the input's points to their matches in MovingImage, which needs like "
            "intensities (Thirion's demons).",
            { { "UseMovingImageGradient",
                Parameter::Flag,
                "false",
                "Whether the moving image's gradient drives the force, and not the input's." } })
    .Example("MovingImage=@other NumberOfIterations=3 StandardDeviations=1.5,1,0.5");

  const Parameter gradient("UseGradientType", Parameter::Choice, GradientTypes, "Whose gradient drives the force.");
  const Parameter step =
    Parameter(
      "MaximumUpdateStepLength", Parameter::Real, "0.5", "The longest update, in pixels; 0 or less for no limit.")
      .Within(-std::numeric_limits<double>::max(), 1e8);
  AddDemons(catalogue,
            "FastSymmetricForcesDemons",
            DemonsMethod::SymmetricForces,
            "Registers as Demons does, with forces from both images' gradients.",
            { gradient, step })
    .Example("MovingImage=@other NumberOfIterations=3 SmoothUpdateField=true UseGradientType=WarpedMoving");
  AddDemons(
    catalogue,
    "DiffeomorphicDemons",
    DemonsMethod::Diffeomorphic,
    "Registers as FastSymmetricForcesDemons does, but composes the field with each update's exponential, so that it "
    "does not fold.",
    { gradient,
      step,
      { "UseFirstOrderExp", Parameter::Flag, "false", "Whether the update itself stands for its exponential." } })
    .Example("MovingImage=@other NumberOfIterations=3 MaximumUpdateStepLength=2");
}
} // namespace itk::ocl::detail
