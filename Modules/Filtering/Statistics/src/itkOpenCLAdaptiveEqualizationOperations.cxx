#include "itkOpenCLCatalogue.h"
#include "itkOpenCLItemGrid.h"
#include "itkOpenCLSummary.h"

namespace itk::ocl::detail
{
namespace
{
constexpr double MostEqualizedLevels = 4096;

/** The mean term of each pixel's box. The input is the scaled image, or with a `range` its levels from 0 to that. */
class EqualizationTerms : public Operation
{
public:
  EqualizationTerms(const ImageInfo & input, const Settings & given, const Extent & radius, cl_int range)
    : Operation(Call("AdaptiveHistogramEqualization", { input }, ScalarType::Float))
    , m_Alpha(static_cast<float>(given.Real("Alpha")))
    , m_Beta(static_cast<float>(given.Real("Beta")))
    , m_Levels(range / 8 * 8 + 8)
  {
    m_Radius = radius;
    for (cl_int difference = m_Levels; difference > -m_Levels && range > 0; --difference)
    {
      const double share = static_cast<double>(std::clamp(difference, -range, range)) / range;
      const double power = difference == 0 ? 0 : std::copysign(std::pow(2 * std::abs(share), m_Alpha), share);
      m_Terms.push_back(static_cast<float>(power / 2 - m_Beta * share));
    }
  }

  BufferSizes Temporaries(const Box & /*output*/, const Capabilities & /*caps*/) const override
  {
    return { m_Terms.size() * sizeof(float) };
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    const bool slides = !m_Terms.empty();
    const std::int64_t width = queue.Capabilities().IsCpu && !slides ? 8 : 1;
    const std::int64_t run = slides ? std::max<std::int64_t>(4 * m_Radius[1], 32) : 1;
    const Box items = GridOf(output.Region, { width, run, 1, 1 });
    const std::int64_t box = Box::Around(m_Radius).Pixels();
    KernelSource source("AdaptiveEqualization", this->TypeDefines().Set("WIDTH", width));
    source.GroupSize = !slides                      ? 0
                       : queue.Capabilities().IsCpu ? 1
                                                    : std::min<std::size_t>(64, queue.Capabilities().MaximumGroupSize);
    const std::int64_t sharers = std::max<std::int64_t>(source.GroupSize, 1);
    const std::int64_t work = slides ? run * (3 * box / (2 * m_Radius[1] + 1) + m_Levels) / sharers : box;
    source.ItemsPerLaunch = std::max<std::int64_t>(1024, (std::int64_t{ 1 } << 35) / (work + 1));
    std::vector<OpenCLArgument> arguments{ inputs[0],      inputs[0].Size4(), inputs[0].StartOf(output), output,
                                           output.Size4(), ToInt4(m_Radius),  ToInt4(items.Size) };
    if (slides)
    {
      source.Defines.Set("LEVELS", m_Levels <= 256 ? 256 : static_cast<int>(MostEqualizedLevels));
      arguments.insert(arguments.end(), { static_cast<cl_int>(run), m_Levels, queue.Table(m_Terms) });
    }
    else
    {
      arguments.insert(arguments.end(), { m_Alpha, m_Beta });
    }
    queue.Kernel(source, slides ? "equalizeByHistogram" : "equalizeByPixels")
      .Launch(items.Pixels() * sharers, arguments);
  }

private:
  float m_Alpha;
  float m_Beta;
  cl_int m_Levels;
  std::vector<float> m_Terms;
};

class AdaptiveHistogramEqualization : public SurveyingOperation
{
public:
  explicit AdaptiveHistogramEqualization(const Call & call)
    : SurveyingOperation(call)
    , m_Given(call.Parameters)
  {
    for (unsigned int axis = 0; axis < m_Output.Dimension; ++axis)
    {
      m_Radius[axis] = std::clamp<std::int64_t>(m_Output.Largest.Size[axis] - 1, 0, m_Given.Integer("Radius", axis));
    }
  }

private:
  NodePointer Survey(const Nodes & inputs, Evaluator & evaluator, Settings & results) const override
  {
    const ScalarType type = this->Input().Pixel.Type;
    Reducer pixels(evaluator,
                   IsReal(type) ? ApplyFormula(this->Name(), inputs, type, { "isfinite(a) ? a : NAN" }) : inputs[0]);
    const Summary summary = Summary::Extremes(pixels);
    m_IsOnCpu = evaluator.MainQueue().Capabilities().IsCpu;
    results.Set("InputMinimum", summary.Minimum()).Set("InputMaximum", summary.Maximum());
    return this->Map(pixels.Image(), results);
  }

