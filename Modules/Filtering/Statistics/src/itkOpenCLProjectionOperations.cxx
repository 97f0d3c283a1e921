#include "itkOpenCLCatalogue.h"
#include "itkOpenCLText.h"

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
    if (this->DropsAxis() && !output.IsEmpty())
    {
      box.Index[m_Last] = output.Index[m_Axis];
      box.Size[m_Last] = output.Size[m_Axis];
    }
    return output.IsEmpty() ? Box{ this->Input().Largest.Index } : box.WithAxisOf(this->Input().Largest, m_Axis);
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    const Extent size = this->InputBox(0, output.Region).Size;
    const auto product = [&](unsigned int first, unsigned int end)
    {
      std::int64_t count = 1;
      for (unsigned int axis = first; axis < end; ++axis)
      {
        count *= size[axis];
      }
      return static_cast<cl_int>(count);
    };
    const cl_int width = product(0, m_Axis) * static_cast<cl_int>(output.Pixel.Components);
    const cl_int slabs = product(m_Axis + 1, Axes);
    const cl_int between = this->DropsAxis() ? product(m_Axis + 1, m_Last) : 1;

    const Capabilities & can = queue.Can();
    const int run = this->Run(width, can);
    const ScalarType real = can.RealType();
    KernelSource source("Project", this->TypeDefines().Set("RUN", run).Set("ALONG_ROWS", width == 1));
    source.Defines.SetType("TOTAL", m_Total == ScalarType::Double ? real : m_Total).SetType("REAL", real);
    source.Defines.Set("IS_MAXIMUM", m_Kind == Kind::Maximum).Set("IS_MINIMUM", m_Kind == Kind::Minimum);
    source.Defines.Set("IS_MEAN", m_Kind == Kind::Mean);
    source.GroupSize = can.IsCpu ? 1 : std::min<std::size_t>(64, can.MaximumGroupSize);
    queue.Kernel(source, "project")(
      DivideUp(width, run) * slabs, inputs[0], output, width, product(m_Axis, m_Axis + 1), slabs, between);
  }

private:
  bool DropsAxis() const { return m_Output.Dimension == m_Last; }

  /** The scalars that an item reads at a time. */
  int Run(int width, const Capabilities & can) const
  {
    const auto size = static_cast<int>(SizeOf(this->Input().Pixel.Type));
    if (can.IsCpu)
    {
      return 1024;
    }
    if (width == 1)
    {
      return std::min(32, 128 / size);
    }
    return width % (8 / size) == 0 ? 8 / size : 1;
  }

  void FlattenAxis()
  {
    // ITK's origin, in which the axis before 0 is 2^32 - 1.
    m_Output.Origin[m_Axis] += (m_Axis - 1) * m_Output.Spacing[m_Axis] / 2;
    m_Output.Spacing[m_Axis] *= static_cast<double>(m_Output.Largest.Size[m_Axis]);
    m_Output.Largest.Index[m_Axis] = 0;
    m_Output.Largest.Size[m_Axis] = 1;
  }

  /** The last axis takes the place of the projected one. */
  void DropAxis()
  {
    const auto drop = [this](auto & values, auto unused)
    {
      values[m_Axis] = values[m_Last];
      values[m_Last] = unused;
    };
    drop(m_Output.Largest.Index, 0);
    drop(m_Output.Largest.Size, 1);
    drop(m_Output.Spacing, 1);
    drop(m_Output.Origin, 0);
    m_Output.Direction = ImageInfo().Direction;
    m_Output.Dimension = m_Last;
  }

  Kind m_Kind;
  ScalarType m_Total;
  unsigned int m_Last;
  unsigned int m_Axis;
};

Description & Describe(Catalogue & catalogue, const std::string & name, Kind kind, const std::string & summary)
{
  return catalogue.Add(
    "Statistics",
    name + "Projection",
    summary,
    { Parameter("ProjectionDimension", Parameter::Integer, "", "The axis to project along; by default the last.")
        .Within(0, Axes - 1),
      Parameter("OutputDimension",
                Parameter::Integer,
                "",
                "By default the input's, with one pixel along that axis. With one less, the last axis takes its place.")
        .Within(1, Axes) },
    [kind](const Call & call) { return std::make_shared<Projection>(call, kind); });
}
} // namespace

void DescribeProjectionOperations(Catalogue & catalogue)
{
  Describe(catalogue, "Maximum", Kind::Maximum, "The greatest value along an axis, skipping NaN.");
  Describe(catalogue, "Minimum", Kind::Minimum, "The least value along an axis, skipping NaN.");
  Describe(catalogue, "Sum", Kind::Sum, "The sum along an axis, added up in the output type.")
    .Gives(ScalarType::Double)
    .TakesComponents = true;
  Description & mean = Describe(
    catalogue, "Mean", Kind::Mean, "The mean along an axis. Integers add up in 64 bits, where ITK's may wrap around.");
  mean.Gives(ScalarType::Double).TakesComponents = true;
  mean.Accuracy = RealArithmetic;
}
} // namespace itk::ocl::detail
