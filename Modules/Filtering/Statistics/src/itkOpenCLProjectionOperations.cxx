#include "itkOpenCLCatalogue.h"
#include "itkOpenCLDeviceProjection.h"
#include "itkOpenCLSmallMatrix.h"
#include "itkOpenCLText.h"

#include <cmath>
#include <utility>

namespace itk::ocl::detail
{
namespace
{
enum class Kind
{
  Maximum,
  Minimum,
  Sum,
  Mean
};

/** About so many loads at once keep a large GPU's memory busy. */
constexpr std::int64_t BusyLoads = 1 << 21;

/** Shorter lines take less time than a second launch. */
constexpr int ShortestCutLine = 256;

ScalarType TotalType(const Call & call, Kind kind)
{
  const ScalarType input = call.Inputs.front().Pixel.Type;
  if (kind != Kind::Mean)
  {
    return kind == Kind::Sum ? call.OutputType : input;
  }
  const ScalarType type = call.Parameters.Has("Accumulator") ? call.Parameters.Object<ScalarType>("Accumulator")
                          : IsReal(call.OutputType)          ? ScalarType::Double
                                                             : call.OutputType;
  // ITK's integers may be so narrow that they wrap around: 16 bits for a mean of bytes.
  return IsReal(type) ? type : IntegerType(8, input != ScalarType::UInt64);
}

class Projection : public Operation
{
public:
  Projection(const Call & call, Kind kind)
    : Operation(call)
    , m_Kind(kind)
    , m_Total(TotalType(call, kind))
    , m_Last(this->Input().Dimension - 1)
    , m_Axis(call.Parameters.Has("ProjectionDimension")
               ? call.Parameters.Number("ProjectionDimension").As<unsigned int>()
               : m_Last)
    , m_KeepsOrder(!call.FollowsItk)
  {
    if (m_Axis > m_Last)
    {
      this->Reject(Text("ProjectionDimension=", m_Axis, " is not valid: the input has the axes 0 to ", m_Last, "."));
    }
    const std::int64_t dimension =
      call.Parameters.Has("OutputDimension") ? call.Parameters.Integer("OutputDimension") : m_Last + 1;
    if (dimension == m_Last)
    {
      this->DropAxis();
    }
    else if (dimension == m_Last + 1)
    {
      this->FlattenAxis();
    }
    else
    {
      this->Reject(Text("OutputDimension=", dimension, " is not valid: it must be ", m_Last + 1, " or ", m_Last, "."));
    }
  }

  Box InputBox(std::size_t /*input*/, const Box & output) const override
  {
    Box box = output;
    for (unsigned int axis = 0; this->DropsAxis() && axis < m_Last; ++axis)
    {
      box.Index[this->SourceOf(axis)] = output.Index[axis];
      box.Size[this->SourceOf(axis)] = output.Size[axis];
    }
    return output.IsEmpty() ? Box{ this->Input().Largest.Index } : box.WithAxisOf(this->Input().Largest, m_Axis);
  }

  BufferSizes Temporaries(const Box & output, const Capabilities & caps) const override
  {
    const Lines lines = this->LinesOf(output, caps);
    return { lines.Parts > 1 ? SizeOf(this->Total(caps)) * lines.Width * lines.Slabs * lines.Parts : 0 };
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    Lines lines = this->LinesOf(output.Region, queue.Capabilities());
    DeviceImage input = inputs[0];
    if (lines.Parts > 1)
    {
      const DeviceImage totals(
        queue, { this->Total(queue.Capabilities()) }, { {}, { lines.Width, lines.Parts, lines.Slabs, 1 } });
      this->Reduce(queue, input, totals, lines);
      input = totals;
      lines.Length = std::exchange(lines.Parts, 1);
    }
    this->Reduce(queue, input, output, lines);
  }

private:
  /** As in Project.cl. */
  struct Lines
  {
    cl_int Width;
    cl_int Length;
    cl_int Slabs;
    cl_int Between;
    cl_int Parts;
  };

  bool DropsAxis() const { return m_Output.Dimension == m_Last; }
  ScalarType Total(const Capabilities & caps) const
  {
    return m_Total == ScalarType::Double ? caps.RealType() : m_Total;
  }

  /** Whether no step rounds, so that the totals of a line's parts give that of the whole. */
  bool IsExact(const Capabilities & caps) const
  {
    const ScalarType input = this->Input().Pixel.Type;
    return m_Kind == Kind::Maximum || m_Kind == Kind::Minimum ||
           (IsReal(m_Total) ? this->Total(caps) == ScalarType::Double && SizeOf(input) <= 2 : !IsReal(input));
  }

