#include "itkOpenCLBitImage.h"
#include "itkOpenCLCatalogue.h"
#include "itkOpenCLDistancesAt.h"
#include "itkOpenCLText.h"

#include <cmath>

namespace itk::ocl::detail
{
namespace
{
/** As in Distances.clh. */
constexpr cl_int IsLast = 1;
constexpr cl_int TakesRoot = 2;
constexpr cl_int InsideIsPositive = 4;

/** One axis of a distance map. It takes whole lines. */
class DistancePass : public Operation
{
public:
  DistancePass(const Call & call, unsigned int axis, cl_int finish)
    : Operation(call)
    , m_Axis(axis)
    , m_Length(m_Output.Largest.Size[axis])
    , m_Finish(finish)
    , m_Spacing(call.Parameters.Flag("UseImageSpacing") ? m_Output.Spacing[axis] : 1)
  {
  }

  Box InputBox(std::size_t input, const Box & output) const override
  {
    return Operation::InputBox(input, output).WithAxisOf(m_Output.Largest, m_Axis);
  }

protected:
  OpenCLDefines Defines() const { return OpenCLDefines().SetType("OUTPUT", m_Output.Pixel.Type); }
  Scalar Spacing() const { return Scalar(m_Spacing).CastTo(m_Output.Pixel.Type); }
  std::uint64_t PositionBytes() const { return m_Length * m_Output.Pixel.Size(); }

  OpenCLBuffer Positions(const Queue & queue) const
  {
    std::vector<double> positions(m_Length);
    for (std::size_t i = 0; i < positions.size(); ++i)
    {
      positions[i] = static_cast<double>(i) * m_Spacing;
    }
    return queue.RealTable(positions, m_Output.Pixel.Type);
  }

  unsigned int m_Axis;
  std::int64_t m_Length;
  cl_int m_Finish;

private:
  double m_Spacing;
};

class DistanceRows : public DistancePass
{
public:
  DistanceRows(const Call & call, cl_int finish)
    : DistancePass(call, 0, finish)
    , m_Background(call.Parameters.Number("BackgroundValue"))
  {
    m_Radius = { 1, 1, 1, 1 };
  }

  BufferSizes Temporaries(const Box & output, const Capabilities & /*caps*/) const override
  {
    return { BitImage::WordsFor(this->InputBox(0, output)) * sizeof(cl_uint),
             BitImage::WordsFor(output.WithAxisOf(m_Output.Largest, 0)) * sizeof(cl_uint4),
             this->PositionBytes() };
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    constexpr int rowsPerItem = 8;
    const BitImage mask(queue, inputs[0].Region);
    mask.Pack(queue, inputs[0], { m_Background, false, true });

    const Box whole = output.Region.WithAxisOf(m_Output.Largest, 0);
    cl_int4 grid = ToInt4(whole.Size);
    grid.s[0] = mask.Grid().s[0];
    const auto rows = static_cast<cl_int>(Product(whole.Size, 1, Axes));
    const KernelSource source("DistanceRows", this->Defines().Set("ROWS", rowsPerItem));
    const OpenCLBuffer words = queue.Allocate(BitImage::WordsFor(whole) * sizeof(cl_uint4));
    queue.Kernel(source, "findContour")(
      BitImage::WordsFor(whole), mask, mask.Grid(), ToInt4(whole.OffsetIn(mask.Region)), words, grid, cl_int(m_Length));
    queue.Kernel(source, "linkWords")(2 * std::int64_t{ rows }, words, grid.s[0], rows);
    queue.Kernel(source, "measureRows")(DivideUp(rows, rowsPerItem) * output.Region.Size[0],
                                        words,
                                        rows,
                                        output,
                                        inputs[0].StartOf(output).s[0],
                                        output.Size4().s[0],
                                        this->Positions(queue),
                                        this->Spacing(),
                                        m_Finish);
  }

private:
  Scalar m_Background;
};

/** A second input says which pixels outside the object are wanted. The others may get any value. */
class DistanceLines : public DistancePass
{
public:
  using DistancePass::DistancePass;

  BufferSizes Temporaries(const Box & output, const Capabilities & /*caps*/) const override
  {
    const std::uint64_t lines = this->InputBox(0, output).Pixels() / std::max<std::int64_t>(m_Length, 1);
    BufferSizes sizes{ this->PositionBytes() };
    for (const std::int64_t stride : this->Strides())
    {
      sizes.push_back(lines * DivideUp(m_Length, stride) * sizeof(cl_int));
    }
    return sizes;
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    const DeviceImage & input = inputs[0];
    const cl_int4 shape =
      ToInt4({ Product(input.Region.Size, 0, m_Axis), m_Length, Product(input.Region.Size, m_Axis + 1, Axes), 1 });
    const std::int64_t lines = input.Region.Pixels() / m_Length;
    KernelSource source("DistanceLines", this->Defines().Set("RUN", Run).Set("FAN", Fan));
    if (inputs.size() > 1)
    {
      source.Defines.SetType("WANTED", inputs[1].Pixel.Type);
    }
    const OpenCLBuffer positions = this->Positions(queue);
    OpenCLBuffer coarse;
    cl_int coarseMarks = 1;
    for (const std::int64_t stride : this->Strides())
    {
      const auto marks = static_cast<cl_int>(DivideUp(m_Length, stride));
      const OpenCLBuffer fine = queue.Allocate(lines * marks * sizeof(cl_int));
      queue.Kernel(source, "markLines")(
        lines * marks, input, shape, positions, this->Spacing(), coarse, coarseMarks, fine, marks, cl_int(stride));
      coarse = fine;
      coarseMarks = marks;
    }
    const cl_int start = input.StartOf(output).s[m_Axis];
    const cl_int length = output.Size4().s[m_Axis];
    queue.Kernel(source, "measureLines")(lines * (DivideUp(start + length, Run) - start / Run),
                                         input,
                                         shape,
                                         positions,
                                         this->Spacing(),
                                         coarse,
                                         coarseMarks,
                                         output,
                                         start,
                                         length,
                                         m_Finish,
                                         inputs.back());
  }

private:
  /** The same on all devices, because they decide between candidates that rounding makes equal. */
  static constexpr int Run = 16;
  static constexpr int Fan = 8;

