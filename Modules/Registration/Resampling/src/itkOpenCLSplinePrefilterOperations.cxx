#include "itkOpenCLEvaluator.h"
#include "itkOpenCLNode.h"
#include "itkOpenCLSplinePrefilter.h"

#include <cmath>

namespace itk::ocl::detail
{
namespace
{
/** In ITK's order, and with its rounding. */
std::vector<double> PolesOf(unsigned int order)
{
  const auto pair = [](double centre, double spread, double root, double offset)
  {
    return std::vector{ std::sqrt(centre - std::sqrt(spread)) + std::sqrt(root) - offset,
                        std::sqrt(centre + std::sqrt(spread)) - std::sqrt(root) - offset };
  };
  return order == 2   ? std::vector{ std::sqrt(8.0) - 3 }
         : order == 3 ? std::vector{ std::sqrt(3.0) - 2 }
         : order == 4 ? pair(664, 438976, 304, 19)
                      : pair(67.5, 4436.25, 26.25, 6.5);
}

/** The table of SplineLines.cl. ITK sums a long line's reflection only up to a tolerance. */
std::vector<double> TableOf(double z, double gain, std::int64_t length)
{
  constexpr double tolerance = 1e-10;
  const auto horizon = static_cast<std::int64_t>(std::ceil(std::log(tolerance) / std::log(-z)));
  const bool isCut = horizon < length;
  const double lastWeight = isCut ? 0 : std::pow(z, static_cast<double>(length - 1));
  std::vector<double> weights(isCut ? horizon - 1 : length - 2);
  double outward = z;
  double reflected = lastWeight * (lastWeight * (1 / z));
  for (double & weight : weights)
  {
    weight = outward + reflected;
    outward *= z;
    reflected *= 1 / z;
  }
  const double divisor = isCut ? 1 : 1 - outward * outward;
  weights.insert(weights.begin(),
                 { gain, z, z / (z * z - 1), lastWeight, divisor, static_cast<double>(weights.size()) });
  return weights;
}

/** One pole along one axis. */
class SplinePass : public Operation
{
public:
  struct Recursion
  {
    unsigned int Axis;
    double Pole;
    double Gain;

    /** The type that the input is rounded to. */
    ScalarType Held;
    bool InWindows;
  };

  SplinePass(const Call & call, const Recursion & recursion)
    : Operation(call)
    , m_Recursion(recursion)
    , m_Length(m_Output.Largest.Size[recursion.Axis])
    , m_Table(TableOf(recursion.Pole, recursion.Gain, m_Length))
  {
  }

  Box InputBox(std::size_t /*input*/, const Box & output) const override
  {
    return output.IsEmpty() ? output : output.WithAxisOf(m_Output.Largest, m_Recursion.Axis);
  }

  BufferSizes Temporaries(const Box & output, const Capabilities & caps) const override
  {
    return m_Recursion.InWindows ? BufferSizes{}
                                 : BufferSizes{ m_Table.size() * sizeof(double), this->EntryBytes(output, caps) };
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    const Capabilities & caps = queue.Capabilities();
    const DeviceImage & input = inputs[0];
    const auto length = static_cast<cl_int>(m_Length);
    const cl_int lines = input.Scalars() / length;
    const auto stride = static_cast<cl_int>(Product(input.Region.Size, 0, m_Recursion.Axis) * input.Pixel.Components);
    const cl_int skipped = input.StartOf(output).s[m_Recursion.Axis];
    const auto kept = static_cast<cl_int>(output.Region.Size[m_Recursion.Axis]);
    std::vector<OpenCLArgument> arguments{ input, output, lines, stride, length, skipped, kept };
    const bool isAlongX = !caps.IsCpu && stride == 1;
    if (m_Recursion.InWindows)
    {
      // 0.268^12 is 1.4e-7. An odd run spreads a group's windows over the banks of local memory.
      constexpr std::int64_t halo = 12;
      const std::int64_t run = m_Recursion.Axis > 0 ? 32 : caps.IsCpu ? 16 : 17;
      KernelSource source("SplineWindows", this->TypeDefines().Set("HALO", halo).Set("RUN", run));
      const std::size_t group = GroupThatFits(128, (run + 2 * halo) * sizeof(float), caps);
      const bool transposes = isAlongX && kept == length && length >= run + 2 * halo;
      source.Defines.Set("TRANSPOSES", transposes);
      source.GroupSize = transposes ? group : 0;
      arguments.insert(arguments.end(), { static_cast<float>(m_Recursion.Pole), static_cast<float>(m_Recursion.Gain) });
      queue.Kernel(source, source.File).Launch(static_cast<std::size_t>(lines * DivideUp(length, run)), arguments);
      return;
    }
    KernelSource source("SplineLines", this->TypeDefines().SetType("HELD", m_Recursion.Held));
    source.Defines.SetType("WORK", caps.RealType()).Set("BLOCK", BlockLength(caps)).Set("TRANSPOSES", isAlongX);
    // A flat image has few lines, which small groups spread over the device.
    source.GroupSize = caps.IsCpu ? 0 : GroupThatFits(32, (BlockLength(caps) + 1) * sizeof(double), caps);
    arguments.insert(
      arguments.end(),
      { queue.Allocate(this->EntryBytes(output.Region, caps)), queue.RealTable(m_Table, caps.RealType()) });
    queue.Kernel(source, source.File).Launch(static_cast<std::size_t>(lines), arguments);
  }

private:
  static std::int64_t BlockLength(const Capabilities & caps) { return caps.IsCpu ? 8 : 32; }

