#include "itkHuangThresholdCalculator.h"
#include "itkIsoDataThresholdCalculator.h"
#include "itkLiThresholdCalculator.h"
#include "itkOpenCLCatalogue.h"
#include "itkOpenCLChunkedReductions.h"
#include "itkOpenCLDeviceHistogram.h"
#include "itkOpenCLHistogramThresholdFilter.h"
#include "itkOpenCLLookUp.h"
#include "itkOpenCLOtsuSearch.h"
#include "itkOpenCLSummary.h"
#include "itkOpenCLText.h"
#include "itkOtsuThresholdCalculator.h"
#include "itkTriangleThresholdCalculator.h"
#include "itkYenThresholdCalculator.h"

#include <atomic>

namespace itk::ocl::detail
{
namespace
{
using Histogram = DeviceHistogram::Histogram;
using Range = std::pair<Scalar, Scalar>;

constexpr double MostBins = 1 << 24;

/** The image, and the pixels of it that count. */
class Sample
{
public:
  Sample(Evaluator & evaluator, const NodePointer & image, NodePointer mask = {}, const Scalar & maskValue = 0)
    : m_Evaluator(evaluator)
    , m_Mask(std::move(mask))
    , m_MaskValue(maskValue)
    , m_Pixels(evaluator, image, m_Mask, maskValue)
  {
  }

  const NodePointer & Image() const { return m_Pixels.Image(); }

  /** Without a pixel, the first is above the second. */
  Range FiniteRange()
  {
    Summary summary = Summary::Extremes(m_Pixels);
    if (std::isinf(summary.Minimum().As<double>()) || std::isinf(summary.Maximum().As<double>()))
    {
      const Formula finite{ "isinf(a) ? (INPUT)NAN : a" };
      Reducer others(
        m_Evaluator, ApplyFormula("Finite", { this->Image() }, m_Pixels.PixelType(), finite), m_Mask, m_MaskValue);
      summary = Summary::Extremes(others);
    }
    return { summary.Minimum(), summary.Maximum() };
  }

  /** With ITK's margin of a hundredth of a bin above the greatest value. */
  Histogram::Pointer CountAround(std::size_t bins, const Range & range, double width)
  {
    const auto upper = range.second.As<double>();
    const double margin = width / static_cast<double>(bins) / 100;
    const bool hasRoom = std::numeric_limits<double>::max() - upper > margin;
    return this->Count(bins, range.first.As<double>(), hasRoom ? upper + margin : upper, hasRoom);
  }

