#include "itkOpenCLCatalogue.h"
#include "itkOpenCLGatherAxes.h"
#include "itkOpenCLPatch.h"

#include <cmath>

namespace itk::ocl::detail
{
namespace
{
constexpr std::int64_t ExpandedRowsPerItem = 8;

ImageInfo Finer(const Call & call, const Extent & factors)
{
  ImageInfo output = LikeInput(call);
  Coordinates shift{};
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    const auto factor = static_cast<double>(factors[axis]);
    for (unsigned int row = 0; row < Axes; ++row)
    {
      shift[row] -= output.Direction[row][axis] * (output.Spacing[axis] / 2 * ((factor - 1) / factor));
    }
    output.Spacing[axis] /= factor;
    output.Largest.Index[axis] *= factors[axis];
    output.Largest.Size[axis] *= factors[axis];
  }
  std::transform(shift.begin(), shift.end(), output.Origin.begin(), output.Origin.begin(), std::plus<>());
  CheckOutputSize(call, output);
  return output;
}

class ExpandLinear : public Operation
{
public:
  ExpandLinear(const Call & call, const Extent & factors)
    : Operation(call)
    , m_Factors(factors)
    , m_Rounds(RoundsToNearest(call))
  {
    m_Output = Finer(call, factors);
  }

  Box InputBox(std::size_t /*input*/, const Box & output) const override
  {
    Box box{ this->Input().Largest.Index };
    for (unsigned int axis = 0; axis < Axes && !output.IsEmpty(); ++axis)
    {
      const std::int64_t last = output.End(axis) - 1;
      box.Index[axis] = Floor(this->Position(axis, output.Index[axis]) - this->Drift(axis));
      box.Size[axis] = Floor(this->Position(axis, last) + this->Drift(axis)) + 2 - box.Index[axis];
    }
    return box.Intersection(this->Input().Largest);
  }

  BufferSizes Temporaries(const Box & output, const Capabilities & caps) const override
  {
    const std::uint64_t entries = TableEntries(output, m_Output.Pixel);
    return { entries * sizeof(cl_int2), entries * SizeOf(this->WorkType(caps)) };
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    const Box & all = this->Input().Largest;
    const Extent pitches = PitchesOf(inputs[0]);
    std::vector<cl_int> offsets;
    std::vector<double> weights;
    for (unsigned int axis = 0; axis < Axes; ++axis)
    {
      for (const double position : this->Positions(axis, output.Region))
      {
        const std::int64_t below = Floor(position);
        const std::int64_t low = std::max(below, all.Index[axis]);
        const std::int64_t high = std::min(below + 1, all.End(axis) - 1);
        for (unsigned int component = 0; component < (axis == 0 ? output.Pixel.Components : 1); ++component)
        {
          for (const std::int64_t index : { low, high })
          {
            offsets.push_back(static_cast<cl_int>((index - inputs[0].Region.Index[axis]) * pitches[axis] + component));
          }
          // In four dimensions ITK weighs an edge pixel against itself.
          weights.push_back(low == high && m_Output.Dimension < 4 ? 0 : position - static_cast<double>(below));
        }
      }
    }
    const ScalarType work = this->WorkType(queue.Capabilities());
    const Extent size = SizeInScalars(output.Region, output.Pixel);
    LaunchPatches(
      queue,
      { "ExpandLinear",
        this->TypeDefines().SetType("WORK", work).Set("DIMENSION", m_Output.Dimension).Set("ROUNDS", m_Rounds) },
      size,
      ExpandedRowsPerItem,
      { inputs[0], output, queue.Table(offsets), queue.RealTable(weights, work), ToInt4(size) });
  }

private:
  static std::int64_t Floor(double value) { return static_cast<std::int64_t>(std::floor(value)); }

  ScalarType WorkType(const Capabilities & caps) const
  {
    return m_Output.Pixel.Type == ScalarType::Float ? ScalarType::Float : caps.RealType();
  }

  /** An output index as a continuous index of the input. */
  double Position(unsigned int axis, std::int64_t index) const
  {
    return (static_cast<double>(index) + 0.5) / static_cast<double>(m_Factors[axis]) - 0.5;
  }

  /** How far Positions() may be from Position(). */
  double Drift(unsigned int axis) const { return axis == 0 ? 0.125 / static_cast<double>(m_Factors[0]) : 0; }

  /** Along x, ITK adds a step per pixel, and its rounding errors decide how integers are truncated. So this walks from
   * the start of the image's row too, wherever the part begins. */
  std::vector<double> Positions(unsigned int axis, const Box & part) const
  {
    std::vector<double> positions;
    const double step = 1 / static_cast<double>(m_Factors[axis]);
    const std::int64_t start = (axis == 0 ? m_Output.Largest : part).Index[axis];
    double walked = this->Position(axis, start);
    for (std::int64_t index = start; index < part.End(axis); ++index)
    {
      if (index >= part.Index[axis])
      {
        const double exact = this->Position(axis, index);
        positions.push_back(std::clamp(walked, exact - this->Drift(axis), exact + this->Drift(axis)));
      }
      walked += step;
    }
    return positions;
  }

  Extent m_Factors;
  bool m_Rounds;
};

OperationPointer MakeExpand(const Call & call)
{
  const Extent factors = call.Parameters.PerAxis("ExpandFactors", 1);
  if (call.Parameters.String("Interpolator") == "linear")
  {
    return std::make_shared<ExpandLinear>(call, factors);
  }
  Rearrangement plan(call);
  plan.Output = Finer(call, factors);
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    plan.Maps[axis].Divisor = factors[axis];
  }
  return MakeGatherAxes(call, plan);
}
} // namespace

void DescribeExpandOperations(Catalogue & catalogue)
{
  Description & expand =
    catalogue
      .Add("Grid",
           "Expand",
           "Divides each pixel into several, by interpolation.",
           { Parameter("ExpandFactors", Parameter::Integer, "1", "Output pixels per input pixel.")
               .PerAxis()
               .Within(1, 65536),
             Parameter(
               "Interpolator", Parameter::Choice, "linear|nearest", "Nearest is identical to ITK's, and suits labels.")
               .ForMasks("nearest"),
             RoundingParameter() },
           MakeExpand)
      .Example("ExpandFactors=3,2,1 Rounding=truncate")
      .Example("ExpandFactors=2,3,1 Interpolator=nearest");
  expand.Accuracy = RealArithmetic;
  expand.KeepingMask().TakesComponents = true;
}
} // namespace itk::ocl::detail