  /** Whether a sliding histogram costs less than a power for each pixel of the box. A GPU has instructions for powers,
   * and its groups must wait for their sums. */
  bool Slides(double range) const
  {
    const auto box = static_cast<double>(Box::Around(m_Radius).Pixels());
    const double faces = 2.5 * box / static_cast<double>(2 * m_Radius[1] + 1);
    return !IsReal(this->Input().Pixel.Type) && range < MostEqualizedLevels &&
           (m_IsOnCpu ? faces + range / 8 : 2 * faces + range / 4 + 400) < box;
  }

  NodePointer Map(const NodePointer & input, const Settings & results) const override
  {
    const ScalarType type = m_Output.Pixel.Type;
    const double lowest = results.Real("InputMinimum");
    const double range = results.Real("InputMaximum") - lowest;
    if (!(range > 0))
    {
      return ApplyFormula(this->Name(), { input }, type, { "a" });
    }
    const auto apply = [&](const Nodes & inputs, ScalarType outputType, const std::string & expression)
    {
      const auto beta = static_cast<float>(m_Given.Real("Beta"));
      return ApplyFormula(this->Name(),
                          inputs,
                          outputType,
                          { expression, { { "lowest", lowest }, { "range", range }, { "beta", beta } } });
    };
    const std::string scaled = "(float)(((REAL)a - lowest) / range - 0.5f)";
    const bool slides = this->Slides(range);
    const NodePointer source = slides ? ApplyFormula(this->Name(),
                                                     { input },
                                                     ScalarType::UInt16,
                                                     { "a - lowest", { { "lowest", results.Number("InputMinimum") } } })
                                      : apply({ input }, ScalarType::Float, scaled);
    const NodePointer terms = Node::Defer(
      std::make_shared<EqualizationTerms>(source->Info(), m_Given, m_Radius, slides ? static_cast<cl_int>(range) : 0),
      { source });
    return apply({ input, terms }, type, "range * ((REAL)b + beta * " + scaled + " + 0.5f) + lowest");
  }

  Settings m_Given;
  mutable bool m_IsOnCpu = false;
};
} // namespace

void DescribeAdaptiveEqualizationOperations(Catalogue & catalogue)
{
  Description & equalization =
    catalogue
      .Add("Statistics",
           "AdaptiveHistogramEqualization",
           "Raises the local contrast, by comparing each pixel with those of a box around it. It reports the "
           "InputMinimum and InputMaximum, to which the result is scaled.",
           { Parameter("Radius", Parameter::Integer, "5", "Of the box.").PerAxis().Within(0, MaximumRadius),
             Parameter("Alpha", Parameter::Real, "0.3", "0 equalises the box's histogram, and 1 subtracts its mean.")
               .Within(0, 100),
             Parameter("Beta",
                       Parameter::Real,
                       "0.3",
                       "The share of the box's mean that is added back. With an Alpha of 1, 1 changes nothing.")
               .Within(-100, 100) },
           MakeOperation<AdaptiveHistogramEqualization>)
      .Example("Radius=2")
      .Example("Radius=1,0,1 Alpha=0.7 Beta=0.6");
  equalization.Accuracy = { AccuracyClass::Rounded,
                            "real arithmetic in float, as ITK's is: doubles have the bound of floats, and more than "
                            "0.1% of integers may be a level off if their range is over 10,000" };
  equalization.SpansTime = false;
}
} // namespace itk::ocl::detail
