#include "itkOpenCLCatalogue.h"
#include "itkOpenCLEvaluator.h"
#include "itkOpenCLItemGrid.h"
#include "itkOpenCLMarchingPoints.h"
#include "itkOpenCLText.h"

#include <utility>

namespace itk::ocl::detail
{
namespace
{
class FastMarching : public Operation
{
public:
  explicit FastMarching(const Call & call)
    : Operation(call)
    , m_Factor(call.Parameters.Real("NormalizationFactor"))
    , m_Block(m_Output.Largest.Size[2] > 1 ? Extent{ 8, 8, 8, 1 } : Extent{ 16, 16, 1, 1 })
    , m_Blocks(GridOf(m_Output.Largest, m_Block))
  {
    RequireRealOutput(call);
    if (m_Output.Largest.Size[3] > 1)
    {
      throw OpenCLUnsupportedError("FastMarching takes at most three axes of space.");
    }
    const Settings & given = call.Parameters;
    m_Unreached = Scalar::Highest(call.OutputType).As<double>() / 2;
    // The last time that counts, in the output's type.
    m_Stop =
      std::clamp(given.Has("StoppingValue") ? given.Real("StoppingValue") : HUGE_VAL, -m_Unreached, 0.99 * m_Unreached);
    if (const auto rounded = static_cast<float>(m_Stop); call.OutputType == ScalarType::Float)
    {
      m_Stop = rounded > m_Stop ? std::nextafter(rounded, -HUGE_VALF) : rounded;
    }
    if (given.Has(MarchingRequest::Name))
    {
      m_Request = given.Object<MarchingRequest>(MarchingRequest::Name);
    }
    else
    {
      this->TakeTrialPoints(given);
    }
    this->SortPoints();
  }

  Box InputBox(std::size_t /*input*/, const Box & /*output*/) const override { return m_Output.Largest; }

  BufferSizes Temporaries(const Box & output, const Capabilities & /*caps*/) const override
  {
    const std::uint64_t list = m_Blocks.Pixels() * sizeof(cl_int);
    const std::uint64_t points = m_Request.Points.size();
    return { m_Output.Pixel.Bytes(output),
             list,
             list,
             list,
             points * sizeof(cl_int),
             points * m_Output.Pixel.Size(),
             sizeof(cl_uint2) };
  }

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & /*results*/) const override
  {
    NodePointer times =
      evaluator.ComputeWhole(this->shared_from_this(),
                             inputs,
                             [&](const Queue & queue, const DeviceImages & images, const DeviceImage & output)
                             { this->March(queue, images[0], output, evaluator); });
    if (m_Request.Labels)
    {
      this->Label(times, m_Request.Labels(), evaluator);
    }
    return times;
  }

private:
  bool Holds(const Extent & index) const { return m_Output.Largest.Contains({ index, { 1, 1, 1, 1 } }); }
  Extent PlaceOf(const Extent & index) const { return Box{ index }.OffsetIn(m_Output.Largest); }
  std::int64_t PixelOf(const Extent & index) const { return OffsetOf(this->PlaceOf(index), m_Output.Largest.Size); }
  Scalar InOutputType(double value) const { return Scalar(value).CastTo(m_Output.Pixel.Type); }

  template <typename TVisitor>
  void VisitNeighbours(const Extent & index, const TVisitor & visit) const
  {
    for (unsigned int face = 0; face < 6; ++face)
    {
      Extent beside = index;
      beside[face / 2] += face % 2 == 0 ? -1 : 1;
      this->Holds(beside) ? visit(beside) : void();
    }
  }

  void TakeTrialPoints(const Settings & given)
  {
    const std::size_t count = given.List("TrialPoints").size() / m_Output.Dimension;
    const bool hasTimes = given.Has("InitialTrialValues");
    if (hasTimes && given.List("InitialTrialValues").size() != count)
    {
      this->Reject(Text("InitialTrialValues needs a value for each of the ", count, " TrialPoints."));
    }
    for (std::size_t number = 0; number < count; ++number)
    {
      MarchingPoint point{ {}, hasTimes ? given.Real("InitialTrialValues", number) : 0, MarchingPoint::Trial };
      for (unsigned int axis = 0; axis < m_Output.Dimension; ++axis)
      {
        point.Index[axis] = given.Integer("TrialPoints", number * m_Output.Dimension + axis);
      }
      m_Request.Points.push_back(point);
    }
    if (std::none_of(m_Request.Points.begin(),
                     m_Request.Points.end(),
                     [&](const auto & point) { return this->Holds(point.Index); }))
    {
      this->Reject(Text("none of the TrialPoints lies in the image of ",
                        SizeText(m_Output.Largest, m_Output.Dimension),
                        " pixels. Give indices, x first."));
    }
  }

