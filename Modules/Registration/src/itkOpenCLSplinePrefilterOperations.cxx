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

/** Adds a pole's record for SplineLines.cl. ITK sums a long line's reflection only up to a tolerance. */
void AppendPole(double z, std::int64_t length, std::vector<double> & table)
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
  table.insert(table.end(), { z, z / (z * z - 1), lastWeight, divisor, static_cast<double>(weights.size()) });
  table.insert(table.end(), weights.begin(), weights.end());
}

class SplinePass : public Operation
{
public:
  SplinePass(const Call & call, unsigned int axis, unsigned int order, bool inWindows)
    : Operation(call)
    , m_Axis(axis)
    , m_Poles(PolesOf(order))
    , m_InWindows(inWindows)
    , m_Table{ 1 }
  {
    for (const double z : m_Poles)
    {
      m_Table.front() = m_Table.front() * (1 - z) * (1 - 1 / z);
      AppendPole(z, m_Output.Largest.Size[axis], m_Table);
    }
  }

  Box InputBox(std::size_t /*input*/, const Box & output) const override
  {
    return output.IsEmpty() ? output : output.WithAxisOf(m_Output.Largest, m_Axis);
  }

  BufferSizes Temporaries(const Box & output, const Capabilities & can) const override
  {
    return m_InWindows ? BufferSizes{} : BufferSizes{ m_Table.size() * sizeof(double), this->WorkBytes(output, can) };
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    const DeviceImage & input = inputs[0];
    const auto length = static_cast<cl_int>(input.Region.Size[m_Axis]);
    const cl_int lines = input.Scalars() / length;
    const auto stride = static_cast<cl_int>(Product(input.Region.Size, 0, m_Axis) * input.Pixel.Components);
    const cl_int skipped = input.StartOf(output).s[m_Axis];
    const auto kept = static_cast<cl_int>(output.Region.Size[m_Axis]);
    OpenCLDefines defines = this->TypeDefines();
    if (m_InWindows)
    {
      const std::int64_t run = m_Axis == 0 ? 16 : 32;
      defines.Set("RUN", run).Set("PACKETS", !queue.Can().IsCpu && stride == 1 && length % run == 0 && kept == length);
      queue.Kernel({ "SplineWindows", defines },
                   "SplineWindows")(static_cast<std::size_t>(lines * DivideUp(length, run)),
                                    input,
                                    output,
                                    lines,
                                    stride,
                                    length,
                                    skipped,
                                    kept,
                                    static_cast<float>(m_Poles.front()),
                                    static_cast<float>(m_Table.front()));
      return;
    }
    const ScalarType type = queue.Can().RealType();
    const std::uint64_t bytes = this->WorkBytes(output.Region, queue.Can());
    const OpenCLBuffer work = bytes > 0 ? queue.Allocate(bytes) : OpenCLBuffer(output);
    defines.SetType("WORK", type).Set("POLES", m_Poles.size());
    queue.Kernel({ "SplineLines", defines }, "SplineLines")(static_cast<std::size_t>(lines),
                                                            input,
                                                            work,
                                                            output,
                                                            lines,
                                                            stride,
                                                            length,
                                                            skipped,
                                                            kept,
                                                            queue.RealTable(m_Table, type));
  }

private:
  /** 0 if the recursions can run in the output. */
  std::uint64_t WorkBytes(const Box & output, const Capabilities & can) const
  {
    const PixelFormat work{ can.RealType(), m_Output.Pixel.Components };
    const Box lines = this->InputBox(0, output);
    return work == m_Output.Pixel && lines == output ? 0 : work.Bytes(lines);
  }

  unsigned int m_Axis;
  std::vector<double> m_Poles;
  bool m_InWindows;

  /** The gain, then each pole's record. */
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

  NodePointer Apply(const Nodes & inputs, Evaluator & /*evaluator*/, Settings & /*results*/) const override
  {
    return SplineCoefficients(inputs[0], m_Order, m_Output.Pixel.Type, true);
  }

private:
  unsigned int m_Order;
};
} // namespace

NodePointer SplineCoefficients(NodePointer image, unsigned int order, ScalarType type, bool mayUseFloat)
{
  const char * const name = "BSplineDecomposition";
  const bool inWindows = mayUseFloat && type == ScalarType::Float && order <= 3;
  const NodePointer original = image;
  for (unsigned int axis = 0; order >= 2 && axis < Axes; ++axis)
  {
    if (original->Info().Largest.Size[axis] > 1)
    {
      image = Node::Defer(std::make_shared<SplinePass>(Call(name, { image->Info() }, type), axis, order, inWindows),
                          { image });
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
    catalogue.Add("Resampling",
                  "BSplineDecomposition",
                  "Gives the coefficients of the B-spline that passes through the pixels, with mirrored borders.",
                  { SplineOrderParameter() },
                  MakeOperation<BSplineDecomposition>);
  decomposition.OutputType = [](const std::vector<ImageInfo> & inputs)
  { return IsReal(inputs[0].Pixel.Type) ? inputs[0].Pixel.Type : ScalarType::Float; };
  decomposition.Accuracy = RealArithmetic;
  decomposition.TakesComponents = true;
  decomposition.NeedsWholeImage = true;
}
} // namespace itk::ocl::detail
