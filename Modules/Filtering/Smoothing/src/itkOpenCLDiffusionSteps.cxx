#include "itkOpenCLDiffusionSteps.h"

#include "itkOpenCLItemGrid.h"

#include <cmath>

namespace itk::ocl::detail
{
namespace
{
/** Values per item. Sums are divided by these, to stay in range, and so they are powers of two. */
constexpr std::int64_t WalkLength = 16;
constexpr std::int64_t SumLength = 32;

constexpr std::size_t GpuGroup = 128;

/** The host adds up this many partial sums. */
constexpr std::int64_t FewSums = 4096;

/** A line is walked as a plane of one row. */
unsigned int WalkedAxis(const ImageInfo & image)
{
  return std::max(image.Dimension, 2U) - 1;
}

/** Launches a kernel of Diffusion.cl over some of the input's pixels. */
void LaunchWalks(const Queue & queue,
                 const DiffusionProblem & problem,
                 const std::string & kernel,
                 const DeviceImage & input,
                 const DeviceImage & output,
                 const Box & pixels,
                 const std::vector<double> & numbers = {})
{
  const unsigned int axis = WalkedAxis(problem.Image);
  const std::int64_t width = queue.Capabilities().IsCpu ? 8 : 1;
  // A step's long loop leaves a GPU waiting for its loads, unless they come early. Neighbouring rows share them.
  const bool isGpuStep = !queue.Capabilities().IsCpu && kernel == "diffuse";
  const std::int64_t rows = isGpuStep && axis == 2 ? (problem.WorkType == ScalarType::Float ? 4 : 2) : 1;
  KernelSource source("Diffusion");
  source.GroupSize = queue.Capabilities().IsCpu ? 0 : std::min(GpuGroup, queue.Capabilities().MaximumGroupSize);
  source.Defines.SetType("PIXEL", input.Pixel.Type).SetType("WORK", problem.WorkType);
  source.Defines.Set("DIMENSION", axis + 1).Set("WIDTH", width).Set("ROWS", rows).Set("RUN", WalkLength);
  source.Defines.Set("AHEAD", isGpuStep && axis < 3);
  source.Defines.Set("CURVATURE_DIFFUSION", problem.Solves == Equation::CurvatureDiffusion);
  source.Defines.Set("CURVATURE_FLOW", problem.Solves == Equation::CurvatureFlow);
  source.ItemsPerLaunch = 1 << 22;

  std::vector<OpenCLArgument> arguments{
    input, output, input.Size4(), ToInt4(pixels.OffsetIn(input.Region)), ToInt4(pixels.Size)
  };
  const auto argument = [&](double number) { return OpenCLArgument(Scalar(number).CastTo(problem.WorkType)); };
  std::transform(problem.Scales.begin(), problem.Scales.end(), std::back_inserter(arguments), argument);
  std::transform(numbers.begin(), numbers.end(), std::back_inserter(arguments), argument);
  Extent block{ width, rows, 1, 1 };
  block[axis] = WalkLength;
  queue.Kernel(source, kernel).Launch(GridOf(pixels, block).Pixels(), arguments);
}

class DiffusionStep : public Operation
{
public:
  DiffusionStep(const DiffusionProblem & problem, double falloff, double timeStep)
    : Operation(Call(problem.Name, { problem.Image }, problem.Image.Pixel.Type))
    , m_Problem(problem)
    , m_Numbers{ std::max(falloff / std::log(2.0), Scalar::Lowest(problem.WorkType).As<double>()), timeStep }
  {
    m_Radius.fill(1);
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    LaunchWalks(queue, m_Problem, "diffuse", inputs[0], output, output.Region, m_Numbers);
  }

private:
  DiffusionProblem m_Problem;
  std::vector<double> m_Numbers;
};

/** One value for each run of pixels along an axis. */
class RunSums : public Operation
{
public:
  RunSums(const DiffusionProblem & problem, const ImageInfo & input, unsigned int axis, std::int64_t length)
    : Operation(Call(problem.Name, { input }, problem.WorkType))
    , m_Axis(axis)
    , m_Length(length)
  {
    m_Output.Largest.Index[axis] = 0;
    m_Output.Largest.Size[axis] = DivideUp(input.Largest.Size[axis], length);
  }

  Box InputBox(std::size_t input, const Box & output) const override
  {
    return Operation::InputBox(input, this->PixelsOf(output));
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    const std::int64_t inner = Product(output.Region.Size, 0, m_Axis);
    const KernelSource source("DiffusionSums", OpenCLDefines().SetType("WORK", output.Pixel.Type).Set("RUN", m_Length));
    queue.Kernel(source, "sumRuns")(
      output.Scalars(), inputs[0], output, static_cast<cl_int>(inner), inputs[0].Size4().s[m_Axis], output.Scalars());
  }

protected:
  Box PixelsOf(Box runs) const
  {
    runs.Index[m_Axis] = this->Input().Largest.Index[m_Axis] + runs.Index[m_Axis] * m_Length;
    runs.Size[m_Axis] *= m_Length;
    return runs.Intersection(this->Input().Largest);
  }

private:
  unsigned int m_Axis;
  std::int64_t m_Length;
};

class SquaredGradients : public RunSums
{
public:
  explicit SquaredGradients(const DiffusionProblem & problem)
    : RunSums(problem, problem.Image, WalkedAxis(problem.Image), WalkLength)
    , m_Problem(problem)
  {
    m_Radius.fill(1);
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    LaunchWalks(queue, m_Problem, "squaredGradients", inputs[0], output, this->PixelsOf(output.Region));
  }

private:
  DiffusionProblem m_Problem;
};
} // namespace

OperationPointer MakeDiffusionStep(const DiffusionProblem & problem, double falloff, double timeStep)
{
  return std::make_shared<DiffusionStep>(problem, falloff, timeStep);
}

GradientSums::GradientSums(const DiffusionProblem & problem)
  : Levels{ std::make_shared<SquaredGradients>(problem) }
  , Scale(WalkLength / static_cast<double>(problem.Image.Largest.Pixels()))
{
  while (Levels.back()->Output().Largest.Pixels() > FewSums)
  {
    const ImageInfo sums = Levels.back()->Output();
    // Later axes first, because their runs are read coalesced.
    unsigned int axis = Axes - 1;
    while (sums.Largest.Size[axis] == 1)
    {
      --axis;
    }
    Levels.push_back(std::make_shared<RunSums>(problem, sums, axis, SumLength));
    Scale *= SumLength;
  }
}
} // namespace itk::ocl::detail
