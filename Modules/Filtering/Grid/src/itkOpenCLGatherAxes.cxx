#include "itkOpenCLGatherAxes.h"

#include "itkOpenCLEvaluator.h"
#include "itkOpenCLPatch.h"

#include <cmath>

namespace itk::ocl::detail
{
namespace
{
using Border = Rearrangement::Border;
using Order = std::array<unsigned int, Axes>;

/** Rows per item. Sixteen floats are two sectors of a GPU's cache, or one line of a CPU's. */
constexpr std::int64_t RowsPerItem = 16;

/** What a group of CopyStrided.cl has, and the shortest side that is worth its squares. */
constexpr std::size_t SquareItems = 256;
constexpr std::size_t SquareBytes = 32 << 10;
constexpr std::int64_t ShortestSquaredSide = 24;

Extent Ordered(const Extent & values, const Order & order)
{
  return { values[order[0]], values[order[1]], values[order[2]], values[order[3]] };
}

/** A part of an image is copied before a kernel sees it, unless it is contiguous. So a part that lacks little of whole
 * rows, planes or volumes asks for those; and any part does where they cost nothing. */
Box Widened(Box part, const Box & all, bool isFree)
{
  const std::int64_t most = isFree ? all.Pixels() : part.Pixels() + part.Pixels() / 4;
  for (unsigned int axis = 0; axis < Axes && !part.IsEmpty() && part.WithAxisOf(all, axis).Pixels() <= most; ++axis)
  {
    part = part.WithAxisOf(all, axis);
  }
  return part;
}

class GatherAxes : public Operation
{
public:
  GatherAxes(const Call & call, Rearrangement plan)
    : Operation(call)
    , m_Plan(std::move(plan))
  {
    m_Output = m_Plan.Output;
    CheckOutputSize(call, m_Output);
    if (this->Input().Largest.IsEmpty() && !m_Output.Largest.IsEmpty() && m_Plan.Outside != Border::Constant)
    {
      this->Reject("the input is empty, so there is no pixel to fill the output with.");
    }
  }

  Box InputBox(std::size_t input, const Box & output) const override
  {
    if (input > 0)
    {
      return { this->Input(input).Largest.Index };
    }
    const Box & all = this->Input().Largest;
    Box box{ all.Index };
    for (unsigned int axis = 0; axis < Axes && !output.IsEmpty() && !all.IsEmpty(); ++axis)
    {
      const unsigned int along = m_Plan.Maps[axis].Axis;
      const std::int64_t first = output.Index[axis];
      const std::int64_t last = output.End(axis) - 1;
      std::int64_t low = std::min(this->Source(axis, first), this->Source(axis, last));
      std::int64_t high = std::max(this->Source(axis, first), this->Source(axis, last));
      if (m_Plan.Outside == Border::Mirror)
      {
        // The reflections turn at the image's first and last pixel, by turns.
        const std::int64_t copy = DivideDown(first - all.Index[along], all.Size[along]);
        const std::int64_t turns = DivideDown(last - all.Index[along], all.Size[along]) - copy;
        low = turns > (copy % 2 == 0 ? 1 : 0) ? all.Index[along] : low;
        high = turns > (copy % 2 == 0 ? 0 : 1) ? all.End(along) - 1 : high;
      }
      if (this->Wrapped(axis, last) - this->Wrapped(axis, first) != m_Plan.Maps[axis](last) - m_Plan.Maps[axis](first))
      {
        low = all.Index[along];
        high = all.End(along) - 1;
      }
      box.Index[along] = low;
      box.Size[along] = high - low + 1;
    }
    return Widened(box, all, m_ReadsInPlace);
  }

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & results) const override
  {
    results = m_Plan.Results;
    const Queue & queue = evaluator.MainQueue();
    const ImageInfo & input = this->Input();
    const auto wraps = [](const AxisMap & map) { return map.Period > 0; };
    if (std::count_if(m_Plan.Maps.begin(), m_Plan.Maps.end(), wraps) > 1 && !FitsEasily(input, evaluator.Context()))
    {
      return this->AxisByAxis(inputs[0]);
    }
    const auto held = inputs[0]->Recipe() ? nullptr : inputs[0]->Acquire();
    const auto operation = std::make_shared<GatherAxes>(*this);
    operation->m_ReadsInPlace =
      queue.Capabilities().SharesHostMemory && held && held->Host && held->Host->Region == input.Largest &&
      input.Pixel.Bytes(input.Largest) <=
        std::min(
          { queue.AvailableBytes() / 4, queue.Capabilities().MaximumAllocation, queue.Capabilities().MaximumElements });
    return Node::Defer(operation, { inputs[0] });
  }

