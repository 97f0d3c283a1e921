#include "itkOpenCLCatalogue.h"
#include "itkOpenCLStagedPlanes.h"
#include "itkOpenCLText.h"

#include <cmath>

namespace itk::ocl::detail
{
namespace
{
/** The largest radius whose box a GPU keeps in registers. */
constexpr std::int64_t LargestSmall = 4;

/** The side of the squares that a GPU transposes, and the items that move one. */
constexpr std::int64_t Tile = 32;
constexpr std::int64_t TileGroup = 128;

/** The lines, and the positions along them, that an item takes on a CPU. */
constexpr std::int64_t CpuWidth = 256;
constexpr std::int64_t CpuRun = 256;

enum class Statistic
{
  Mean,
  Deviation
};

enum class Edge
{
  Repeat,
  Crop
};

/** An image as [outer][length][inner] scalars. */
struct Lines
{
  std::int64_t Inner;
  std::int64_t Outer;
};

cl_int Int(std::int64_t value)
{
  return static_cast<cl_int>(value);
}

void LaunchSpread(const Queue & queue,
                  const OpenCLDefines & defines,
                  const Extent & radius,
                  const DeviceImage & input,
                  const DeviceImage & output)
{
  KernelSource source("BoxSpread", defines);
  source.ItemsPerLaunch =
    std::clamp<std::int64_t>((std::int64_t{ 1 } << 33) / Box::Around(radius).Pixels(), 1, 1 << 30);
  queue.Kernel(source, "boxSpread")(output.Scalars(),
                                    input,
                                    output,
                                    input.Size4(),
                                    input.StartOf(output),
                                    output.Size4(),
                                    ToInt4(radius),
                                    Int(output.Pixel.Components));
}

/** The mean or the standard deviation of a box around each pixel. */
class BoxStatistic : public Operation
{
public:
  BoxStatistic(const Call & call, Statistic statistic, Edge edge)
    : Operation(call)
    , m_IsSpread(statistic == Statistic::Deviation)
    , m_Crops(edge == Edge::Crop)
    , m_PrefersDouble(call.Parameters.Has(PrefersDouble))
  {
    m_Radius = call.Parameters.PerAxis("Radius");
    for (unsigned int axis = 0; axis < Axes; ++axis)
    {
      const std::int64_t window = 2 * m_Radius[axis] + 1;
      m_WindowBits += std::log2(
        static_cast<double>(m_Crops ? std::clamp<std::int64_t>(m_Output.Largest.Size[axis], 1, window) : window));
    }
    m_Unit = std::exp2(-std::ceil(static_cast<float>(m_WindowBits)));
  }

  BufferSizes Temporaries(const Box & output, const Capabilities & caps) const override
  {
    if (this->IsSmall(caps) || this->IsSpreadInFloat(caps))
    {
      return {};
    }
    // A pass holds only the totals before it, and the first pass's are the largest.
    const Box first = this->InputBox(0, output).WithAxisOf(output, this->FirstAxis());
    return BufferSizes(2, this->TotalFormat(caps).Bytes(first));
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    if (this->IsSpreadInFloat(queue.Capabilities()))
    {
      LaunchSpread(queue, this->Defines(queue.Capabilities()), m_Radius, inputs[0], output);
    }
    else if (this->IsSmall(queue.Capabilities()))
    {
      this->LaunchSmall(queue, inputs[0], output);
    }
    else
    {
      this->LaunchAnySize(queue, inputs[0], output);
    }
  }

private:
  /** Integers are added exactly, as in ITK's doubles. A deviation cancels too much for float. */
  ScalarType SumType(const Capabilities & caps) const
  {
    const ScalarType input = this->Input().Pixel.Type;
    const bool isWhole = !IsReal(input) && !m_IsSpread;
    const double bits = 8 * static_cast<double>(SizeOf(input)) + m_WindowBits;
    if (isWhole && bits < 31)
    {
      return ScalarType::Int32;
    }
    if (!caps.HasDouble)
    {
      const double withSquares = bits + (m_IsSpread ? 8 * static_cast<double>(SizeOf(input)) : 0);
      return !IsReal(input) && withSquares < 63 ? ScalarType::Int64 : ScalarType::Float;
    }
    const bool isFloat = input == ScalarType::Float && m_Output.Pixel.Type == ScalarType::Float && !m_IsSpread;
    return isFloat && !m_PrefersDouble ? ScalarType::Float : ScalarType::Double;
  }

  /** Then only the differences from each window's centre keep enough digits, at the cost of visiting every pixel. */
  bool IsSpreadInFloat(const Capabilities & caps) const
  {
    return m_IsSpread && this->SumType(caps) == ScalarType::Float;
  }