  /** `bytes` is the local memory that an item takes. */
  static std::size_t GroupThatFits(std::uint64_t wanted, std::uint64_t bytes, const Capabilities & caps)
  {
    return std::clamp<std::uint64_t>(
      caps.LocalMemory / bytes, 1, std::min<std::uint64_t>(wanted, caps.MaximumGroupSize));
  }

  std::uint64_t EntryBytes(const Box & output, const Capabilities & caps) const
  {
    Box blocks = output;
    blocks.Size[m_Recursion.Axis] = DivideUp(m_Length, BlockLength(caps));
    return PixelFormat{ caps.RealType(), m_Output.Pixel.Components }.Bytes(blocks);
  }

  Recursion m_Recursion;
  std::int64_t m_Length;
  std::vector<double> m_Table;
};

class BSplineDecomposition : public Operation
{
public:
  explicit BSplineDecomposition(const Call & call)
    : Operation(call)
    , m_Order(static_cast<unsigned int>(call.Parameters.Integer("SplineOrder")))
  {
  }

  Box InputBox(std::size_t /*input*/, const Box & /*output*/) const override { return this->Input().Largest; }

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & /*results*/) const override
  {
    return SplineCoefficients(inputs[0], m_Order, m_Output.Pixel.Type, true, evaluator.MainQueue().Capabilities());
  }

private:
  unsigned int m_Order;
};
} // namespace

NodePointer SplineCoefficients(
  NodePointer image, unsigned int order, ScalarType type, bool mayUseFloat, const Capabilities & caps)
{
  const char * const name = "BSplineDecomposition";
  const bool inWindows = mayUseFloat && type == ScalarType::Float && order <= 3;
  const std::vector<double> poles = order >= 2 ? PolesOf(order) : std::vector<double>();
  double gain = 1;
  for (const double z : poles)
  {
    gain = gain * (1 - z) * (1 - 1 / z);
  }
  const NodePointer original = image;
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    for (std::size_t pole = 0; pole < poles.size() && original->Info().Largest.Size[axis] > 1; ++pole)
    {
      // ITK does not round between the poles of one axis.
      const Call call(name, { image->Info() }, pole + 1 == poles.size() ? type : caps.RealType());
      const SplinePass::Recursion recursion{
        axis, poles[pole], pole == 0 ? gain : 1, pole == 0 ? type : caps.RealType(), inWindows
      };
      image = Node::Defer(std::make_shared<SplinePass>(call, recursion), { image });
    }
  }
  return image != original ? image : ApplyFormula(name, { image }, type, { "a" });
}

Parameter SplineOrderParameter()
{
  return Parameter("SplineOrder", Parameter::Integer, "3", "The B-spline's order; 3 is cubic.").Within(0, 5);
}

void DescribeSplinePrefilterOperations(Catalogue & catalogue)
{
  Description & decomposition =
    catalogue
      .Add("Resampling",
           "BSplineDecomposition",
           "Gives the coefficients of the B-spline that passes through the pixels, with mirrored borders.",
           { SplineOrderParameter() },
           MakeOperation<BSplineDecomposition>)
      .Example("")
      .Example("SplineOrder=4");
  decomposition.OutputType = [](const std::vector<ImageInfo> & inputs)
  { return IsReal(inputs[0].Pixel.Type) ? inputs[0].Pixel.Type : ScalarType::Float; };
  decomposition.Accuracy = RealArithmetic;
  decomposition.TakesComponents = true;
  decomposition.NeedsWholeImage = true;
}
} // namespace itk::ocl::detail
