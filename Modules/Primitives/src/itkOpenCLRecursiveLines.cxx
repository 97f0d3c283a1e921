#include "itkOpenCLRecursiveLines.h"

#include "itkOpenCLText.h"
#include "itkRecursiveGaussianImageFilter.h"

namespace itk::ocl::detail
{
namespace
{
/** The order of the recursion, and so the shortest line that ITK takes. */
constexpr std::int64_t Taps = 4;

/** ITK's impulse responses fall off as exp(-Decay * distance / sigma). */
constexpr double Decay = 1.3732;

/** The shape of RecursiveBlocks.cl. */
constexpr std::int64_t BlockRun = 32;
constexpr std::int64_t BlockSide = 32;
constexpr std::int64_t BlockGroup = 128;

/** A block's work grows with the reach. Whole lines are faster past the first of these if there are enough of them to
 * keep a GPU busy, and past the second in any case. */
constexpr std::int64_t LongReach = 128;
constexpr std::int64_t LongestReach = 512;
constexpr std::int64_t EnoughLines = 1 << 15;

/** In pixels. Up to this, the rounding errors that a recursion amplifies stay below a float's in a pair of floats. */
constexpr double WidestSigmaInPairs = 32;

/** Lines per item, positions per block and items per group. A GPU holds a block in registers. */
struct Shape
{
  explicit Shape(const Capabilities & caps)
    : Lanes(caps.IsCpu ? 8 : 1)
    , Run(caps.IsCpu ? 256 : 16)
    , Group(caps.IsCpu ? 1 : std::min<std::size_t>(64, caps.MaximumGroupSize))
  {
  }