  /** The distances between the marks of each level, the coarsest first. */
  std::vector<std::int64_t> Strides() const
  {
    std::vector<std::int64_t> strides;
    for (std::int64_t stride = Run; stride < m_Length; stride *= Fan)
    {
      strides.insert(strides.begin(), stride);
    }
    return strides;
  }
};

/** `wanted` is null, or the second input of the last pass. */
NodePointer DistanceMap(const std::string & name,
                        NodePointer node,
                        const NodePointer & wanted,
                        ScalarType type,
                        const Settings & parameters,
                        cl_int last)
{
  const Extent size = node->Info().Largest.Size;
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    const bool isLast = Product(size, axis + 1, Axes) == 1;
    const cl_int finish = isLast ? last : 0;
    const Nodes inputs = wanted && axis > 0 && isLast ? Nodes{ node, wanted } : Nodes{ node };
    const Call call(name, InfosOf(inputs), type, parameters);
    if (axis == 0)
    {
      node = Node::Defer(std::make_shared<DistanceRows>(call, finish), inputs);
    }
    else if (size[axis] > 1)
    {
      node = Node::Defer(std::make_shared<DistanceLines>(call, axis, finish), inputs);
    }
  }
  return node;
}

class SignedMaurerDistanceMap : public Operation
{
public:
  explicit SignedMaurerDistanceMap(const Call & call)
    : Operation(call)
    , m_Parameters(call.Parameters)
  {
    if (!IsReal(call.OutputType))
    {
      this->Reject(Text("distances need the output type float or double, not ", UserName(call.OutputType), "."));
    }
  }

  Box InputBox(std::size_t /*input*/, const Box & /*output*/) const override { return m_Output.Largest; }

  NodePointer Apply(const Nodes & inputs, Evaluator & /*evaluator*/, Settings & /*results*/) const override
  {
    const cl_int last = IsLast | (m_Parameters.Flag("SquaredDistance") ? 0 : TakesRoot) |
                        (m_Parameters.Flag("InsideIsPositive") ? InsideIsPositive : 0);
    return DistanceMap(this->Name(), inputs.front(), nullptr, m_Output.Pixel.Type, m_Parameters, last);
  }

private:
  Settings m_Parameters;
};
} // namespace

NodePointer DistancesAt(const NodePointer & from, const NodePointer & to, ScalarType type, bool usesSpacing)
{
  // Counted in cubic pixels, the squares are whole numbers, which a float holds exactly unless the image is long.
  const ImageInfo & info = to->Info();
  double diagonal = 0;
  bool isCubic = true;
  for (unsigned int axis = 0; axis < info.Dimension; ++axis)
  {
    diagonal += std::pow(static_cast<double>(info.Largest.Size[axis]), 2);
    isCubic = isCubic && (!usesSpacing || info.Spacing[axis] == info.Spacing[0]);
  }
  const Settings parameters =
    Settings().Set("UseImageSpacing", !isCubic).Set("BackgroundValue", Scalar(0).CastTo(info.Pixel.Type));
  const NodePointer squares =
    DistanceMap("Distances", to, from, isCubic && diagonal <= 0x1p24 ? ScalarType::Float : type, parameters, 0);
  return ApplyFormula(
    "Distances",
    { squares, from },
    type,
    { "b != 0 && a > 0 ? unit * sqrt((OUTPUT)a) : 0", { { "unit", isCubic && usesSpacing ? info.Spacing[0] : 1 } } });
}

void DescribeDistanceOperations(Catalogue & catalogue)
{
  Description & map =
    catalogue
      .Add("Segmentation",
           "SignedMaurerDistanceMap",
           "Gives the exact Euclidean distance to the nearest pixel of the object that touches the background, "
           "negative inside. "
           "Without such a pixel, the squared distance is the output type's highest value.",
           { { "BackgroundValue", Parameter::InputPixel, "0", "All other values are the object." },
             { "InsideIsPositive", Parameter::Flag, "false", "Whether the signs are swapped." },
             Parameter(
               "SquaredDistance", Parameter::Flag, "false", "Whether to give the distance's square, with its sign.")
               .InSimpleItk("true"),
             Parameter("UseImageSpacing", Parameter::Flag, "true", "Whether distances are physical, and not in pixels.")
               .InSimpleItk("false") },
           MakeOperation<SignedMaurerDistanceMap>)
      .ExampleOn("mask")
      .Example("UseImageSpacing=false SquaredDistance=true InsideIsPositive=true BackgroundValue=1")
      .InSimpleItkOrder("InsideIsPositive SquaredDistance UseImageSpacing BackgroundValue");
  map.Gives(ScalarType::Float);
  map.Accuracy = RealArithmetic;
  map.NeedsWholeImage = map.NeedsRightAngles = true;
}
} // namespace itk::ocl::detail
