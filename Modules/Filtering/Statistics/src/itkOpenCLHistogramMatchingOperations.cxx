#include "itkOpenCLCatalogue.h"
#include "itkOpenCLDeviceHistogram.h"
#include "itkOpenCLSummary.h"
#include "itkOpenCLText.h"

namespace itk::ocl::detail
{
namespace
{
using Histogram = DeviceHistogram::Histogram;

/** A piecewise linear function, with the four numbers of MapSegments.cl for each segment. */
class SegmentMap : public Operation
{
public:
  SegmentMap(const Call & call, std::vector<double> segments)
    : Operation(call)
    , m_Segments(std::move(segments))
  {
  }

  BufferSizes Temporaries(const Box & /*output*/, const Capabilities & /*caps*/) const override
  {
    return { m_Segments.size() * sizeof(double) };
  }

  void Launch(const Queue & queue, const DeviceImages & inputs, const DeviceImage & output) const override
  {
    const Capabilities & caps = queue.Capabilities();
    const auto run = static_cast<int>(caps.IsCpu ? 1024 : 16 / std::max(inputs[0].Pixel.Size(), output.Pixel.Size()));
    KernelSource source("MapSegments", this->TypeDefines().Set("RUN", run));
    source.Defines.SetType("REAL", caps.RealType());
    source.GroupSize = caps.IsCpu ? 1 : 0;
    const OpenCLBuffer table = queue.RealTable(m_Segments, caps.RealType());
    queue.Kernel(source, "mapSegments")(
      DivideUp(output.Scalars(), run), inputs[0], output, output.Scalars(), table, cl_int(m_Segments.size() / 4));
  }

private:
  std::vector<double> m_Segments;
};

/** An image's histogram. Its outer edges are the image's extremes, but it counts only from a threshold. */
struct Distribution
{
  double Minimum() const { return Bins->GetBinMin(0, 0); }
  double Maximum() const { return Bins->GetBinMax(0, Bins->GetSize(0) - 1); }

  Histogram::Pointer Bins;
  double Threshold;
};

Histogram::Pointer NewHistogram(std::size_t bins)
{
  const auto histogram = Histogram::New();
  Histogram::SizeType size(1);
  size[0] = bins;
  histogram->SetMeasurementVectorSize(1);
  histogram->Initialize(size);
  return histogram;
}

/** Equal bins, as a Histogram of the bounds' type has them: widths are in float, and edges in that type. */
Histogram::Pointer EqualBins(std::size_t bins, const Scalar & lower, const Scalar & upper)
{
  Histogram::Pointer histogram = NewHistogram(bins);
  const float width = (upper.As<float>() - lower.As<float>()) / static_cast<float>(bins);
  for (std::size_t bin = 1; bin < bins; ++bin)
  {
    const float offset = static_cast<float>(bin) * width;
    const Scalar edge =
      lower.Type() == ScalarType::Double ? Scalar(lower.As<double>() + offset) : Scalar(lower.As<float>() + offset);
    histogram->SetBinMin(0, bin, edge.CastTo(lower.Type()).As<double>());
    histogram->SetBinMax(0, bin - 1, histogram->GetBinMin(0, bin));
  }
  histogram->SetBinMin(0, 0, lower.As<double>());
  histogram->SetBinMax(0, bins - 1, upper.As<double>());
  return histogram;
}

class HistogramMatching : public SurveyingOperation
{
public:
  explicit HistogramMatching(const Call & call)
    : SurveyingOperation(call)
    , m_Parameters(call.Parameters)
    , m_IsReferenceAnImage(call.Parameters.Flag("GenerateReferenceHistogramFromImage"))
  {
  }

  void Verify() const override
  {
    if (m_IsReferenceAnImage && this->InputCount() < 2)
    {
      this->Reject("it needs ReferenceImage, or ReferenceHistogram with GenerateReferenceHistogramFromImage=false.");
    }
    const std::size_t numbers =
      m_Parameters.Has("ReferenceHistogram") ? m_Parameters.List("ReferenceHistogram").size() : 0;
    if (!m_IsReferenceAnImage && (numbers == 0 || numbers % 3 != 0))
    {
      this->Reject(
        Text("ReferenceHistogram has ", numbers, " numbers. Give each bin's lower edge, upper edge and count."));
    }
  }

private:
  NodePointer Survey(const Nodes & inputs, Evaluator & evaluator, Settings & results) const override
  {
    Distribution reference{};
    if (m_IsReferenceAnImage)
    {
      Reducer pixels(evaluator, inputs[1]);
      reference = this->Measure(pixels, evaluator);
      results.SetObject("ReferenceHistogram", reference.Bins);
    }
    else
    {
      reference = this->GivenReference();
    }
    NodePointer input;
    {
      Reducer pixels(evaluator, inputs[0]);
      const Distribution source = this->Measure(pixels, evaluator);
      results.SetObject("SourceHistogram", source.Bins).SetObject("Segments", this->Segments(source, reference));
      input = pixels.Image();
    }
    if (!m_Parameters.Has("MeasuresOutput"))
    {
      return this->Map(input, results);
    }
    Reducer output(evaluator, this->Map(input, results));
    results.SetObject("OutputHistogram", this->Measure(output, evaluator).Bins);
    return output.Image();
  }

  NodePointer Map(const NodePointer & input, const Settings & results) const override
  {
    const Call call(this->Name(), { input->Info() }, m_Output.Pixel.Type);
    return Node::Defer(std::make_shared<SegmentMap>(call, results.Object<std::vector<double>>("Segments")), { input });
  }