  /** Leaves one point for each pixel, in their order. */
  void SortPoints()
  {
    std::vector<MarchingPoint> & points = m_Request.Points;
    const auto precedes = [&](const MarchingPoint & a, const MarchingPoint & b)
    { return this->PixelOf(a.Index) < this->PixelOf(b.Index); };
    points.erase(
      std::remove_if(points.begin(), points.end(), [&](const auto & point) { return !this->Holds(point.Index); }),
      points.end());
    std::reverse(points.begin(), points.end());
    std::stable_sort(points.begin(), points.end(), precedes);
    points.erase(
      std::unique(points.begin(), points.end(), [](const auto & a, const auto & b) { return a.Index == b.Index; }),
      points.end());
    const auto requireGiven = [&](const Extent & index)
    {
      // ITK heeds an alive point only once the front happens to come by.
      if (!std::binary_search(points.begin(), points.end(), MarchingPoint{ index, 0, MarchingPoint::Trial }, precedes))
      {
        throw OpenCLUnsupportedError(
          "FastMarching has no device path for alive points that trial points do not enclose.");
      }
    };
    for (const MarchingPoint & point : points)
    {
      point.Label == MarchingPoint::Alive ? this->VisitNeighbours(point.Index, requireGiven) : void();
    }
  }

  /** The front does not see the time of a point outside, so that is given only at the end. */
  void GiveTimes(const Queue & queue,
                 const KernelSource & source,
                 const OpenCLBuffer & costs,
                 const DeviceImage & times,
                 bool isEnd) const
  {
    std::vector<cl_int> pixels;
    std::vector<double> given;
    for (const MarchingPoint & point : m_Request.Points)
    {
      pixels.push_back(static_cast<cl_int>(this->PixelOf(point.Index)));
      given.push_back(isEnd || point.Label == MarchingPoint::Trial ? point.Time : m_Unreached);
    }
    if (const auto count = static_cast<cl_int>(pixels.size()); count > 0)
    {
      queue.Kernel(source, "giveTimes")(
        count, count, queue.Table(pixels), queue.RealTable(given, times.Pixel.Type), costs, times);
    }
  }

  void March(const Queue & queue, const DeviceImage & speeds, const DeviceImage & times, Evaluator & evaluator) const
  {
    const Capabilities & caps = queue.Capabilities();
    KernelSource source(
      "FastMarching",
      this->TypeDefines().Set("BLOCK_X", m_Block[0]).Set("BLOCK_Y", m_Block[1]).Set("BLOCK_Z", m_Block[2]));
    const OpenCLBuffer costs = queue.Allocate(times.Pixel.Bytes(times.Region));
    // Lengths are in units of the first spacing.
    queue.Kernel(source, "startMarching")(
      times.Scalars(), times.Scalars(), speeds, this->InOutputType(m_Factor * m_Output.Spacing[0]), costs, times);
    this->GiveTimes(queue, source, costs, times, false);

    std::vector<cl_uint> flags(m_Blocks.Pixels());
    std::array<std::vector<cl_int>, 2> first;
    const auto list = [&](const Extent & index)
    {
      Extent block = this->PlaceOf(index);
      std::transform(block.begin(), block.end(), m_Block.begin(), block.begin(), std::divides());
      if (const std::int64_t number = OffsetOf(block, m_Blocks.Size); std::exchange(flags[number], 1) == 0)
      {
        first[(block[0] + block[1] + block[2]) % 2].push_back(static_cast<cl_int>(number));
      }
    };
    for (const MarchingPoint & point : m_Request.Points)
    {
      point.Label == MarchingPoint::Trial ? this->VisitNeighbours(point.Index, list) : void();
    }
    std::vector due{ static_cast<cl_uint>(first[0].size()), static_cast<cl_uint>(first[1].size()) };
    first[0].resize(flags.size());
    first[1].resize(flags.size());
    const std::array lists{ queue.Table(first[0]), queue.Table(first[1]) };
    const OpenCLBuffer isListed = queue.Table(flags);
    const OpenCLBuffer counts = queue.Table(due);

    cl_double4 weights{};
    cl_float4 floatWeights{};
    for (unsigned int axis = 0; axis < Axes; ++axis)
    {
      weights.s[axis] = std::pow(m_Output.Spacing[0] / m_Output.Spacing[axis], 2);
      floatWeights.s[axis] = static_cast<float>(weights.s[axis]);
    }
    KernelSource relaxing = source;
    relaxing.GroupSize = caps.IsCpu ? 1 : std::min<std::size_t>(Product(m_Block, 0, Axes) / 2, caps.MaximumGroupSize);
    const OpenCLKernel relax = queue.Kernel(relaxing, "relaxBlocks");
    const cl_int4 size = times.Size4();
    const cl_int4 blocks = ToInt4(m_Blocks.Size);
    for (cl_int colour = 0; due[0] + due[1] > 0; colour = 1 - colour)
    {
      if (due[colour] > 0)
      {
        relax(due[colour] * relaxing.GroupSize,
              times,
              costs,
              size,
              blocks,
              times.Pixel.Type == ScalarType::Double ? OpenCLArgument(weights) : OpenCLArgument(floatWeights),
              this->InOutputType(m_Stop),
              lists[colour],
              lists[1 - colour],
              isListed,
              counts,
              colour);
        evaluator.Advance(std::min(0.2 * due[colour] / static_cast<double>(flags.size()), 0.2));
        due = queue.Read<cl_uint>(counts, 2);
      }
    }
    this->GiveTimes(queue, source, costs, times, true);
  }