  Histogram::Pointer Count(std::size_t bins, double lower, double upper, bool clips = true)
  {
    const auto histogram = Histogram::New();
    histogram->SetMeasurementVectorSize(1);
    histogram->SetClipBinsAtEnds(clips);
    // The Li and Triangle calculators can read the edges of a bin after the last. Shrinking leaves these there.
    histogram->Initialize(Histogram::SizeType(1, bins + 1));
    histogram->SetBinMin(0, bins, upper);
    histogram->SetBinMax(0, bins, upper);
    Histogram::MeasurementVectorType lowerBound(1, lower);
    Histogram::MeasurementVectorType upperBound(1, upper);
    histogram->Initialize(Histogram::SizeType(1, bins), lowerBound, upperBound);
    if (lower <= upper)
    {
      DeviceHistogram{ std::numeric_limits<double>::lowest(), std::numeric_limits<double>::max() }.Fill(*histogram,
                                                                                                        m_Pixels);
    }
    return histogram;
  }

private:
  Evaluator & m_Evaluator;
  NodePointer m_Mask;
  Scalar m_MaskValue;
  Reducer m_Pixels;
};

/** Whether the calculator rounds intensities to whole numbers in an int, and the pixels need not be such. */
bool IsRescaled(const Call & call)
{
  const Settings & parameters = call.Parameters;
  const std::string name =
    parameters.Has("CalculatorClass") ? parameters.String("CalculatorClass") : call.Name + "Calculator";
  return (name == "LiThresholdCalculator" || name == "HuangThresholdCalculator") &&
         SizeOf(call.Inputs[0].Pixel.Type) > 2;
}

/** Otsu's calculators take variances within 2e-17 for equal. That decides nothing for bins wider than this. */
constexpr double NarrowestForOtsu = 0x1p-20;

/** Multiplies the bins' edges by a power of two, which it gives, if they are narrower than `narrowest` or an int is too
 * short for them. Otherwise the threshold stays ITK's. */
int Rescale(Histogram & histogram, double narrowest)
{
  const std::size_t bins = histogram.GetSize(0);
  const double lower = histogram.GetBinMin(0, 0);
  const double upper = histogram.GetBinMax(0, bins - 1);
  const double width = (upper - lower) / static_cast<double>(bins);
  const double reach = std::max(std::abs(lower), std::abs(upper));
  if (!std::isnormal(width) || width < 0 || (width >= narrowest && (narrowest < 0.5 || reach < 0x1p29)))
  {
    return 0;
  }
  const int exponent = std::min(8 - std::ilogb(width), 28 - std::ilogb(reach));
  for (std::size_t bin = 0; bin < bins; ++bin)
  {
    histogram.SetBinMin(0, bin, std::ldexp(histogram.GetBinMin(0, bin), exponent));
    histogram.SetBinMax(0, bin, std::ldexp(histogram.GetBinMax(0, bin), exponent));
  }
  return exponent;
}

/** Li's and Yen's calculators count pixels in an int. The bins keep their proportions. */
void LimitCounts(Histogram & histogram)
{
  constexpr std::uint64_t most = std::numeric_limits<int>::max();
  const std::uint64_t total = histogram.GetTotalFrequency();
  const std::uint64_t divisor = total / (most / 2) + 1;
  for (std::size_t bin = 0; total > most && bin < histogram.GetSize(0); ++bin)
  {
    histogram.SetFrequency(bin, (histogram.GetFrequency(bin) + divisor - 1) / divisor);
  }
}

/** An image of two values has one division, and Yen's and the triangle's rule can put their threshold above both. */
Scalar BelowSecondOfTwo(const Histogram & histogram, const Scalar & threshold)
{
  std::vector<std::size_t> used;
  for (std::size_t bin = 0; bin < histogram.GetSize(0) && used.size() < 3; ++bin)
  {
    used.insert(used.end(), histogram.GetFrequency(bin) > 0 ? 1 : 0, bin);
  }
  const bool isAbove = used.size() == 2 && threshold.As<double>() >= histogram.GetBinMin(0, used[1]);
  return isAbove ? Scalar(histogram.GetMeasurement(used[0], 0)) : threshold;
}

class HistogramThreshold : public SurveyingOperation
{
public:
  HistogramThreshold(const Call & call, const ThresholdRule & rule)
    : SurveyingOperation(call)
    , m_Parameters(call.Parameters)
    , m_Rule(m_Parameters.Has("Calculator") ? m_Parameters.Object<ThresholdRule>("Calculator") : rule)
    , m_IsRescaled(IsRescaled(call))
    , m_FollowsItk(call.FollowsItk)
  {
  }

  void Verify() const override
  {
    if (this->InputCount() < 2)
    {
      return;
    }
    const ImageInfo & mask = this->Input(1);
    if (const Scalar value = this->NamedMaskValue().value_or(0); !value.FitsIn(mask.Pixel.Type))
    {
      this->Reject(
        Text("MaskValue=", value.ToString(), " is not valid (the mask is ", UserName(mask.Pixel.Type), ")."));
    }
    if (!mask.Largest.Contains(m_Output.Largest))
    {
      this->Reject("MaskImage does not cover the input.");
    }
  }

  NodePointer Apply(const Nodes & inputs, Evaluator & evaluator, Settings & results) const override
  {
    if (inputs.size() < 2 || !m_Parameters.Flag("MaskOutput"))
    {
      return SurveyingOperation::Apply(inputs, evaluator, results);
    }
    // The survey and the output both read the mask. Where all fits, an empty pass keeps it on the device for both.
    Reducer mask(evaluator, inputs[1]);
    const Box & all = mask.Region;
    const std::uint64_t bytes =
      this->Input(0).Pixel.Bytes(all) + this->Input(1).Pixel.Bytes(all) + m_Output.Pixel.Bytes(all);
    if (!m_HasSurveyed.exchange(true) && bytes < evaluator.MainQueue().AvailableBytes() &&
        ChunkedReductions::Current() == nullptr)
    {
      mask.Share = 0.1;
      mask.Pass([](std::int64_t, const Capabilities &) { return BufferSizes(); }, [] {}, [](const Reducer::Tile &) {});
    }
    const NodePointer marks = SurveyingOperation::Apply({ inputs[0], mask.Image() }, evaluator, results);
    return ApplyFormula(this->Name(), { marks, mask.Image() }, m_Output.Pixel.Type, { "b != 0 ? a : 0" });
  }

private:
  std::optional<Scalar> NamedMaskValue() const
  {
    for (const std::string & name : { Typed("MaskValue"), std::string("MaskValue") })
    {
      if (m_Parameters.Has(name))
      {
        return m_Parameters.Number(name);
      }
    }
    return std::nullopt;
  }

