#include "itkOpenCLCatalogue.h"
#include "itkOpenCLDiffusionSteps.h"
#include "itkOpenCLEvaluator.h"
#include "itkOpenCLIterationObserver.h"
#include "itkOpenCLText.h"

#include <cmath>
#include <numeric>

namespace itk::ocl::detail
{
namespace
{
double Total(const HostImage & sums)
{
  double total = 0;
  for (std::size_t at = 0; at < sums.Pixel.Bytes(sums.Region); at += sums.Pixel.Size())
  {
    total += Scalar::Load(sums.Pixel.Type, static_cast<const char *>(sums.Data.get()) + at).As<double>();
  }
  return total;
}

/** The evolving image, in one tile on the device. It alternates between two buffers. */
class OnDevice
{
public:
  OnDevice(const Queue & queue, DeviceImage input, const DeviceImage & output, std::int64_t steps)
    : m_Queue(queue)
    , m_Image(std::move(input))
    , m_Targets{ output, steps > 1 ? DeviceImage(queue, output.Pixel, output.Region) : output }
    , m_StepsLeft(steps)
  {
  }

  double Sum(const std::vector<OperationPointer> & levels) const
  {
    DeviceImage sums = m_Image;
    for (const OperationPointer & level : levels)
    {
      const DeviceImage next(m_Queue, level->Output().Pixel, level->Output().Largest);
      level->Launch(m_Queue, { sums }, next);
      sums = next;
    }
    const HostImage host = HostImage::Allocate(m_Queue, sums.Pixel, sums.Region);
    m_Queue.Read(sums, host.Data.get(), sums.Pixel.Bytes(sums.Region));
    return Total(host);
  }

  void Step(const OperationPointer & step)
  {
    // Otherwise progress, and an abort, would run more than a step ahead of the device.
    m_Queue.Finish();
    const DeviceImage & target = m_Targets[--m_StepsLeft % 2];
    step->Launch(m_Queue, { m_Image }, target);
    m_Image = target;
  }

private:
  const Queue & m_Queue;
  DeviceImage m_Image;
  std::array<DeviceImage, 2> m_Targets;
  std::int64_t m_StepsLeft;
};

/** The evolving image on the host, where it passes through the device in tiles. */
class InTiles
{
public:
  InTiles(Evaluator & evaluator, NodePointer input)
    : m_Evaluator(evaluator)
    , m_Image(std::move(input))
  {
  }

  const NodePointer & Image() const { return m_Image; }

  double Sum(const std::vector<OperationPointer> & levels) const
  {
    NodePointer sums = m_Image;
    for (const OperationPointer & level : levels)
    {
      sums = this->Compute(level, sums);
    }
    return Total(*sums->Acquire()->Host);
  }

  void Step(const OperationPointer & step) { m_Image = this->Compute(step, m_Image); }

private:
  /** As Evaluator::ToHost(), but it leaves the progress to the iterations. */
  NodePointer Compute(const OperationPointer & operation, const NodePointer & input) const
  {
    const ImageInfo & info = operation->Output();
    const HostImage host = HostImage::Allocate(m_Evaluator.MainQueue(), info.Pixel, info.Largest);
    const auto work = [&](const TileRun & run)
    {
      run.ForEach(
        [&](const Queue & queue, std::size_t tile, const DeviceImages & inputs)
        {
          const DeviceImage output = host.AllocateFor(queue, run.Tiles().Tile(tile));
          operation->Launch(queue, inputs, output);
          host.Download(queue, output);
        },
        0);
    };
    m_Evaluator.InTiles(std::make_shared<WithOutput>(*operation), { input }, info.Largest, work);
    return Node::Own(info, host);
  }

  /** What a tile of an operation needs, its output included. */
  class WithOutput : public Operation
  {
  public:
    explicit WithOutput(const Operation & operation)
      : Operation(operation)
      , m_Operation(operation)
    {
    }

    Box InputBox(std::size_t input, const Box & tile) const override { return m_Operation.InputBox(input, tile); }

    BufferSizes Temporaries(const Box & tile, const Capabilities & /*caps*/) const override
    {
      return { m_Output.Pixel.Bytes(tile) };
    }

  private:
    const Operation & m_Operation;
  };

  Evaluator & m_Evaluator;
  NodePointer m_Image;
};

/** What a run in one tile holds besides its input and output. */
class WholeRun : public Operation
{
public:
  WholeRun(const DiffusionProblem & problem, std::int64_t steps)
    : Operation(Call(problem.Name, { problem.Image }, problem.Image.Pixel.Type))
  {
    if (steps > 1)
    {
      m_Sizes.push_back(m_Output.Pixel.Bytes(m_Output.Largest));
    }
    if (problem.Solves != Equation::CurvatureFlow)
    {
      const GradientSums sums(problem);
      for (const OperationPointer & level : sums.Levels)
      {
        m_Sizes.push_back(level->Output().Pixel.Bytes(level->Output().Largest));
      }
    }
  }

