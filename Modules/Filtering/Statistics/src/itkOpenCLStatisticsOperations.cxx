#include "itkOpenCLCatalogue.h"
#include "itkOpenCLDeviceSink.h"
#include "itkOpenCLSummary.h"

namespace itk::ocl::detail
{
namespace
{
/** Statistics, or without the sums MinimumMaximum. */
class Measurement : public SurveyingOperation
{
public:
  Measurement(const Call & call, bool hasSums)
    : SurveyingOperation(call)
    , m_HasSums(hasSums)
  {
    if (call.Parameters.Has("Stream"))
    {
      m_Stream = call.Parameters.Object<SinkStream>("Stream");
    }
  }

  Box InputBox(std::size_t /*input*/, const Box & /*output*/) const override
  {
    return m_Stream ? m_Stream->Divisions.front() : this->Input().Largest;
  }

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & results) const override
  {
    if (!m_Stream)
    {
      return SurveyingOperation::Apply(inputs, evaluator, results);
    }
    // As in ITK, a sink measures at every update, whether or not anything is marked as modified.
    Summary total(this->Input().Pixel.Type);
    const std::size_t count = m_Stream->Divisions.size();
    for (std::size_t division = 0; division < count; ++division)
    {
      Leases leases;
      Reducer pixels(evaluator, division == 0 ? inputs.front() : this->Pull(division, evaluator, leases));
      pixels.Region = m_Stream->Divisions[division];
      pixels.Share = 1 / static_cast<double>(count - division);
      total.Add(this->Summarize(pixels));
    }
    this->Report(total, results);
    return this->Map(inputs.front(), results);
  }

private:
  NodePointer Survey(const Nodes & inputs, Evaluator & evaluator, Settings & results) const override
  {
    Reducer pixels(evaluator, inputs.front());
    this->Report(this->Summarize(pixels), results);
    return this->Map(pixels.Image(), results);
  }

  NodePointer Map(const NodePointer & input, const Settings & /*results*/) const override
  {
    return ApplyFormula(this->Name(), { input }, m_Output.Pixel.Type, { "a" });
  }

  NodePointer Pull(std::size_t division, const Evaluator & evaluator, Leases & leases) const
  {
    const Request::Port & input = m_Stream->Input;
    input.Access->SetRequested(*input.Image, m_Stream->Divisions[division]);
    input.Image->PropagateRequestedRegion();
    return Residency::Pull(*input.Image, *input.Access, evaluator.Context(), leases);
  }

  Summary Summarize(Reducer & pixels) const { return m_HasSums ? Summary::Moments(pixels) : Summary::Extremes(pixels); }

  void Report(const Summary & summary, Settings & results) const
  {
    results.Set("Minimum", summary.Minimum()).Set("Maximum", summary.Maximum());
    if (m_HasSums)
    {
      results.Set("Sum", summary.Sum()).Set("SumOfSquares", summary.SumOfSquares()).Set("Mean", summary.Mean());
      results.Set("Variance", summary.Variance()).Set("Sigma", std::sqrt(summary.Variance()));
    }
  }

  bool m_HasSums;
  std::optional<SinkStream> m_Stream;
};
} // namespace

void DescribeStatisticsOperations(Catalogue & catalogue)
{
  catalogue
    .Add("Statistics",
         "MinimumMaximum",
         "Reports the Minimum and the Maximum, skipping NaN, and passes the image on.",
         {},
         [](const Call & call) { return std::make_shared<Measurement>(call, false); })
    .PickingValues()
    .Hiding("Stream");
  catalogue
    .Add("Statistics",
         "Statistics",
         "Reports the Minimum, Maximum, Mean, Sigma, Variance, Sum and SumOfSquares, and passes the image on. A pixel "
         "that is not finite makes all but the extremes NaN.",
         {},
         [](const Call & call) { return std::make_shared<Measurement>(call, true); })
    .PickingValues()
    .Hiding("Stream")
    .Accuracy = RealArithmetic;
}
} // namespace itk::ocl::detail