  BufferSizes Temporaries(const Box & output, const Capabilities & /*caps*/) const override
  {
    const std::uint64_t entries = TableEntries(output, m_Output.Pixel);
    BufferSizes sizes{ entries * sizeof(cl_int), m_Output.Pixel.Size() };
    if (m_Plan.Decay != 1)
    {
      sizes.insert(sizes.end(), { entries * sizeof(cl_int), entries * sizeof(double) });
    }
    return sizes;
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    const Order order = this->AxisOrder(output.Region);
    const Extent size = Ordered(SizeInScalars(output.Region, output.Pixel), order);
    const Capabilities & caps = queue.Capabilities();
    if (!caps.IsCpu && caps.MaximumGroupSize >= SquareItems && caps.LocalMemory >= SquareBytes &&
        std::min(size[0], size[1]) >= ShortestSquaredSide && this->IsStrided(output.Region))
    {
      this->CopyStrided(queue, order, inputs[0], output);
      return;
    }
    const std::vector<cl_int> offsets = this->Offsets(order, inputs[0], output.Region);
    std::vector<OpenCLArgument> arguments{ inputs[0],
                                           output,
                                           queue.Table(offsets),
                                           this->Constants(queue),
                                           static_cast<cl_int>(output.Pixel.Components),
                                           ToInt4(size),
                                           ToInt4(Ordered(PitchesOf(output), order)),
                                           StraightPart(offsets, static_cast<cl_int>(size[0])),
                                           m_Plan.Outside == Border::Constant };
    OpenCLDefines defines = this->Defines();
    if (m_Plan.Decay != 1)
    {
      const ScalarType work = caps.RealType();
      defines.SetType("WORK", work);
      const auto [distances, decays] = this->Decays(order, output.Region);
      arguments.insert(arguments.end(), { queue.Table(distances), queue.RealTable(decays, work) });
    }
    LaunchPatches(queue, { "GatherAxes", defines.Set("DECAYS", m_Plan.Decay != 1) }, size, RowsPerItem, arguments);
  }

private:
  /** A tile that crosses a seam needs whole lines, and one that crosses the seams of all axes would need everything. */
  NodePointer AxisByAxis(NodePointer image) const
  {
    for (unsigned int axis = 0; axis < m_Output.Dimension; ++axis)
    {
      const Call call(this->Name(), { image->Info() }, m_Output.Pixel.Type);
      Rearrangement step = m_Plan;
      step.Maps = Rearrangement(call).Maps;
      step.Maps[axis] = m_Plan.Maps[axis];
      step.Output.Largest = image->Info().Largest.WithAxisOf(m_Output.Largest, axis);
      image = Node::Defer(std::make_shared<GatherAxes>(call, step), { image });
    }
    return image;
  }

  /** The index in the input, or beside it, that an output index stands for. */
  std::int64_t Wrapped(unsigned int axis, std::int64_t index) const
  {
    const AxisMap & map = m_Plan.Maps[axis];
    const std::int64_t position = map(index) - this->Input().Largest.Index[map.Axis];
    return map(index) - (map.Period > 0 ? DivideDown(position, map.Period) * map.Period : 0);
  }

  OpenCLDefines Defines() const
  {
    if (m_Plan.Decay != 1 || this->Input().Pixel.Type != m_Output.Pixel.Type)
    {
      return this->TypeDefines();
    }
    // Types of one size share a program.
    const ScalarType bits = IntegerType(SizeOf(m_Output.Pixel.Type), false);
    return OpenCLDefines().SetType("INPUT", bits).SetType("OUTPUT", bits);
  }

  /** Whether this part of the output takes even steps through the input, and stays inside it. */
  bool IsStrided(const Box & output) const
  {
    bool isStrided = m_Output.Pixel.Components == 1 && !this->Input().Largest.IsEmpty();
    for (unsigned int axis = 0; axis < Axes; ++axis)
    {
      const AxisMap & map = m_Plan.Maps[axis];
      const auto isInside = [&](std::int64_t index) { return this->Source(axis, index) == map(index); };
      isStrided = isStrided && map.Divisor == 1 && isInside(output.Index[axis]) && isInside(output.End(axis) - 1);
    }
    return isStrided;
  }