  PixelFormat TotalFormat(const Capabilities & caps) const
  {
    return { this->SumType(caps), m_Output.Pixel.Components * (m_IsSpread ? 2 : 1) };
  }

  std::size_t TotalSize(const Capabilities & caps) const { return SizeOf(this->SumType(caps)) * (m_IsSpread ? 2 : 1); }

  StagedPlanes SmallShape(const Capabilities & caps) const
  {
    StagedPlanes shape{ m_Radius, m_Output.Pixel.Components, this->TotalSize(caps) };
    shape.Rows = (shape.CellSize == 4 ? 8 : 4) * (m_Radius[2] == 0 ? 2 : 1);
    shape.Edge = m_Crops ? Border::Constant : Border::Repeat;
    return shape;
  }

  bool IsSmall(const Capabilities & caps) const
  {
    return *std::max_element(m_Radius.begin(), m_Radius.end()) <= LargestSmall && this->SmallShape(caps).Fits(caps);
  }

  /** The pass that reads the input. It is never along x, which may need transposed totals. */
  unsigned int FirstAxis() const { return m_Radius[3] > 0 ? 3 : m_Radius[2] > 0 ? 2 : 1; }

  OpenCLDefines Defines(const Capabilities & caps) const
  {
    OpenCLDefines defines = this->TypeDefines().SetType("SUM", this->SumType(caps));
    // ITK's BoxSigma squares floats as floats, which shows in windows that vary little.
    defines.Set("ROUNDS_SQUARES", m_IsSpread && m_Crops && this->Input().Pixel.Type == ScalarType::Float);
    return defines.Set("SPREAD", m_IsSpread).Set("CROPS", m_Crops);
  }

  void LaunchSmall(const Queue & queue, const DeviceImage & input, const DeviceImage & output) const
  {
    const KernelSource source("BoxSmall",
                              this->Defines(queue.Capabilities()).Set("UNIT", Text("0x1p", std::ilogb(m_Unit), 'f')));
    this->SmallShape(queue.Capabilities()).Launch(queue, source, "boxSmall", input, output);
  }

  void LaunchAnySize(const Queue & queue, const DeviceImage & input, const DeviceImage & output) const
  {
    const Capabilities & caps = queue.Capabilities();
    const std::int64_t components = output.Pixel.Components;
    DeviceImage totals = input;
    for (unsigned int axis = this->FirstAxis(); axis > 0; --axis)
    {
      if (axis == this->FirstAxis() || m_Radius[axis] > 0)
      {
        const Extent & size = totals.Region.Size;
        const Lines lines{ Product(size, 0, axis) * components, Product(size, axis + 1, Axes) };
        totals = this->AddAlong(queue, axis, lines, totals, output.Region);
      }
    }

    const bool transposes = !caps.IsCpu && caps.MaximumGroupSize >= static_cast<std::size_t>(TileGroup) &&
                            caps.LocalMemory > Tile * (Tile + 2) * this->TotalSize(caps);
    KernelSource results("BoxResults", this->Defines(caps).Set("TILE", transposes ? Tile : 0));
    results.GroupSize = transposes ? TileGroup : caps.IsCpu ? 1 : 0;
    const std::int64_t rows = Product(output.Region.Size, 1, Axes);
    const auto squaresOf = [&](const DeviceImage & image)
    { return DivideUp(image.Region.Size[0] * components, Tile) * DivideUp(rows, Tile) * TileGroup; };
    if (transposes)
    {
      const DeviceImage swapped(queue, totals.Pixel, totals.Region);
      queue.Kernel(results, "boxTranspose")(
        squaresOf(totals), totals, swapped, Int(totals.Region.Size[0] * components), Int(rows));
      totals = swapped;
    }
    if (m_Radius[0] > 0)
    {
      const Lines lines = transposes ? Lines{ rows * components, 1 } : Lines{ components, rows };
      totals = this->AddAlong(queue, 0, lines, totals, output.Region);
    }
    queue.Kernel(results, "boxResults")(transposes ? squaresOf(output) : rows,
                                        totals,
                                        output,
                                        input.Size4(),
                                        input.StartOf(output),
                                        output.Size4(),
                                        ToInt4(m_Radius),
                                        Int(components),
                                        m_Unit);
  }