  Lines LinesOf(const Box & output, const Capabilities & caps) const
  {
    const Extent size = this->InputBox(0, output).Size;
    const auto product = [&](unsigned int first, unsigned int end)
    { return static_cast<cl_int>(Product(size, first, end)); };
    Lines lines{ static_cast<cl_int>(Product(size, 0, m_Axis) * m_Output.Pixel.Components),
                 product(m_Axis, m_Axis + 1),
                 product(m_Axis + 1, Axes),
                 this->DropsAxis() && !m_KeepsOrder ? product(m_Axis + 1, m_Last) : 1,
                 1 };
    // The few long lines of a 2D image would leave most of a GPU idle.
    const int run = Run(this->Input().Pixel.Type, lines.Width, caps);
    const std::int64_t loads = DivideUp(lines.Width, run) * lines.Slabs * RowsAtOnce(lines.Width, run);
    // Where float stands in for double, short sums keep the bound.
    const bool isNarrowed = this->Total(caps) != m_Total;
    if ((isNarrowed || (!caps.IsCpu && this->IsExact(caps))) && loads > 0 && lines.Length >= ShortestCutLine)
    {
      const std::int64_t root = std::lround(std::sqrt(lines.Length));
      const std::int64_t parts = isNarrowed ? root : std::clamp<std::int64_t>(BusyLoads / loads, 1, 2 * root);
      lines.Parts = static_cast<cl_int>(DivideUp(lines.Length, DivideUp(lines.Length, parts)));
    }
    return lines;
  }

  /** The scalars that an item reads at a time. */
  static int Run(ScalarType type, int width, const Capabilities & caps)
  {
    const auto size = static_cast<int>(SizeOf(type));
    if (caps.IsCpu)
    {
      return 1024;
    }
    if (width == 1)
    {
      return std::min(32, 128 / size);
    }
    // Small pixels are worth reading in words even where the rows do not begin at one.
    return width % (8 / size) == 0 || (size <= 2 && width >= 16) ? 8 / size : 1;
  }

  static bool IsRagged(int width, int run) { return width > 1 && width % run != 0; }

  /** The loads that an item of a GPU has under way. One that goes along a row needs more items beside it. */
  static int RowsAtOnce(int width, int run) { return width == 1 ? 4 : IsRagged(width, run) ? 8 : 16; }

  void Reduce(const Queue & queue, const DeviceImage & input, const DeviceImage & output, const Lines & lines) const
  {
    const Capabilities & caps = queue.Capabilities();
    const int run = Run(input.Pixel.Type, lines.Width, caps);
    KernelSource source("Project", OpenCLDefines().Set("RUN", run).Set("ALONG_ROWS", lines.Width == 1));
    source.Defines.Set("IS_RAGGED", !caps.IsCpu && IsRagged(lines.Width, run));
    source.Defines.Set("ROWS_AT_ONCE", RowsAtOnce(lines.Width, run));
    source.Defines.SetType("INPUT", input.Pixel.Type).SetType("OUTPUT", output.Pixel.Type);
    source.Defines.SetType("TOTAL", this->Total(caps)).SetType("REAL", caps.RealType());
    source.Defines.Set("IS_MAXIMUM", m_Kind == Kind::Maximum).Set("IS_MINIMUM", m_Kind == Kind::Minimum);
    source.Defines.Set("IS_MEAN", m_Kind == Kind::Mean && lines.Parts == 1);
    source.GroupSize = caps.IsCpu ? 1 : std::min<std::size_t>(64, caps.MaximumGroupSize);
    queue.Kernel(source, "project")(DivideUp(lines.Width, run) * lines.Slabs * lines.Parts,
                                    input,
                                    output,
                                    lines.Width,
                                    lines.Length,
                                    lines.Slabs,
                                    lines.Parts == 1 ? lines.Between : 1,
                                    lines.Parts,
                                    static_cast<cl_int>(DivideUp(lines.Length, lines.Parts)),
                                    static_cast<cl_int>(this->Input().Largest.Size[m_Axis]));
  }

  void FlattenAxis()
  {
    m_Output.Origin = ProjectedOrigin(this->Input(), m_Axis);
    m_Output.Spacing[m_Axis] *= static_cast<double>(m_Output.Largest.Size[m_Axis]);
    m_Output.Largest.Index[m_Axis] = 0;
    m_Output.Largest.Size[m_Axis] = 1;
  }

