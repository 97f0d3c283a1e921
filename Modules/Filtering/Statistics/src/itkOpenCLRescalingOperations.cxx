#include "itkMath.h"
#include "itkOpenCLCatalogue.h"
#include "itkOpenCLSummary.h"
#include "itkOpenCLText.h"

namespace itk::ocl::detail
{
namespace
{
/** By ITK's rule for the type that both have. */
bool AreAlmostEqual(const Scalar & a, const Scalar & b)
{
  return WithType(a.Type(),
                  [&](auto zero) { return Math::AlmostEquals(a.As<decltype(zero)>(), b.As<decltype(zero)>()); });
}

class RescaleIntensity : public SurveyingOperation
{
public:
  explicit RescaleIntensity(const Call & call)
    : SurveyingOperation(call)
    , m_Lowest(call.Parameters.Number("OutputMinimum"))
    , m_Highest(call.Parameters.Number("OutputMaximum"))
    , m_FollowsItk(call.FollowsItk)
  {
  }

  void Verify() const override
  {
    if (m_Highest < m_Lowest)
    {
      this->Reject(Text("OutputMinimum=", m_Lowest.ToString(), " is above OutputMaximum=", m_Highest.ToString(), "."));
    }
  }

private:
  NodePointer Survey(const Nodes & inputs, Evaluator & evaluator, Settings & results) const override
  {
    Reducer pixels(evaluator, inputs.front());
    const Summary summary = Summary::Extremes(pixels);
    const auto minimum = summary.Minimum().As<double>();
    const auto maximum = summary.Maximum().As<double>();
    const double span = m_Highest.As<double>() - m_Lowest.As<double>();
    double scale = span / (maximum - minimum);
    if (AreAlmostEqual(summary.Minimum(), summary.Maximum()))
    {
      scale = AreAlmostEqual(summary.Maximum(), 0) ? 0 : span / maximum;
    }
    results.Set("InputMinimum", summary.Minimum()).Set("InputMaximum", summary.Maximum());
    results.Set("Scale", scale).Set("Shift", m_Lowest.As<double>() - minimum * scale);
    return this->Map(pixels.Image(), results);
  }

  NodePointer Map(const NodePointer & input, const Settings & results) const override
  {
    // In ITK the greatest value can round to a level below the output's.
    const bool pinsTop = !m_FollowsItk && results.Number("InputMinimum") < results.Number("InputMaximum");
    return ApplyFormula(
      this->Name(),
      { input },
      m_Output.Pixel.Type,
      { Text(pinsTop ? "a == top || " : "", "level > highest ? highest : level < lowest ? lowest : level"),
        { { "scale", results.Number("Scale") },
          { "shift", results.Number("Shift") },
          { "bottom", results.Number("InputMinimum") },
          { "top", results.Number("InputMaximum") },
          { "lowest", m_Lowest },
          { "highest", m_Highest } },
        // In float, ITK's two terms would cancel.
        "const REAL value = HAS_DOUBLE ? (REAL)a * scale + shift : ((REAL)a - bottom) * scale + lowest;"
        "const OUTPUT level = CAST(OUTPUT, value);" });
  }

  Scalar m_Lowest;
  Scalar m_Highest;
  bool m_FollowsItk;
};

class Normalize : public SurveyingOperation
{
public:
  using SurveyingOperation::SurveyingOperation;

private:
  NodePointer Survey(const Nodes & inputs, Evaluator & evaluator, Settings & results) const override
  {
    if (inputs.size() > 1)
    {
      return this->SurveyInMask(inputs, evaluator, results);
    }
    Reducer pixels(evaluator, inputs.front());
    const Summary summary = Summary::Moments(pixels);
    results.Set("Mean", summary.Mean()).Set("Sigma", std::sqrt(summary.Variance()));
    return this->Map(pixels.Image(), results);
  }

  NodePointer SurveyInMask(const Nodes & inputs, Evaluator & evaluator, Settings & results) const
  {
    const auto momentsOf = [&](ScalarType type, const Formula & terms)
    {
      Reducer pixels(evaluator, ApplyFormula(this->Name(), inputs, type, terms));
      return Summary::Moments(pixels);
    };
    const ScalarType real = evaluator.MainQueue().Capabilities().RealType();
    const double count = momentsOf(ScalarType::UInt8, { "b != 0" }).Sum();
    const double mean = momentsOf(this->Input().Pixel.Type, { "b != 0 ? a : (INPUT)0" }).Sum() / count;
    const double sigma = std::sqrt(
      momentsOf(real, { "b != 0 ? SHIFTED(a, shift) : 0", { { "shift", -mean } } }).SumOfSquares() / (count - 1));
    if (!(sigma > 0))
    {
      throw OpenCLError("Normalize: the mask is empty, or the pixels in it are all equal or not all finite.");
    }
    results.Set("Mean", mean).Set("Sigma", sigma);
    return this->Map(inputs.front(), results);
  }

  NodePointer Map(const NodePointer & input, const Settings & results) const override
  {
    return ApplyFormula(this->Name(),
                        { input },
                        m_Output.Pixel.Type,
                        { "value < OUTPUT_LOWEST ? OUTPUT_LOWEST : value > OUTPUT_HIGHEST ? OUTPUT_HIGHEST : value",
                          { { "shift", -results.Real("Mean") }, { "scale", 1 / results.Real("Sigma") } },
                          "const REAL value = SHIFTED(a, shift) * scale;" });
  }
};
} // namespace

void DescribeRescalingOperations(Catalogue & catalogue)
{
  catalogue
    .Add("Statistics",
         "RescaleIntensity",
         "Maps the image's range linearly onto another. The range is the whole image's, also when it is streamed.",
         { Parameter("OutputMinimum", Parameter::OutputPixel, "0", "What the least value becomes.").InItk("lowest"),
           Parameter("OutputMaximum", Parameter::OutputPixel, "255", "What the greatest value becomes.")
             .InItk("highest") },
         MakeOperation<RescaleIntensity>)
    .Example("OutputMinimum=3 OutputMaximum=100")
    .Accuracy = RealArithmetic;
  catalogue
    .Add("Statistics",
         "Normalize",
         "Shifts and scales to mean 0 and variance 1.",
         { { "MaskImage",
             Parameter::Image,
             "",
             "Outside C++: they are those of the pixels where it is not 0. All pixels are mapped." } },
         MakeOperation<Normalize>)
    .Gives(ScalarType::Double)
    .Accuracy = RealArithmetic;
}
} // namespace itk::ocl::detail