  /** ITK's labels: far, alive, or a trial point that the front has not passed. */
  void Label(const NodePointer & times, std::uint8_t * labels, Evaluator & evaluator) const
  {
    const NodePointer node =
      ApplyFormula(this->Name(),
                   { times },
                   ScalarType::UInt8,
                   { "a <= stop ? 1 : a < unreached ? 2 : 0",
                     { { "stop", this->InOutputType(m_Stop) }, { "unreached", this->InOutputType(m_Unreached) } } });
    evaluator.ToHost(node,
                     { std::shared_ptr<void>(std::shared_ptr<void>(), labels), node->Info().Pixel, m_Output.Largest });
    for (const MarchingPoint & point : m_Request.Points)
    {
      labels[this->PixelOf(point.Index)] =
        point.Label == MarchingPoint::Trial && point.Time <= m_Stop ? MarchingPoint::Alive : point.Label;
    }
  }

  double m_Factor;
  Extent m_Block;
  Box m_Blocks;
  double m_Unreached;
  double m_Stop;
  MarchingRequest m_Request;
};
} // namespace

void DescribeFastMarchingOperations(Catalogue & catalogue)
{
  Description & marching =
    catalogue
      .Add(
        "Segmentation",
        "FastMarching",
        "Gives the time at which a front from the TrialPoints reaches each pixel. The input's magnitude is its speed, "
        "in "
        "physical units. A pixel that it does not reach gets half the output type's highest value.",
        { Parameter("TrialPoints",
                    Parameter::Integer,
                    "",
                    "The index of a pixel to start from. One outside the image is ignored.")
            .AsPoints()
            .Within(-1e15, 1e15)
            .Required(),
          Parameter("NormalizationFactor", Parameter::Real, "1", "The speeds are divided by it.").Within(1e-15, 1e30),
          { "StoppingValue",
            Parameter::Real,
            "",
            "The front stops at this time. The pixels just ahead of it get an estimate." },
          Parameter("InitialTrialValues", Parameter::Real, "", "The time at each of the TrialPoints; by default 0.")
            .AsList()
            .Within(-1e30, 1e30) },
        MakeOperation<FastMarching>)
      .Example("TrialPoints=2,1,0")
      .Example("TrialPoints=0,0,0 TrialPoints=5,4,3 NormalizationFactor=50 StoppingValue=6.5")
      .Hiding(MarchingRequest::Name);
  marching.OutputType = RealTypeOfInput;
  marching.Accuracy = { AccuracyClass::Rounded, "each time within 1e-5 of ITK's", 1e-5 };
  marching.NeedsWholeImage = marching.NeedsRightAngles = true;
  marching.Tiles = false;
}
} // namespace itk::ocl::detail