  /** The input's axis that an axis of the output shows, where one is dropped. */
  unsigned int SourceOf(unsigned int axis) const
  {
    return m_KeepsOrder ? axis + (axis >= m_Axis ? 1 : 0) : axis == m_Axis ? m_Last : axis;
  }

  void DropAxis()
  {
    const ImageInfo & input = this->Input();
    m_Output = { m_Output.Pixel, m_Last, {} };
    m_Output.Unit = input.Unit;
    for (unsigned int axis = 0; axis < m_Last; ++axis)
    {
      const unsigned int source = this->SourceOf(axis);
      m_Output.Largest.Index[axis] = input.Largest.Index[source];
      m_Output.Largest.Size[axis] = input.Largest.Size[source];
      m_Output.Spacing[axis] = input.Spacing[source];
      m_Output.Origin[axis] = input.Origin[source];
    }
    if (m_KeepsOrder)
    {
      this->PlaceInRemainingSpace();
    }
  }

  /** Drops the physical axis that is nearest to the projected one. An oblique image is turned flat into the others. */
  void PlaceInRemainingSpace()
  {
    const ImageInfo & input = this->Input();
    const auto isFarther = [&](const auto & a, const auto & b) { return std::abs(a[m_Axis]) < std::abs(b[m_Axis]); };
    const auto dropped =
      std::max_element(input.Direction.begin(), input.Direction.end(), isFarther) - input.Direction.begin();
    const std::array<double, Axes> middle = ProjectedOrigin(input, m_Axis);
    for (unsigned int row = 0; row < m_Last; ++row)
    {
      const unsigned int from = row + (row >= dropped ? 1 : 0);
      m_Output.Origin[row] = middle[from];
      for (unsigned int column = 0; column < m_Last; ++column)
      {
        m_Output.Direction[row][column] = input.Direction[from][this->SourceOf(column)];
      }
    }
    m_Output.Direction = NearestOrthogonal(m_Output.Direction, m_Last);
  }

  Kind m_Kind;
  ScalarType m_Total;
  unsigned int m_Last;
  unsigned int m_Axis;
  bool m_KeepsOrder;
};

Description & Describe(Catalogue & catalogue, const std::string & name, Kind kind, const std::string & summary)
{
  return catalogue.Add(
    "Statistics",
    name + "Projection",
    summary,
    { Parameter("ProjectionDimension", Parameter::Integer, "", "The axis to project along; by default the last.")
        .Within(0, Axes - 1)
        .InSimpleItk("0"),
      Parameter("OutputDimension",
                Parameter::Integer,
                "",
                "By default the input's, with one pixel along that axis. With one less, the others keep their order; "
                "in C++ the last takes its place.")
        .Within(1, Axes) },
    [kind](const Call & call) { return std::make_shared<Projection>(call, kind); });
}
} // namespace

std::array<double, Axes> ProjectedOrigin(const ImageInfo & input, unsigned int axis)
{
  const double middle = static_cast<double>(input.Largest.Index[axis] + input.Largest.End(axis) - 1) / 2;
  std::array<double, Axes> origin = input.Origin;
  for (unsigned int row = 0; row < Axes; ++row)
  {
    origin[row] += input.Direction[row][axis] * middle * input.Spacing[axis];
  }
  return origin;
}

void DescribeProjectionOperations(Catalogue & catalogue)
{
  Describe(catalogue, "Maximum", Kind::Maximum, "Gives the greatest value along an axis, skipping NaN.")
    .Example("ProjectionDimension=0")
    .PickingValues()
    .KeepingMask();
  Describe(catalogue, "Minimum", Kind::Minimum, "Gives the least value along an axis, skipping NaN.")
    .Example("ProjectionDimension=1")
    .PickingValues()
    .KeepingMask();
  Describe(catalogue, "Sum", Kind::Sum, "Gives the sum along an axis, added up in the output type.")
    .Example("ProjectionDimension=0")
    .Gives(ScalarType::Double)
    .TakesComponents = true;
  Description & mean =
    Describe(catalogue,
             "Mean",
             Kind::Mean,
             "Gives the mean along an axis. Integers add up in 64 bits, where ITK's may wrap around.")
      .Example("ProjectionDimension=1")
      .Hiding("Accumulator");
  mean.Gives(ScalarType::Double).TakesComponents = true;
  mean.Accuracy = RealArithmetic;
}
} // namespace itk::ocl::detail