  Histogram::Pointer Measure(Sample & sample) const
  {
    const ScalarType type = this->Input().Pixel.Type;
    const std::size_t bins = m_Parameters.Integer("NumberOfHistogramBins");
    if (m_Parameters.Has("AutoMinimumMaximum") ? m_Parameters.Flag("AutoMinimumMaximum") : SizeOf(type) > 1)
    {
      const Range range = sample.FiniteRange();
      return sample.CountAround(bins, range, range.second.As<double>() - range.first.As<double>());
    }
    return sample.Count(bins, Scalar::Lowest(type).As<double>() - 0.5, Scalar::Highest(type).As<double>() + 0.5);
  }

  NodePointer Survey(const Nodes & inputs, Evaluator & evaluator, Settings & results) const override
  {
    const bool hasMask = inputs.size() > 1;
    const std::optional<Scalar> value = this->NamedMaskValue();
    const NodePointer mask = !hasMask ? nullptr
                             : value  ? inputs[1]
                                      : ApplyFormula(this->Name(), { inputs[1] }, ScalarType::UInt8, { "a != 0" });
    Sample sample(evaluator, inputs[0], mask, value.value_or(1));
    const Histogram::Pointer histogram = this->Measure(sample);
    // An ITK filter's calculator decides for itself, and Otsu's does not object.
    if (histogram->GetTotalFrequency() == 0 && !m_Parameters.Has("Calculator"))
    {
      throw OpenCLError(Text(this->Name(),
                             ": the input has no finite pixel",
                             !hasMask ? ""
                             : value  ? " where MaskImage equals MaskValue=" + value->ToString()
                                      : " where MaskImage is not 0",
                             "."));
    }
    const int exponent = m_IsRescaled   ? Rescale(*histogram, 0.5)
                         : m_FollowsItk ? 0
                                        : Rescale(*histogram, NarrowestForOtsu);
    LimitCounts(*histogram);
    const Scalar found = m_FollowsItk ? m_Rule(*histogram) : BelowSecondOfTwo(*histogram, m_Rule(*histogram));
    const Scalar threshold =
      (exponent == 0 ? found : Scalar(std::ldexp(found.As<double>(), -exponent))).CastTo(this->Input().Pixel.Type);
    if (!std::isfinite(threshold.As<double>()))
    {
      throw OpenCLError(Text(this->Name(),
                             ": the threshold is not finite. ITK's histogram needs a pixel, and a range that float "
                             "holds: for real pixels, leave AutoMinimumMaximum on."));
    }
    results.Set("Threshold", threshold);
    return this->Map(sample.Image(), results);
  }

  NodePointer Map(const NodePointer & input, const Settings & results) const override
  {
    Settings parameters;
    parameters.Set("UpperThreshold", results.Number("Threshold"));
    parameters.Set("InsideValue", m_Parameters.Number("InsideValue"));
    parameters.Set("OutsideValue", m_Parameters.Number("OutsideValue"));
    const Call call({}, { input->Info() }, m_Output.Pixel.Type, parameters);
    return Node::Defer(Catalogue::Get().Find("BinaryThreshold").Create(call), { input });
  }

