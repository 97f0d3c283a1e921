#include "itkOpenCLCatalogue.h"
#include "itkOpenCLQuantiles.h"

namespace itk::ocl::detail
{
namespace
{
class Percentiles : public SurveyingOperation
{
public:
  explicit Percentiles(const Call & call)
    : SurveyingOperation(call)
    , m_Clamps(call.Parameters.Flag("Clamp"))
  {
    for (const Scalar & percent : call.Parameters.List("Percents"))
    {
      m_Shares.push_back(percent.As<double>() / 100);
    }
    if (m_Clamps && (m_Shares.size() != 2 || m_Shares[0] > m_Shares[1]))
    {
      this->Reject("Clamp needs two Percents, the lower one first.");
    }
  }

private:
  NodePointer Survey(const Nodes & inputs, Evaluator & evaluator, Settings & results) const override
  {
    Reducer pixels(evaluator,
                   inputs[0],
                   inputs.size() > 1 ? ApplyFormula(this->Name(), { inputs[1] }, ScalarType::UInt8, { "a != 0" })
                                     : nullptr,
                   1);
    const std::vector<double> values = QuantilesOf(pixels, m_Shares);
    if (values.empty())
    {
      throw OpenCLError("Percentiles: the image or its mask is empty, or all its pixels are NaN.");
    }
    results.Set("Percentiles", values);
    return this->Map(pixels.Image(), results);
  }

  NodePointer Map(const NodePointer & input, const Settings & results) const override
  {
    const ScalarType type = m_Output.Pixel.Type;
    const auto bound = [&](std::size_t i)
    {
      const double value = results.Real("Percentiles", i);
      return Scalar(IsReal(type) ? value : std::round(value)).CastTo(type);
    };
    const char * clamped = "CAST(OUTPUT, a) < lower ? lower : CAST(OUTPUT, a) > upper ? upper : CAST(OUTPUT, a)";
    return ApplyFormula(this->Name(),
                        { input },
                        type,
                        m_Clamps ? Formula{ clamped, { { "lower", bound(0) }, { "upper", bound(1) } } }
                                 : Formula{ "a" });
  }

  bool m_Clamps;
  std::vector<double> m_Shares;
};
} // namespace

void DescribePercentileOperations(Catalogue & catalogue)
{
  catalogue
    .Add("Statistics",
         "Percentiles",
         "Reports the exact Percentiles as NumPy interpolates them, skipping NaN, and passes the image on.",
         { Parameter("Percents", Parameter::Real, "50", "The shares of the pixels that lie below the values.")
             .AsList()
             .Within(0, 100),
           { "MaskImage", Parameter::Image, "", "Only pixels where it is not 0 count." },
           { "Clamp",
             Parameter::Flag,
             "false",
             "Limits all pixels to the range between two percentiles, which are rounded for an integer output." } },
         MakeOperation<Percentiles>)
    .Example("Percents=0.5,99.5 Clamp=true")
    .IsInItk = false;
}
} // namespace itk::ocl::detail