  BufferSizes Temporaries(const Box & /*output*/, const Capabilities & /*caps*/) const override { return m_Sizes; }

private:
  BufferSizes m_Sizes;
};

/** The longest time step that amplifies no pattern. ITK's diffusions divide a flux by the spacing only once; the flow
 * smooths across the gradient only, which at worst lies along the coarsest axis. */
double StableStep(const Call & call, Equation equation)
{
  const ImageInfo & image = call.Inputs[0];
  const bool isFlow = equation == Equation::CurvatureFlow;
  std::vector<double> rates;
  for (unsigned int axis = 0; axis < image.Dimension; ++axis)
  {
    const double spacing = call.Parameters.Flag("UseImageSpacing") ? image.Spacing[axis] : 1;
    rates.push_back(image.Largest.Size[axis] > 1 ? 2 / (isFlow ? spacing * spacing : spacing) : 0);
  }
  std::sort(rates.begin(), rates.end());
  return 1 /
         std::accumulate(std::upper_bound(rates.begin(), rates.end() - 1, 0.0) + (isFlow ? 1 : 0), rates.end(), 0.0);
}

/** By default ITK's, but at most half of the limit, beyond which the finest detail flickers as it fades. */
double TimeStepOf(const Call & call, Equation equation)
{
  const double usual = equation == Equation::CurvatureFlow ? 0.05F : 1.0 / (2 << call.Inputs[0].Dimension);
  return call.Parameters.Has("TimeStep") ? call.Parameters.Real("TimeStep")
                                         : std::min(usual, StableStep(call, equation) / 2);
}

bool IsUnstable(const Call & call, Equation equation)
{
  // The limit in a message has six digits.
  const double step = TimeStepOf(call, equation);
  return call.Parameters.Integer("NumberOfIterations") > 0 &&
         (step < 0 || step > StableStep(call, equation) * (1 + 1e-5));
}

class Diffusion : public Operation
{
public:
  Diffusion(const Call & call, Equation equation)
    : Operation(call)
    , m_Parameters(call.Parameters)
    , m_Equation(equation)
    , m_Iterations(call.Parameters.Integer("NumberOfIterations"))
    , m_TimeStep(TimeStepOf(call, equation))
    , m_StableStep(StableStep(call, equation))
    , m_IsUnstable(IsUnstable(call, equation))
  {
    RequireRealOutput(call);
    m_Radius.fill(m_Iterations);
  }

  void Verify() const override
  {
    if (m_IsUnstable)
    {
      this->Reject(
        Text("TimeStep=", m_TimeStep, " is unstable. At this spacing it must be from 0 to ", m_StableStep, "."));
    }
  }

  Box InputBox(std::size_t input, const Box & output) const override
  {
    return m_Equation == Equation::CurvatureFlow ? Operation::InputBox(input, output) : m_Output.Largest;
  }

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & results) const override
  {
    results.Set("ElapsedIterations", m_Iterations);
    this->Tell(0);
    // A streamed division is evolved as if it were the image. What its cut edges spoil stays inside the halo.
    const Box division = this->InputBox(0, inputs[0]->Region()).Intersection(inputs[0]->Region());
    if (m_Iterations == 0 || division.IsEmpty())
    {
      return this->Copy(inputs[0], this->Input());
    }
    const DiffusionProblem problem = this->Problem(division, evaluator);
    const bool needsCast = this->Input().Pixel.Type != m_Output.Pixel.Type;
    const NodePointer result =
      this->Evolve(problem, needsCast ? this->Copy(inputs[0], this->Input()) : inputs[0], evaluator);
    return division == m_Output.Largest ? result : this->Copy(result, m_Output);
  }

private:
  /** The node's pixels in the output's type and with the whole image's extent. */
  NodePointer Copy(const NodePointer & node, const ImageInfo & info) const
  {
    const Call call(this->Name(), { info }, m_Output.Pixel.Type);
    return Node::Defer(std::make_shared<PointwiseOperation>(call, Formula{ "a" }), { node });
  }