  void CopyStrided(const Queue & queue,
                   const Order & order,
                   const DeviceImage & input,
                   const DeviceImage & output) const
  {
    const Extent pitches = PitchesOf(input);
    std::int64_t first = 0;
    Extent steps{};
    for (unsigned int axis = 0; axis < Axes; ++axis)
    {
      const AxisMap & map = m_Plan.Maps[axis];
      first += (map(output.Region.Index[axis]) - input.Region.Index[map.Axis]) * pitches[map.Axis];
      steps[axis] = output.Region.Size[axis] > 1 ? map.Step * pitches[map.Axis] : 0;
    }
    const Extent size = Ordered(output.Region.Size, order);
    std::vector<OpenCLArgument> arguments{ input,
                                           output,
                                           static_cast<cl_int>(first),
                                           ToInt4(size),
                                           ToInt4(Ordered(steps, order)),
                                           ToInt4(Ordered(PitchesOf(output), order)) };
    // The rows of a group's part may move back by less than `skew` pixels.
    const auto launch = [&](KernelSource source, const char * name, int wide, int high, std::int64_t skew)
    {
      source.GroupSize = SquareItems;
      const std::int64_t groups = DivideUp(size[0] + skew - 1, wide) * DivideUp(size[1], high) * size[2] * size[3];
      queue.Kernel(source, name).Launch(groups * SquareItems, arguments);
    };
    const bool transposes = m_Plan.Maps[order[1]].Axis == 0;
    if (transposes && steps[order[1]] == 1 && input.Pixel.Size() == 1 && input.Pixel.Type == output.Pixel.Type)
    {
      const int wide = 128;
      const int high = size[0] % 4 == 0 ? 128 : 64;
      arguments.emplace_back(static_cast<cl_uint>(input.Scalars()));
      const auto defines = OpenCLDefines().Set("WIDE", wide).Set("HIGH", high);
      launch({ "TransposeBytes", defines }, "transposeBytes", wide, high, size[0] % 4 == 0 ? 1 : 4);
      return;
    }
    const int edge = input.Pixel.Size() > 4 ? 32 : 64;
    // For bytes the margin would cost more than it saves.
    const auto sector = static_cast<std::int64_t>(32 / output.Pixel.Size());
    const std::int64_t skew = transposes && sector < 32 && size[0] % sector != 0 ? sector : 1;
    const auto defines = this->Defines().Set("EDGE", edge).Set("TRANSPOSES", transposes).Set("SKEW", skew);
    launch({ "CopyStrided", defines }, "copyStrided", edge, edge, skew);
  }

  /** The index inside the input that an output index stands for. */
  std::int64_t Source(unsigned int axis, std::int64_t index) const
  {
    const AxisMap & map = m_Plan.Maps[axis];
    const std::int64_t start = this->Input().Largest.Index[map.Axis];
    const std::int64_t length = std::max<std::int64_t>(1, this->Input().Largest.Size[map.Axis]);
    const std::int64_t position = this->Wrapped(axis, index) - start;
    if (m_Plan.Outside != Border::Mirror)
    {
      return start + std::clamp<std::int64_t>(position, 0, length - 1);
    }
    const std::int64_t phase = position - DivideDown(position, 2 * length) * 2 * length;
    return start + std::min(phase, 2 * length - 1 - phase);
  }

  /** x, then the axis that an item walks along: the input's x if that has moved, or else the first one with a length.
   */
  Order AxisOrder(const Box & output) const
  {
    Order order{ 0, 1, 2, 3 };
    const auto rank = [&](unsigned int axis) { return output.Size[axis] == 1 ? 4 : m_Plan.Maps[axis].Axis; };
    std::stable_sort(order.begin() + 1, order.end(), [&](unsigned int a, unsigned int b) { return rank(a) < rank(b); });
    return order;
  }

  std::vector<cl_int> Offsets(const Order & order, const DeviceImage & input, const Box & output) const
  {
    const Extent pitches = PitchesOf(input);
    std::vector<cl_int> offsets;
    offsets.reserve(TableEntries(output, input.Pixel));
    for (const unsigned int axis : order)
    {
      const AxisMap & map = m_Plan.Maps[axis];
      for (std::int64_t index = output.Index[axis]; index < output.End(axis); ++index)
      {
        const std::int64_t source = this->Source(axis, index);
        const bool isConstant =
          m_Plan.Outside == Border::Constant && (source != this->Wrapped(axis, index) || input.Region.IsEmpty());
        const std::int64_t offset = (source - input.Region.Index[map.Axis]) * pitches[map.Axis];
        for (unsigned int component = 0; component < (axis == 0 ? input.Pixel.Components : 1); ++component)
        {
          offsets.push_back(isConstant ? -1 : static_cast<cl_int>(offset + component));
        }
      }
    }
    return offsets;
  }

