#include "itkOpenCLCatalogue.h"
#include "itkOpenCLDifferenceStencil.h"
#include "itkOpenCLNode.h"

namespace itk::ocl::detail
{
namespace
{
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
    smoothing.Parameters.Set(PrefersDouble, true);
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
    function.Rows = inputs.size() == 1 ? 4 : 2;
    return Node::Defer(
      std::make_shared<DifferenceStencil>(Call(this->Name(), InfosOf(inputs), outputType), std::move(function)),
      inputs);
  }

  /** Following edges from each strong candidate reaches just the connected groups of candidates that hold one. */
  NodePointer Hysteresis(const NodePointer & grades, Evaluator & evaluator) const
  {
    Settings ranges;
    ranges.Set("Threshold1", 1).Set("Threshold2", 2).Set("InsideValue", 1).Set("FullyConnected", true);
    return ApplyStep(evaluator, "DoubleThreshold", { grades }, m_Output.Pixel.Type, ranges);
  }

  Settings::Numbers m_Thresholds;

  /** Only the ITK class asks for this, in GetNonMaximumSuppressionImage(). */
  bool m_StopsAtSuppression;
  OperationPointer m_Gaussian;
};
} // namespace

void DescribeCannyEdgeDetectionOperations(Catalogue & catalogue)
{
  Description & canny =
    catalogue
      .Add(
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
          { "LowerThreshold",
            Parameter::OutputPixel,
            "0",
            "An edge goes on while the change per pixel is above this." } },
        MakeOperation<CannyEdgeDetection>)
      .Example("Variance=2,1,3 LowerThreshold=2 UpperThreshold=6")
      .InSimpleItkOrder("LowerThreshold UpperThreshold Variance MaximumError")
      .Hiding("StopsAtSuppression");
  canny.OutputType = RealTypeOfInput;
  canny.NeedsWholeImage = true;
}
} // namespace itk::ocl::detail