  Distribution Measure(Reducer & pixels, Evaluator & evaluator) const
  {
    const ScalarType pixel = pixels.PixelType();
    const ScalarType type = m_Parameters.Has("Measurement") ? m_Parameters.Object<ScalarType>("Measurement") : pixel;
    const bool isAtMean = m_Parameters.Flag("ThresholdAtMeanIntensity");
    const auto summarize = isAtMean ? Summary::Moments : Summary::Extremes;
    const bool isConverted = type != pixel && type != ScalarType::Double;
    Reducer converted(evaluator, ApplyFormula(this->Name(), { pixels.Image() }, type, { "a" }));
    const Summary summary = summarize(isConverted ? converted : pixels);
    if (isAtMean && std::isnan(summary.Mean()))
    {
      this->Reject("an image has no mean, as it is empty or not finite. Set ThresholdAtMeanIntensity=false.");
    }

    const Scalar minimum = summary.Minimum().CastTo(type);
    const Scalar maximum = summary.Maximum().CastTo(type);
    const Scalar threshold = (isAtMean ? Scalar(summary.Mean()).CastTo(type) : minimum).CastTo(pixel);
    const Scalar lower = threshold.CastTo(type);
    const auto bins = EqualBins(m_Parameters.Integer("NumberOfHistogramLevels"), lower, maximum);
    bins->SetBinMin(0, 0, minimum.As<double>());
    DeviceHistogram{ lower.As<double>(), maximum.As<double>(), type }.Fill(*bins, pixels);
    return { bins, threshold.As<double>() };
  }

  Distribution GivenReference() const
  {
    const Settings::Numbers & numbers = m_Parameters.List("ReferenceHistogram");
    const auto bins = NewHistogram(numbers.size() / 3);
    for (std::size_t bin = 0; bin < numbers.size() / 3; ++bin)
    {
      bins->SetBinMin(0, bin, numbers[3 * bin].As<double>());
      bins->SetBinMax(0, bin, numbers[3 * bin + 1].As<double>());
      bins->SetFrequency(bin, numbers[3 * bin + 2].CastTo(ScalarType::UInt64).As<std::uint64_t>());
    }
    return { bins, numbers.front().CastTo(m_Output.Pixel.Type).As<double>() };
  }

  /** The minimum, the threshold, the quantiles and the maximum. They need not ascend. */
  std::vector<double> Landmarks(const Distribution & distribution) const
  {
    const std::int64_t points = m_Parameters.Integer("NumberOfMatchPoints");
    const double step = 1 / static_cast<double>(points + 1);
    std::vector<double> landmarks{ distribution.Minimum(), distribution.Threshold };
    for (std::int64_t point = 1; point <= points; ++point)
    {
      landmarks.push_back(distribution.Bins->Quantile(0, static_cast<double>(point) * step));
    }
    landmarks.push_back(distribution.Maximum());
    return landmarks;
  }

  std::vector<double> Segments(const Distribution & source, const Distribution & reference) const
  {
    const std::vector<double> from = this->Landmarks(source);
    const std::vector<double> to = this->Landmarks(reference);
    std::vector<double> segments;
    // A value takes the first landmark that it is below. The running maximum leaves that as it is, and can be bisected.
    double end = -HUGE_VAL;
    for (std::size_t i = 0; i + 1 < from.size(); ++i)
    {
      const double width = from[i + 1] - from[i];
      end = std::max(end, from[i + 1]);
      segments.insert(segments.end(),
                      { end, from[i], to[i], Math::AlmostEquals(width, 0.0) ? 0 : (to[i + 1] - to[i]) / width });
    }
    segments.insert(segments.end(), { HUGE_VAL, from.back(), to.back(), 0 });
    return segments;
  }

  Settings m_Parameters;
  bool m_IsReferenceAnImage;
};
} // namespace

void DescribeHistogramMatchingOperations(Catalogue & catalogue)
{
  Description & matching =
    catalogue
      .Add("Statistics",
           "HistogramMatching",
           "Maps the intensities, piecewise linearly, so that their quantiles become a reference's.",
           { { "ReferenceImage", Parameter::Image, "", "The image to match, on any grid." },
             Parameter("NumberOfHistogramLevels", Parameter::Integer, "256", "The bins of each histogram.")
               .Within(1, 1 << 24),
             Parameter("NumberOfMatchPoints", Parameter::Integer, "1", "The quantiles that are matched.")
               .Within(0, 1 << 20),
             { "ThresholdAtMeanIntensity",
               Parameter::Flag,
               "true",
               "Whether the histograms leave out values below the mean." },
             { "GenerateReferenceHistogramFromImage",
               Parameter::Flag,
               "true",
               "Whether to match ReferenceImage, and not ReferenceHistogram." },
             Parameter("ReferenceHistogram", Parameter::Real, "", "Each bin's lower edge, upper edge and count.")
               .AsList() },
           MakeOperation<HistogramMatching>)
      .Example("ReferenceImage=@other NumberOfMatchPoints=7 NumberOfHistogramLevels=50")
      .Example("ReferenceImage=@other ThresholdAtMeanIntensity=false")
      .Hiding("MeasuresOutput Measurement");
  matching.Accuracy = RealArithmetic;
  matching.NeedsSameGrid = false;
}
} // namespace itk::ocl::detail