  DiffusionProblem Problem(const Box & division, const Evaluator & evaluator) const
  {
    DiffusionProblem problem{ this->Name(), m_Equation, m_Output, m_Output.Pixel.Type };
    problem.Image.Largest = division;
    // The curvature divides by the gradient's length, so on flat ground it turns one rounding error into a whole step.
    if (HasDouble(evaluator.Context()) && m_Equation != Equation::GradientDiffusion)
    {
      problem.WorkType = ScalarType::Double;
    }
    for (unsigned int axis = 0; axis < Axes && m_Parameters.Flag("UseImageSpacing"); ++axis)
    {
      problem.Scales[axis] = 1 / m_Output.Spacing[axis];
    }
    return problem;
  }

  NodePointer Evolve(const DiffusionProblem & problem, const NodePointer & input, Evaluator & evaluator) const
  {
    try
    {
      return evaluator.ComputeWhole(std::make_shared<WholeRun>(problem, m_Iterations),
                                    { input },
                                    [&](const Queue & queue, const DeviceImages & images, const DeviceImage & output)
                                    {
                                      OnDevice image(queue, images[0], output, m_Iterations);
                                      this->Iterate(problem, image, evaluator);
                                    });
    }
    catch (const OpenCLOutOfMemoryError &)
    {
      InTiles image(evaluator, input);
      this->Iterate(problem, image, evaluator);
      return image.Image();
    }
  }

  template <typename TImage>
  void Iterate(const DiffusionProblem & problem, TImage & image, Evaluator & evaluator) const
  {
    OperationPointer step;
    for (std::int64_t done = 0; done < m_Iterations; ++done)
    {
      if (m_Equation == Equation::CurvatureFlow)
      {
        step = MakeDiffusionStep(problem, 0, m_TimeStep);
      }
      else if (m_Parameters.Has("FixedAverageGradientMagnitude"))
      {
        const double magnitude = m_Parameters.Real("FixedAverageGradientMagnitude");
        const int exponent = magnitude != 0 ? std::ilogb(magnitude) : 0;
        step = this->ConductedStep(problem, { std::pow(std::ldexp(magnitude, -exponent), 2), exponent });
      }
      else if (done % m_Parameters.Integer("ConductanceScalingUpdateInterval") == 0)
      {
        step = this->ConductedStep(problem, this->Measure(problem, image));
      }
      image.Step(step);
      this->Tell(done + 1);
      evaluator.Advance(1 / static_cast<double>(m_Iterations - done));
    }
  }

  /** The average squared gradient is Value times 4 to the power of Exponent. */
  struct Steepness
  {
    double Value;
    int Exponent;
  };

  /** Squares of gradients beyond this power of two, or its inverse, come near the ends of the pixel type's range. */
  int SafeExponent() const { return m_Output.Pixel.Type == ScalarType::Float ? 48 : 448; }

  /** With gradients that are divided by a power of two. */
  static DiffusionProblem Scaled(DiffusionProblem problem, int exponent)
  {
    for (double & scale : problem.Scales)
    {
      scale = std::ldexp(scale, -exponent);
    }
    return problem;
  }

  template <typename TImage>
  Steepness Measure(const DiffusionProblem & problem, TImage & image) const
  {
    const auto measure = [&](int exponent)
    {
      const GradientSums sums(Scaled(problem, exponent));
      return Steepness{ image.Sum(sums.Levels) * sums.Scale, exponent };
    };
    const Steepness plain = measure(0);
    const int shift = this->SafeExponent() * 3 / 2;
    return std::isnormal(static_cast<float>(plain.Value)) ||
               (problem.WorkType == ScalarType::Double && std::isnormal(plain.Value))
             ? plain
             : measure(plain.Value > 1 ? shift : -shift);
  }

  OperationPointer ConductedStep(const DiffusionProblem & problem, const Steepness & steepness) const
  {
    const int found = steepness.Value > 0 ? steepness.Exponent + std::ilogb(steepness.Value) / 2 : 0;
    const int limit = 2 * this->SafeExponent();
    const int exponent = std::abs(found) > this->SafeExponent() ? std::clamp(found, -limit, limit) : 0;
    const double average = std::ldexp(steepness.Value, 2 * (steepness.Exponent - exponent));
    const double conductance = m_Parameters.Real("ConductanceParameter");
    // ITK holds this in the pixel type, and lets nothing flow if it is zero.
    const auto width = Scalar(average * conductance * conductance * -2).CastTo(m_Output.Pixel.Type).As<double>();
    return width == 0 ? MakeDiffusionStep(problem, 0, 0)
                      : MakeDiffusionStep(Scaled(problem, exponent), 1 / width, std::ldexp(m_TimeStep, exponent));
  }

  void Tell(std::int64_t elapsed) const
  {
    if (m_Parameters.Has(IterationObserverName))
    {
      m_Parameters.Object<IterationObserver>(IterationObserverName)(elapsed);
    }
  }