  DeviceImage AddAlong(
    const Queue & queue, unsigned int axis, const Lines & lines, const DeviceImage & source, const Box & output) const
  {
    const Capabilities & caps = queue.Capabilities();
    DeviceImage target(queue, this->TotalFormat(caps), source.Region.WithAxisOf(output, axis));

    // A wider window than this only gains copies of the line's two ends.
    const std::int64_t radius = std::min(m_Radius[axis], m_Output.Largest.Size[axis] - 1);
    const std::int64_t window = 2 * radius + 1;
    const std::int64_t start = output.Index[axis] - source.Region.Index[axis];
    const std::int64_t lead = (output.Index[axis] - m_Output.Largest.Index[axis]) % window;
    const std::int64_t width = caps.IsCpu && axis > 0 ? CpuWidth : 1;
    const std::int64_t run = caps.IsCpu ? DivideUp(CpuRun, window) : 1;

    KernelSource kernel("BoxLines", this->Defines(caps).Set("IS_FIRST", axis == this->FirstAxis()));
    kernel.Defines.Set("WIDTH", width).Set("BATCH", caps.IsCpu ? 1 : 4);
    kernel.GroupSize = caps.IsCpu ? 1 : 0;
    queue.Kernel(kernel, "boxLines")(DivideUp(lines.Inner, width) * DivideUp(lead + output.Size[axis], window * run) *
                                       lines.Outer,
                                     source,
                                     target,
                                     Int(lines.Inner),
                                     Int(lines.Outer),
                                     Int(source.Region.Size[axis]),
                                     Int(start),
                                     Int(output.Size[axis]),
                                     Int(radius),
                                     Int(m_Crops ? 0 : m_Radius[axis] - radius),
                                     Int(start - lead),
                                     Int(run),
                                     m_Unit);
    return target;
  }

  bool m_IsSpread;
  bool m_Crops;
  bool m_PrefersDouble;

  /** The binary logarithm of the most pixels that a window counts. */
  double m_WindowBits = 0;

  /** What a pixel is scaled by in a float total. */
  cl_float m_Unit = 1;
};

/** In a nearly flat box, the deviation is mostly the root of its sums' rounding errors. A double output shows those, so
 * it needs ITK's very sums, at ITK's cost. */
class NoiseInOrder : public Operation
{
public:
  explicit NoiseInOrder(const Call & call)
    : Operation(call)
  {
    m_Radius = call.Parameters.PerAxis("Radius");
  }

  static std::int64_t Window(const Extent & radius) { return Box::Around(radius).Pixels(); }

  static bool IsNeeded(const Call & call)
  {
    const ScalarType input = call.Inputs[0].Pixel.Type;
    const bool sumsExactly = !IsReal(input) && SizeOf(input) <= 2;
    return call.OutputType == ScalarType::Double && !sumsExactly &&
           Window(call.Parameters.PerAxis("Radius")) <= CL_INT_MAX;
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    LaunchSpread(queue, this->TypeDefines().SetType<double>("SUM").Set("CROPS", false), m_Radius, inputs[0], output);
  }
};
} // namespace

void DescribeBoxOperations(Catalogue & catalogue)
{
  const auto add = [&](const std::string & name, Statistic statistic, Edge edge) -> Description &
  {
    Description & description = catalogue.Add(
      "Smoothing",
      name,
      Text(statistic == Statistic::Mean ? "Smooths by the mean"
                                        : "Shows local noise or texture, as the sample standard deviation",
           " of a box around each pixel. ",
           edge == Edge::Crop ? "The box is cut off at the image's edges." : "The image's edge pixels are repeated."),
      { Parameter("Radius", Parameter::Integer, "1", "Half the box, in pixels.").PerAxis().Within(0, MaximumRadius) },
      [=](const Call & call) -> OperationPointer
      {
        if (statistic == Statistic::Deviation && edge == Edge::Repeat && NoiseInOrder::IsNeeded(call))
        {
          return std::make_shared<NoiseInOrder>(call);
        }
        return std::make_shared<BoxStatistic>(call, statistic, edge);
      });
    description.Accuracy = RealArithmetic;
    description.TakesComponents = true;
    return description;
  };
  add("Mean", Statistic::Mean, Edge::Repeat).Example("Radius=2,1,1").Example("Radius=9,5,0");
  add("BoxMean", Statistic::Mean, Edge::Crop).Example("Radius=1").Example("Radius=3,30,2");
  add("Noise", Statistic::Deviation, Edge::Repeat).Example("Radius=2,2,1");
  add("BoxSigma", Statistic::Deviation, Edge::Crop).Example("Radius=1").Example("Radius=6,5,2").Corrects =
    [](const Call & call)
  {
    // A box of one pixel gives 0, where ITK 5 divides by 0.
    const Extent radius = call.Parameters.PerAxis("Radius", 0);
    return std::equal(radius.begin(),
                      radius.end(),
                      call.Inputs[0].Largest.Size.begin(),
                      [](std::int64_t reach, std::int64_t length) { return reach == 0 || length == 1; });
  };
}
} // namespace itk::ocl::detail
