#include "itkOpenCLCatalogue.h"
#include "itkOpenCLDifferenceStencil.h"
#include "itkOpenCLEvaluator.h"
#include "itkOpenCLSeparableConvolution.h"

namespace itk::ocl::detail
{
namespace
{
/** A bit per label. */
using LabelSet = std::vector<cl_uint>;

/** Pixels per item in CannyHysteresis.cl. */
constexpr std::int64_t Run = 4;

/** Gives 1 where the first input's label is in a set, and 0 elsewhere. */
class PaintLabelSet : public Operation
{
public:
  PaintLabelSet(const Call & call, LabelSet labels)
    : Operation(call)
    , m_Labels(std::move(labels))
  {
  }

  KernelSource Source() const
  {
    return { "CannyHysteresis", OpenCLDefines().SetType("OUTPUT", m_Output.Pixel.Type).Set("RUN", Run) };
  }

  BufferSizes Temporaries(const Box & /*output*/, const Capabilities & /*can*/) const override
  {
    return { m_Labels.size() * sizeof(cl_uint) };
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    queue.Kernel(this->Source(), "paintKeptEdges")(
      DivideUp(output.Scalars(), Run), inputs[0], queue.Table(m_Labels), output, output.Scalars());
  }

private:
  LabelSet m_Labels;
};

class CannyEdgeDetection : public Operation
{
public:
  explicit CannyEdgeDetection(const Call & call)
    : Operation(call)
    , m_Thresholds{ call.Parameters.Number("LowerThreshold"), call.Parameters.Number("UpperThreshold") }
    , m_StopsAtSuppression(call.Parameters.Has("StopsAtSuppression") && call.Parameters.Flag("StopsAtSuppression"))
  {
    RequireRealOutput(call);
    // The call's Variance and MaximumError are the Gaussian's, and its errors name this filter.
    const Description & gaussian = Catalogue::Get().Find("DiscreteGaussian");
    Call smoothing = gaussian.Complete(call);
    smoothing.Name = call.Name;
    smoothing.Parameters.Set(SeparableConvolution::SumsInDouble, true);
    m_Gaussian = gaussian.Make(smoothing);
  }

  Box InputBox(std::size_t /*input*/, const Box & /*output*/) const override { return m_Output.Largest; }

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & /*results*/) const override
  {
    const ScalarType real = m_Output.Pixel.Type;
    const NodePointer smooth = Node::Defer(m_Gaussian, inputs);
    const NodePointer second = this->Stencil({ smooth }, real, { "CannySecondDerivative" });
    const NodePointer candidates = this->Stencil(
      { smooth, second }, m_StopsAtSuppression ? real : ScalarType::UInt8, { "CannySuppression", m_Thresholds });
    return m_StopsAtSuppression || m_Output.Largest.IsEmpty() ? candidates : this->Hysteresis(candidates, evaluator);
  }

private:
  NodePointer Stencil(const Nodes & inputs, ScalarType outputType, DifferenceStencil::Function function) const
  {
    return Node::Defer(
      std::make_shared<DifferenceStencil>(Call(this->Name(), InfosOf(inputs), outputType), std::move(function)),
      inputs);
  }

  /** Following edges from each strong candidate reaches just the connected groups of candidates that hold one. */
  NodePointer Hysteresis(const NodePointer & grades, Evaluator & evaluator) const
  {
    evaluator.Materialize(grades);
    const OperationPointer labeller =
      Catalogue::Get()
        .Find("ConnectedComponent")
        .Create({ this->Name(), { grades->Info() }, ScalarType::UInt32, Settings().Set("FullyConnected", true) });
    Settings results;
    const NodePointer labels = labeller->Apply({ grades }, evaluator, results);

    const Call painting(this->Name(), { labels->Info() }, m_Output.Pixel.Type);
    LabelSet kept(static_cast<std::size_t>(results.Integer("ObjectCount") / 32 + 1));
    this->MarkStrongGroups({ labels, grades }, evaluator, kept);
    return Node::Defer(std::make_shared<PaintLabelSet>(painting, std::move(kept)), { labels });
  }

  void MarkStrongGroups(const Nodes & labelsAndGrades, Evaluator & evaluator, LabelSet & kept) const
  {
    // Marking needs the same pixels and the same table as painting.
    const auto demand =
      std::make_shared<PaintLabelSet>(Call(this->Name(), InfosOf(labelsAndGrades), m_Output.Pixel.Type), kept);
    std::mutex mutex;
    const auto mark = [&](const Queue & queue, std::size_t /*tile*/, const DeviceImages & images)
    {
      const OpenCLBuffer table = queue.Allocate(kept.size() * sizeof(cl_uint));
      queue.Fill(table, cl_uint{ 0 });
      const cl_int count = images[0].Scalars();
      queue.Kernel(demand->Source(), "markStrongEdges")(DivideUp(count, Run), images[0], images[1], table, count);
      const LabelSet found = queue.Read<cl_uint>(table, kept.size());
      const std::lock_guard lock(mutex);
      std::transform(kept.begin(), kept.end(), found.begin(), kept.begin(), std::bit_or<>());
    };
    evaluator.InTiles(demand, labelsAndGrades, m_Output.Largest, [&](const TileRun & run) { run.ForEach(mark, 0.5); });
  }

  Settings::Numbers m_Thresholds;

  /** Only the ITK class asks for this, in GetNonMaximumSuppressionImage(). */
  bool m_StopsAtSuppression;
  OperationPointer m_Gaussian;
};
} // namespace

void DescribeCannyEdgeDetectionOperations(Catalogue & catalogue)
{
  Description & canny = catalogue.Add(
    "Features",
    "CannyEdgeDetection",
    "Marks thin edges with 1. On a device without double precision, a few pixels may differ from ITK's.",
    { Parameter("Variance", Parameter::Real, "0", "Of the Gaussian that smooths first, in squared physical units.")
        .PerAxis()
        .Within(0, 1e20),
      Parameter("MaximumError", Parameter::Real, "0.01", "The share of the Gaussian that may be cut off.")
        .PerAxis()
        .Within(0, 1),
      { "UpperThreshold", Parameter::OutputPixel, "0", "An edge starts where the change per pixel is above this." },
      { "LowerThreshold", Parameter::OutputPixel, "0", "An edge goes on while the change per pixel is above this." } },
    MakeOperation<CannyEdgeDetection>);
  canny.OutputType = RealTypeOfInput;
  canny.NeedsWholeImage = true;
}
} // namespace itk::ocl::detail