  /** The longest range of a row whose scalars follow each other in the input too. */
  static cl_int2 StraightPart(const std::vector<cl_int> & offsets, cl_int width)
  {
    cl_int2 best{ { 0, 0 } };
    for (cl_int begin = 0, x = 1; x <= width; ++x)
    {
      if (x == width || offsets[x - 1] < 0 || offsets[x] != offsets[x - 1] + 1)
      {
        best = x - begin > best.s[1] - best.s[0] ? cl_int2{ { begin, x } } : best;
        begin = x;
      }
    }
    return best;
  }

  /** Distances per axis, counted from the least in this part of the output, and the factor for each sum of them. */
  std::pair<std::vector<cl_int>, std::vector<double>> Decays(const Order & order, const Box & output) const
  {
    std::vector<cl_int> distances;
    std::int64_t least = 0;
    std::int64_t most = 0;
    for (const unsigned int axis : order)
    {
      const auto distance = [&](std::int64_t index) { return (std::abs(index - this->Source(axis, index)) + 1) / 2; };
      const std::int64_t last = output.End(axis) - 1;
      const std::int64_t nearest = distance(std::clamp(this->Input().Largest.Index[axis], output.Index[axis], last));
      least += nearest;
      most += std::max(distance(output.Index[axis]), distance(last));
      for (std::int64_t index = output.Index[axis]; index <= last; ++index)
      {
        distances.insert(
          distances.end(), axis == 0 ? m_Output.Pixel.Components : 1, static_cast<cl_int>(distance(index) - nearest));
      }
    }
    std::vector<double> decays;
    for (std::int64_t distance = least; distance <= most; ++distance)
    {
      decays.push_back(std::pow(m_Plan.Decay, distance));
    }
    return { distances, decays };
  }

  OpenCLBuffer Constants(const Queue & queue) const
  {
    std::vector<Scalar> values(m_Output.Pixel.Components);
    for (std::size_t i = 0; i < values.size(); ++i)
    {
      values[i] = m_Plan.Constant[i % m_Plan.Constant.size()];
    }
    return queue.Table(values, m_Output.Pixel.Type);
  }

  Rearrangement m_Plan;

  /** The whole input is host memory that the device works in. */
  bool m_ReadsInPlace = false;
};
} // namespace

void Rearrangement::Permute(const std::array<unsigned int, Axes> & order)
{
  const Rearrangement before = *this;
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    const unsigned int from = order[axis];
    Maps[axis] = before.Maps[from];
    Output.Largest.Index[axis] = before.Output.Largest.Index[from];
    Output.Largest.Size[axis] = before.Output.Largest.Size[from];
    Output.Spacing[axis] = before.Output.Spacing[from];
    for (unsigned int row = 0; row < Axes; ++row)
    {
      Output.Direction[row][axis] = before.Output.Direction[row][from];
    }
  }
  Output.HasTime = Output.HasTime && order.back() == Axes - 1;
}

void Rearrangement::Reverse(const Extent & flips)
{
  Extent corner = Output.Largest.Index;
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    corner[axis] = flips[axis] != 0 ? corner[axis] + Output.Largest.End(axis) - 1 : corner[axis];
  }
  Output.Origin = PointOfIndex(Output, corner);
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    if (flips[axis] != 0)
    {
      Maps[axis] = { Maps[axis].Axis, Maps[axis](corner[axis]), -Maps[axis].Step };
      for (auto & row : Output.Direction)
      {
        row[axis] = 0 - row[axis];
      }
    }
  }
}

void Rearrangement::Keep(const Box & region)
{
  Output.Origin = PointOfIndex(Output, region.Index);
  Output.Largest = { {}, region.Size };
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    Maps[axis].Offset = Maps[axis](region.Index[axis]);
  }
}

void Rearrangement::SetBorder(const Call & call)
{
  const std::string & border = call.Parameters.String("BoundaryCondition");
  Outside = border == "Constant" ? Border::Constant : Border::Nearest;
  Constant = call.Parameters.List("Constant");
  for (AxisMap & map : Maps)
  {
    map.Period = border == "Periodic" ? call.Inputs[0].Largest.Size[map.Axis] : 0;
  }
}

OperationPointer MakeGatherAxes(const Call & call, Rearrangement plan)
{
  return std::make_shared<GatherAxes>(call, std::move(plan));
}
} // namespace itk::ocl::detail