  Settings m_Parameters;
  ThresholdRule m_Rule;
  bool m_IsRescaled;
  bool m_FollowsItk;
  mutable std::atomic<bool> m_HasSurveyed = false;
};

/** The greatest value of a type that is at most the threshold when it is converted to double, as ITK compares them. */
Scalar LastNotAbove(double threshold, ScalarType type)
{
  if (IsReal(type))
  {
    const Scalar nearest = Scalar(threshold).CastTo(type);
    return nearest.As<double>() > threshold ? Scalar(std::nextafter(nearest.As<float>(), -HUGE_VALF)) : nearest;
  }
  Scalar last = Scalar(std::floor(threshold)).CastTo(type);
  // Up to 1024 integers above a double round down to it.
  for (std::uint64_t step = 1024; step > 0; step /= 2)
  {
    const Scalar next = Scalar(last.As<std::uint64_t>() + step).CastTo(type);
    last = last < next && next.As<double>() <= threshold ? next : last;
  }
  return last;
}

class OtsuMultipleThresholds : public SurveyingOperation
{
public:
  explicit OtsuMultipleThresholds(const Call & call)
    : SurveyingOperation(call)
    , m_Parameters(call.Parameters)
    , m_Bins(call.Parameters.Integer("NumberOfHistogramBins"))
    , m_Count(call.Parameters.Integer("NumberOfThresholds"))
    , m_FollowsItk(call.FollowsItk)
  {
  }

  void Verify() const override
  {
    if (m_Count >= m_Bins)
    {
      this->Reject(Text("NumberOfThresholds=", m_Count, " must be below NumberOfHistogramBins=", m_Bins, "."));
    }
    if (m_Count * m_Bins > OtsuSearch::LargestTable)
    {
      this->Reject(
        Text("NumberOfThresholds times NumberOfHistogramBins must be at most ", OtsuSearch::LargestTable, "."));
    }
    if (const Scalar & offset = m_Parameters.Number("LabelOffset"); offset < 0)
    {
      this->Reject(Text("LabelOffset=", offset.ToString(), " must not be negative."));
    }
  }

private:
  NodePointer Survey(const Nodes & inputs, Evaluator & evaluator, Settings & results) const override
  {
    Sample sample(evaluator, inputs[0]);
    const auto [least, greatest] = sample.FiniteRange();
    // Here ITK subtracts in the pixel type.
    const double width = !IsReal(least.Type())
                           ? static_cast<double>(greatest.As<std::uint64_t>() - least.As<std::uint64_t>())
                           : Scalar(greatest.As<double>() - least.As<double>()).CastTo(least.Type()).As<double>();
    if (greatest < least || width > std::numeric_limits<float>::max())
    {
      throw OpenCLError(this->Name() + ": ITK's histogram needs a finite pixel, and a range that float holds.");
    }
    const Histogram::Pointer histogram = sample.CountAround(m_Bins, { least, greatest }, width);
    const OtsuSearch search{ m_Count, m_Parameters.Flag("ValleyEmphasis"), m_Parameters.Flag("ReturnBinMidpoint") };
    const int exponent = m_FollowsItk ? 0 : Rescale(*histogram, NarrowestForOtsu);
    std::vector<double> thresholds = search.Thresholds(*histogram, [&] { evaluator.Advance(0); });
    for (double & threshold : thresholds)
    {
      threshold = std::ldexp(threshold, -exponent);
    }
    results.Set("Thresholds", thresholds);
    return this->Map(sample.Image(), results);
  }

  NodePointer Map(const NodePointer & input, const Settings & results) const override
  {
    const ScalarType type = this->Input().Pixel.Type;
    const Scalar & offset = m_Parameters.Number("LabelOffset");
    Settings::Numbers keys;
    Settings::Numbers labels{ offset };
    for (const Scalar & threshold : results.List("Thresholds"))
    {
      keys.push_back(LastNotAbove(threshold.As<double>(), type));
      labels.push_back(IsReal(offset.Type()) ? Scalar(offset.As<double>() + static_cast<double>(keys.size()))
                                             : Scalar(offset.As<std::uint64_t>() + keys.size()));
    }
    return Node::Defer(MakeStaircase(this->Name(), this->Input(), { type, keys }, { offset.Type(), labels }),
                       { input });
  }