  std::int64_t Lanes;
  std::int64_t Run;
  std::size_t Group;
};

/** RecursiveStep.clh's Recursion: the weights of inputs, of outputs, and of the line's end. */
using Recursion = std::array<double, 3 * Taps>;

/** Gives access to the coefficients that ITK computes. */
class Coefficients : public RecursiveGaussianImageFilter<Image<float, 1>>
{
public:
  static std::pair<Recursion, Recursion> ForwardAndBackward(const GaussianPass & pass, double spacing)
  {
    const SmartPointer<Coefficients> filter = new Coefficients;
    filter->UnRegister();
    Coefficients & c = *filter;
    c.SetSigma(pass.Sigma);
    c.SetOrder(static_cast<GaussianOrderEnum>(pass.Order));
    c.SetNormalizeAcrossScale(pass.NormalizeAcrossScale);
    c.SetUp(spacing);
    return { { c.m_N0, c.m_N1, c.m_N2, c.m_N3, c.m_D1, c.m_D2, c.m_D3, c.m_D4, c.m_BN1, c.m_BN2, c.m_BN3, c.m_BN4 },
             { c.m_M1, c.m_M2, c.m_M3, c.m_M4, c.m_D1, c.m_D2, c.m_D3, c.m_D4, c.m_BM1, c.m_BM2, c.m_BM3, c.m_BM4 } };
  }
};

OpenCLArgument ToArgument(const Recursion & weights, bool isInDouble)
{
  if (isInDouble)
  {
    return weights;
  }
  std::array<std::array<float, 2>, 3 * Taps> pairs{};
  for (std::size_t i = 0; i < pairs.size(); ++i)
  {
    pairs[i][0] = static_cast<float>(weights[i]);
    pairs[i][1] = static_cast<float>(weights[i] - pairs[i][0]);
  }
  return pairs;
}

/** RecursiveBlocks.cl's Weights. */
std::array<double, 3 * Taps + 1> BlockWeights(const Recursion & forward, const Recursion & backward)
{
  std::array<double, 3 * Taps + 1> weights{};
  double feedback = 1;
  for (std::size_t k = 0; k < Taps; ++k)
  {
    weights[k] = forward[k];
    weights[Taps + k] = backward[k];
    weights[2 * Taps + k] = forward[Taps + k];
    feedback += forward[Taps + k];
  }
  weights.back() = 1 / feedback;
  return weights;
}

/** The scalars from one position of a line to the next. */
cl_int StrideAlong(const DeviceImage & image, unsigned int axis)
{
  return static_cast<cl_int>(Product(image.Region.Size, 0, axis) * image.Pixel.Components);
}
} // namespace

void VerifyPass(const Operation & operation, const std::string & parameter, unsigned int axis, double sigma)
{
  if (sigma <= 0)
  {
    operation.Reject(Text(parameter, "=", sigma, " is not valid (above 0)."));
  }
  if (const std::int64_t length = operation.Input().Largest.Size[axis]; length < Taps)
  {
    operation.Reject(Text("the image has ",
                          length,
                          " pixels along axis ",
                          axis,
                          ", but a recursive Gaussian needs at least ",
                          Taps,
                          ". Pad the image, or use DiscreteGaussian."));
  }
}

double NegligibleTailFor(ScalarType output, const Settings & parameters)
{
  // A double output shows how each pass was rounded to float. An integer one shows it where the image is flat.
  return output == ScalarType::Double || parameters.Has(PrefersDouble) ? 0
         : output == ScalarType::Float                                 ? 0x1p-30
                                                                       : 0x1p-52;
}

RecursiveLines::RecursiveLines(const Call & call, const GaussianPass & pass)
  : Operation(call)
  , m_Pass(pass)
{
}

void RecursiveLines::Verify() const
{
  if (m_Pass.Axis >= m_Output.Dimension)
  {
    this->Reject(Text("Direction=", m_Pass.Axis, " is not valid (an axis from 0 to ", m_Output.Dimension - 1, ")."));
  }
  VerifyPass(*this, "Sigma", m_Pass.Axis, m_Pass.Sigma);
}

Box RecursiveLines::InputBox(std::size_t /*input*/, const Box & output) const
{
  return output.IsEmpty() ? output : output.WithAxisOf(m_Output.Largest, m_Pass.Axis);
}

bool RecursiveLines::IsInDouble(const Capabilities & caps) const
{
  const bool pairsWillDo = m_Pass.NegligibleTail == NegligibleTailFor(ScalarType::Float, {}) &&
                           m_Output.Pixel.Type == ScalarType::Float && FloatHolds(this->Input().Pixel.Type) &&
                           m_Pass.Sigma <= WidestSigmaInPairs * std::abs(m_Output.Spacing[m_Pass.Axis]);
  return caps.HasFastDouble() || (caps.HasDouble && !pairsWillDo);
}

std::optional<std::int64_t> RecursiveLines::Reach(const Capabilities & caps) const
{
  const ScalarType input = this->Input().Pixel.Type;
  const bool hasRoom = caps.MaximumGroupSize >= static_cast<std::size_t>(BlockGroup) &&
                       caps.LocalMemory > (BlockGroup + 2 * LongestReach / BlockRun) * (BlockRun + 3) * sizeof(float);
  if (caps.IsCpu || !this->IsInDouble(caps) || !hasRoom || m_Pass.NegligibleTail == 0 ||
      m_Output.Pixel.Type != ScalarType::Float || !FloatHolds(input))
  {
    return std::nullopt;
  }
  // Only the whole image counts here, so that each of its tiles takes the same kernel.
  const Box & image = m_Output.Largest;
  const bool hasEnoughLines = image.Pixels() >= EnoughLines * image.Size[m_Pass.Axis];
  const double reach =
    1 - std::log(m_Pass.NegligibleTail) / Decay * m_Pass.Sigma / std::abs(m_Output.Spacing[m_Pass.Axis]);
  if (reach <= static_cast<double>(hasEnoughLines ? LongReach : LongestReach))
  {
    return DivideUp(static_cast<std::int64_t>(std::ceil(reach)), BlockRun);
  }
  return std::nullopt;
}

BufferSizes RecursiveLines::Temporaries(const Box & output, const Capabilities & caps) const
{
  const std::int64_t length = m_Output.Largest.Size[m_Pass.Axis];
  const std::int64_t lines = output.Pixels() / output.Size[m_Pass.Axis] * m_Output.Pixel.Components;
  if (this->Reach(caps))
  {
    return { static_cast<std::uint64_t>(lines * DivideUp(length, BlockRun)) };
  }
  const Shape shape(caps);
  const std::int64_t checkpoints = DivideUp(lines, shape.Lanes) * ((length - 1) / shape.Run);
  return { std::max<std::int64_t>(checkpoints, 1) * shape.Lanes * Taps * sizeof(double) };
}

void RecursiveLines::Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const
{
  if (this->Reach(queue.Capabilities()))
  {
    this->LaunchBlocks(queue, inputs[0], output);
  }
  else
  {
    this->LaunchLines(queue, inputs[0], output);
  }
}

void RecursiveLines::LaunchBlocks(const Queue & queue, const DeviceImage & input, const DeviceImage & output) const
{
  const unsigned int axis = m_Pass.Axis;
  const cl_int length = input.Size4().s[axis];
  const cl_int lines = input.Scalars() / length;
  const cl_int inner = StrideAlong(input, axis);
  const std::int64_t blocks = DivideUp(length, BlockRun);
  const bool takesRows = inner == 1;

  KernelSource source("RecursiveBlocks", this->TypeDefines().Set("RUN", BlockRun));
  source.Defines.Set(takesRows ? "HALO" : "SIDE", takesRows ? LongestReach / BlockRun : BlockSide);
  source.GroupSize = BlockGroup;
  const OpenCLBuffer spoilt = queue.Allocate(lines * blocks);
  const auto [forward, backward] = Coefficients::ForwardAndBackward(m_Pass, m_Output.Spacing[axis]);
  queue.Kernel(source, "recursiveBlocks")((takesRows ? lines : DivideUp(lines, BlockSide) * BlockSide) * blocks,
                                          input,
                                          output,
                                          spoilt,
                                          lines,
                                          inner,
                                          length,
                                          input.StartOf(output).s[axis],
                                          output.Size4().s[axis],
                                          BlockWeights(forward, backward),
                                          static_cast<cl_int>(this->Reach(queue.Capabilities()).value_or(0)));
  queue.Kernel(source,
               "spoilLines")(lines, output, spoilt, lines, inner, static_cast<cl_int>(blocks), output.Size4().s[axis]);
}

void RecursiveLines::LaunchLines(const Queue & queue, const DeviceImage & input, const DeviceImage & output) const
{
  const Capabilities & caps = queue.Capabilities();
  const unsigned int axis = m_Pass.Axis;
  const cl_int length = input.Size4().s[axis];
  const cl_int lines = input.Scalars() / length;
  const cl_int inner = StrideAlong(input, axis);

  const Shape shape(caps);
  const std::size_t tileBytes = shape.Group * (shape.Run + 1) * (input.Pixel.Size() + output.Pixel.Size());
  const bool isStaged = !caps.IsCpu && inner == 1 && shape.Group % shape.Run == 0 && tileBytes < caps.LocalMemory;
  KernelSource source(
    "RecursiveLines",
    this->TypeDefines().Set("LANES", shape.Lanes).Set("RUN", shape.Run).Set("STAGED", isStaged ? 1 : 0));
  source.Defines.Set("IN_DOUBLE", this->IsInDouble(caps));
  source.GroupSize = shape.Group;
  const auto [forward, backward] = Coefficients::ForwardAndBackward(m_Pass, m_Output.Spacing[axis]);
  queue.Kernel(source, "recursiveLines")
    .Launch(DivideUp(lines, shape.Lanes),
            { input,
              output,
              queue.Allocate(this->Temporaries(output.Region, caps).front()),
              ToArgument(forward, this->IsInDouble(caps)),
              ToArgument(backward, this->IsInDouble(caps)),
              lines,
              inner,
              length,
              input.StartOf(output).s[axis],
              output.Size4().s[axis] });
}
} // namespace itk::ocl::detail
