#include "itkOpenCLEvaluator.h"
#include "itkOpenCLFormulaBuilder.h"
#include "itkOpenCLResidency.h"
#include "itkOpenCLShiftScaleCounts.h"

#include <cmath>

namespace itk::ocl::detail
{
namespace
{
constexpr int PixelsPerCounter = 1024;

/** `expression` sees the unclipped `value`, that value `converted`, and the output's `lowest` and `highest`. */
Formula OfScaledValue(const Call & call, const std::string & expression)
{
  return { expression,
           { { "shift", call.Parameters.Real("Shift") },
             { "scale", call.Parameters.Number("Scale") },
             { "lowest", Scalar::Lowest(call.OutputType).As<double>() },
             { "highest", Scalar::Highest(call.OutputType).As<double>() } },
           "const REAL value = SHIFTED(a, shift) * scale;" + ConvertValue(call.OutputType) };
}

class ShiftScale : public PointwiseOperation
{
public:
  explicit ShiftScale(const Call & call)
    : PointwiseOperation(
        call,
        OfScaledValue(
          call, IsReal(call.OutputType) ? "value < lowest ? lowest : value > highest ? highest : value" : "converted"))
  {
    if (call.Parameters.Has("KeepsCounts"))
    {
      m_Classify =
        std::make_shared<PointwiseOperation>(Call(call.Name, call.Inputs, ScalarType::UInt8),
                                             OfScaledValue(call, "value < lowest ? 1 : value > highest ? 2 : 0"));
    }
  }

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & results) const override
  {
    if (m_Classify)
    {
      results.SetObject("Classify", m_Classify).SetObject("Input", inputs.front());
    }
    return PointwiseOperation::Apply(inputs, evaluator, results);
  }

private:
  OperationPointer m_Classify;
};

class Counting : public Operation
{
public:
  using Operation::Operation;

  BufferSizes Temporaries(const Box & /*output*/, const Capabilities & /*caps*/) const override
  {
    return { 2 * sizeof(cl_uint) };
  }
};

std::vector<cl_uint> CountMarks(const Queue & queue, const DeviceImage & marks)
{
  const OpenCLBuffer totals = queue.Table(std::vector<cl_uint>(2));
  KernelSource source("CountClipped");
  source.Defines.Set("RUN", PixelsPerCounter);
  queue.Kernel(source, "count_clipped")(DivideUp(marks.Scalars(), PixelsPerCounter), totals, marks, marks.Scalars());
  return queue.Read<cl_uint>(totals, 2);
}
} // namespace

ShiftScaleCounts::ShiftScaleCounts(const Settings & results,
                                   const DataObject & image,
                                   const ImageAccess & access,
                                   const Box & region,
                                   OpenCLContext::Pointer context)
  : m_Classify(results.Object<OperationPointer>("Classify"))
  , m_Input(results.Object<NodePointer>("Input"))
  , m_Image(const_cast<DataObject *>(&image))
  , m_Access(&access)
  , m_Region(region)
  , m_Context(std::move(context))
{
  if (const auto * resident = dynamic_cast<const Residency *>(&image))
  {
    m_ReaderToken = resident->ReaderToken();
  }
}

const ShiftScaleCounts::Totals & ShiftScaleCounts::Get()
{
  if (!m_Input || m_Region.IsEmpty())
  {
    return m_Totals;
  }
  Leases leases;
  NodePointer input = m_Input;
  if (!input->Lease(leases))
  {
    m_Image->UpdateOutputInformation();
    m_Access->SetRequested(*m_Image, m_Region);
    m_Image->PropagateRequestedRegion();
    input = Residency::Pull(*m_Image, *m_Access, *m_Context, leases);
  }
  const NodePointer marks = Node::Defer(m_Classify, { input });
  Totals totals;
  std::mutex mutex;
  Evaluator(m_Context).InTiles(
    std::make_shared<Counting>(Call(m_Classify->Name(), { marks->Info() }, ScalarType::UInt8)),
    { marks },
    m_Region,
    [&](const TileRun & run)
    {
      totals = {};
      run.ForEach(
        [&](const Queue & queue, std::size_t, const DeviceImages & images)
        {
          const std::vector<cl_uint> counts = CountMarks(queue, images.front());
          const std::lock_guard lock(mutex);
          totals.Underflows += counts[0];
          totals.Overflows += counts[1];
        });
    });
  *this = {};
  m_Totals = totals;
  return m_Totals;
}

void DescribeShiftScaleOperations(Catalogue & catalogue)
{
  Description & description =
    catalogue
      .Add("Intensity",
           "ShiftScale",
           "Computes (value + Shift) * Scale, and limits it to the output type's range.",
           { Parameter("Shift", Parameter::Real, "0", "What is added first.").Within(-HUGE_VAL, HUGE_VAL),
             Parameter("Scale", Parameter::Real, "1", "The factor.").Within(-HUGE_VAL, HUGE_VAL) },
           MakeOperation<ShiftScale>)
      .Example("Shift=-40.5 Scale=1.7")
      .Hiding("KeepsCounts");
  description.Accuracy = RealArithmetic;
  description.TakesComponents = true;
}
} // namespace itk::ocl::detail