  Settings m_Parameters;
  std::size_t m_Bins;
  std::size_t m_Count;
  bool m_FollowsItk;
};

template <template <typename, typename> class TCalculator>
OperationPointer MakeThreshold(const Call & call)
{
  const bool isMidpoint = call.Parameters.Has("ReturnBinMidpoint") && call.Parameters.Flag("ReturnBinMidpoint");
  const auto rule = [=](const Histogram & histogram)
  {
    using Calculator = TCalculator<Histogram, double>;
    const auto calculator = Calculator::New();
    if (auto * otsu = dynamic_cast<OtsuThresholdCalculator<Histogram, double> *>(calculator.GetPointer()))
    {
      otsu->SetReturnBinMidpoint(isMidpoint);
    }
    return RunCalculator<HistogramThresholdCalculator<Histogram, double>>(*calculator, histogram);
  };
  return std::make_shared<HistogramThreshold>(call, rule);
}
} // namespace

void DescribeHistogramThresholdOperations(Catalogue & catalogue)
{
  const auto bins = [](const char * count, double fewest)
  {
    return Parameter("NumberOfHistogramBins", Parameter::Integer, count, "The bins of the histogram.")
      .Within(fewest, MostBins);
  };
  const Parameter midpoint(
    "ReturnBinMidpoint", Parameter::Flag, "false", "Whether a threshold is its bin's middle, and not its upper edge.");
  const auto add = [&](const std::string & method, const char * rule, Description::Factory make) -> Description &
  {
    const Parameter count = bins("256", method == "Otsu" ? 2 : 1);
    Description & filter = catalogue.Add(
      "Segmentation",
      method + "Threshold",
      Text("Marks the pixels at or below the threshold ", rule, "."),
      { method == "Otsu" || method == "Huang" ? count.InSimpleItk("128") : count,
        Parameter("InsideValue", Parameter::OutputPixel, "255", "The output at or below the threshold.")
          .InItk("highest")
          .InSimpleItk("1"),
        { "OutsideValue", Parameter::OutputPixel, "0", "The output above the threshold." },
        { "AutoMinimumMaximum",
          Parameter::Flag,
          "",
          "Whether the bins span the pixels, and not their type. By default true, unless they have 8 bits." },
        { "MaskImage", Parameter::Image, "", "Only the pixels where it is not 0 are counted." },
        Parameter("MaskValue",
                  Parameter::Real,
                  "",
                  "Counts only the pixels where the mask has this value. In C++ it is the mask type's highest.")
          .InSimpleItk("255"),
        { "MaskOutput", Parameter::Flag, "true", "Whether the output is 0 where the mask is 0." } },
      std::move(make));
    filter.Corrects = IsRescaled;
    filter.Example("NumberOfHistogramBins=200 InsideValue=1")
      .Example("MaskImage=@mask MaskValue=1")
      .Hiding("Calculator CalculatorClass");
    filter.InSimpleItkOrder("InsideValue OutsideValue NumberOfHistogramBins MaskOutput MaskValue");
    return filter.Gives(ScalarType::UInt8).SpanningTime();
  };
  add("Otsu", "with the greatest variance between the classes", MakeThreshold<OtsuThresholdCalculator>)
    .InSimpleItkOrder("InsideValue OutsideValue NumberOfHistogramBins MaskOutput MaskValue ReturnBinMidpoint")
    .Parameters.push_back(midpoint);
  add("Li", "of least cross entropy", MakeThreshold<LiThresholdCalculator>);
  add("Triangle",
      "farthest under the line from the histogram's peak to its tail",
      MakeThreshold<TriangleThresholdCalculator>);
  add("Yen", "of greatest entropic correlation", MakeThreshold<YenThresholdCalculator>);
  add("Huang", "of least fuzziness", MakeThreshold<HuangThresholdCalculator>);
  add("IsoData", "midway between the means of the classes", MakeThreshold<IsoDataThresholdCalculator>);

  catalogue
    .Add("Segmentation",
         "OtsuMultipleThresholds",
         "Labels the classes of intensity that have the greatest variance between them.",
         { bins("128", 2),
           Parameter("NumberOfThresholds", Parameter::Integer, "1", "One less than the classes.").Within(1, MostBins),
           { "LabelOffset", Parameter::OutputPixel, "0", "The label of the darkest class." },
           { "ValleyEmphasis", Parameter::Flag, "false", "Whether to prefer thresholds where few pixels are." },
           midpoint },
         MakeOperation<OtsuMultipleThresholds>)
    .Example("NumberOfThresholds=2 NumberOfHistogramBins=32 LabelOffset=1 ValleyEmphasis=true")
    .InSimpleItkOrder("NumberOfThresholds LabelOffset NumberOfHistogramBins ValleyEmphasis ReturnBinMidpoint")
    .SpanningTime()
    .Gives(ScalarType::UInt8)
    .GivesLabels = true;
}
} // namespace itk::ocl::detail