  Settings m_Parameters;
  Equation m_Equation;
  std::int64_t m_Iterations;
  double m_TimeStep;
  double m_StableStep;
  bool m_IsUnstable;
};

Description & AddEquation(
  Catalogue & catalogue, const char * name, const char * summary, Equation equation, std::vector<Parameter> parameters)
{
  parameters.emplace_back("UseImageSpacing", Parameter::Flag, "true", "Whether derivatives are in physical units.");
  Description & filter = catalogue.Add("Smoothing",
                                       name,
                                       summary,
                                       std::move(parameters),
                                       [=](const Call & call) { return std::make_shared<Diffusion>(call, equation); });
  filter.Corrects = [=](const Call & call) { return IsUnstable(call, equation); };
  return filter.Hiding(IterationObserverName);
}
} // namespace

void DescribeDiffusionOperations(Catalogue & catalogue)
{
  constexpr double most = std::numeric_limits<std::uint32_t>::max();
  const auto iterations = [&](const char * count)
  { return Parameter("NumberOfIterations", Parameter::Integer, count, "The time steps to take.").Within(0, most); };
  const auto timeStep = [](const char * limit, const char * usual)
  {
    return Parameter("TimeStep",
                     Parameter::Real,
                     "",
                     Text("Above ",
                          limit,
                          " it is unstable, and refused. By default ",
                          usual,
                          ", or half of that limit if that is less."));
  };
  const auto addAnisotropic = [&](const char * name,
                                  const char * summary,
                                  Equation equation,
                                  const char * step,
                                  AccuracyClass bound) -> Description &
  {
    Description & filter = AddEquation(
      catalogue,
      name,
      summary,
      equation,
      { iterations("1").InSimpleItk("5"),
        timeStep("1 / (the sum of 2 / spacing)", "1 / 2^(dimension + 1)").InSimpleItk(step),
        Parameter("ConductanceParameter",
                  Parameter::Real,
                  "1",
                  "Gradients that are well above this many times the average one are kept as edges.")
          .InSimpleItk("3"),
        Parameter("ConductanceScalingUpdateInterval",
                  Parameter::Integer,
                  "1",
                  "The iterations from one measurement of the average gradient to the next.")
          .Within(1, most),
        { "FixedAverageGradientMagnitude", Parameter::Real, "", "Takes the place of the measured average." } });
    filter.OutputType = RealTypeOfInput;
    filter.NeedsWholeImage = true;
    filter.Accuracy = bound;
    return filter;
  };
  addAnisotropic("GradientAnisotropicDiffusion",
                 "Smooths within regions but not across edges (Perona and Malik).",
                 Equation::GradientDiffusion,
                 "0.125",
                 { AccuracyClass::Rounded,
                   "the bounds of real arithmetic for up to 10 iterations; it computes in the output's type, and "
                   "further iterations amplify rounding errors as they sharpen edges" })
    .Example("NumberOfIterations=3 TimeStep=0.02 ConductanceParameter=1.5")
    .InSimpleItkOrder("TimeStep ConductanceParameter ConductanceScalingUpdateInterval NumberOfIterations");
  addAnisotropic(
    "CurvatureAnisotropicDiffusion",
    "Smooths within regions but not across edges, and without sharpening them (modified curvature diffusion).",
    Equation::CurvatureDiffusion,
    "0.0625",
    { AccuracyClass::Rounded,
      "1e-5 of the largest magnitude for up to 10 iterations; it computes in double, as ITK does, because the "
      "direction of a vanishing gradient amplifies rounding errors, which in a double output can reach 5e-4 after 50",
      1e-5 })
    .Example("NumberOfIterations=3 TimeStep=0.02 ConductanceParameter=1.5")
    .InSimpleItkOrder("TimeStep ConductanceParameter ConductanceScalingUpdateInterval NumberOfIterations");

  Description & flow = AddEquation(catalogue,
                                   "CurvatureFlow",
                                   "Smooths by moving each contour with its curvature.",
                                   Equation::CurvatureFlow,
                                   { iterations("5").InItk("0"),
                                     timeStep("1 / (the sum of 2 / spacing^2 over all axes but the coarsest)", "0.05")
                                       .InItk(Scalar(double{ 0.05F }).ToString())
                                       .InSimpleItk("0.05") })
                         .Example("NumberOfIterations=2 TimeStep=0.02")
                         .InSimpleItkOrder("TimeStep NumberOfIterations");
  flow.Gives(ScalarType::Double);
  flow.Accuracy = { AccuracyClass::Rounded,
                    "no error at any number of iterations; it repeats each of ITK's roundings, in double, because the "
                    "direction of a vanishing gradient amplifies rounding errors" };
}
} // namespace itk::ocl::detail
