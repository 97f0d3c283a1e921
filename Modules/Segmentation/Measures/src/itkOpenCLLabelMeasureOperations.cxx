#include "itkOpenCLCatalogue.h"
#include "itkOpenCLDeviceSink.h"
#include "itkOpenCLLabelDistances.h"
#include "itkOpenCLText.h"

#include <cmath>

namespace itk::ocl::detail
{
namespace
{
using Histogram = DeviceHistogram::Histogram;

Histogram::Pointer EvenBins(std::size_t count, double lower, double upper)
{
  Histogram::SizeType size(1);
  Histogram::MeasurementVectorType from(1);
  Histogram::MeasurementVectorType to(1);
  size[0] = count;
  from[0] = lower;
  to[0] = upper;
  Histogram::Pointer histogram = Histogram::New();
  histogram->SetMeasurementVectorSize(1);
  histogram->Initialize(size, from, to);
  return histogram;
}

/** Reports numbers about two images, and passes the first on. */
class PairSurvey : public SurveyingOperation
{
public:
  explicit PairSurvey(const Call & call)
    : SurveyingOperation(call)
    , m_Divisions{ m_Output.Largest }
  {
    if (call.Parameters.Has("Stream"))
    {
      m_Divisions = call.Parameters.Object<SinkStream>("Stream").Divisions;
      m_Ports = call.Parameters.Object<std::vector<Request::Port>>("Ports");
    }
  }

  Box InputBox(std::size_t /*input*/, const Box & /*output*/) const override { return m_Divisions.front(); }

protected:
  /** A sink's class takes its results as objects, and needs no lists. */
  bool IsSink() const { return !m_Ports.empty(); }

  NodePointer Map(const NodePointer & input, const Settings & /*results*/) const override
  {
    return ApplyFormula(this->Name(), { input }, m_Output.Pixel.Type, { "a" });
  }

  /** Visits each stream division with its images and its share of the progress. `inputs` are the first one's. */
  void ForEachDivision(Nodes & inputs,
                       Evaluator & evaluator,
                       const std::function<void(Nodes &, const Box &, double)> & visit) const
  {
    for (std::size_t division = 0; division < m_Divisions.size(); ++division)
    {
      Leases leases;
      Nodes pulled = division == 0 ? Nodes() : this->Pull(m_Divisions[division], evaluator, leases);
      visit(
        division == 0 ? inputs : pulled, m_Divisions[division], 1 / static_cast<double>(m_Divisions.size() - division));
    }
  }

private:
  Nodes Pull(const Box & division, const Evaluator & evaluator, Leases & leases) const
  {
    OpenCLContext & context = evaluator.Context();
    Nodes nodes;
    for (const Request::Port & port : m_Ports)
    {
      // Updating the second image may overwrite what the first is made from.
      if (!nodes.empty() && port.Image->GetSource())
      {
        nodes[0] = ApplyFormula("Copy", { nodes[0] }, nodes[0]->Info().Pixel.Type, { "a" });
        nodes[0]->Hold(division);
        Evaluator copier(&context);
        copier.Materialize(nodes[0]);
        nodes[0]->Lease(leases);
      }
      port.Access->SetRequested(*port.Image, division);
      port.Image->PropagateRequestedRegion();
      nodes.push_back(Residency::Pull(*port.Image, *port.Access, context, leases));
    }
    return nodes;
  }

  std::vector<Box> m_Divisions;
  std::vector<Request::Port> m_Ports;
};

/** The middle of the bin where the count passes half of the label's pixels, or else of the last bin. */
double MedianOf(const LabelMeasure & measure, const Histogram & bins)
{
  std::uint64_t total = 0;
  const auto found =
    std::find_if(measure.Frequencies.begin(),
                 measure.Frequencies.end(),
                 [&](const auto & frequency) { return (total += frequency.second) > measure.Count / 2; });
  const std::size_t bin = found != measure.Frequencies.end() ? found->first : bins.GetSize(0) - 1;
  return bins.GetBinMin(0, bin) + (bins.GetBinMax(0, bin) - bins.GetBinMin(0, bin)) / 2;
}

class LabelStatistics : public PairSurvey
{
public:
  explicit LabelStatistics(const Call & call)
    : PairSurvey(call)
    , m_HasMedians(call.Parameters.Flag("UseHistograms"))
  {
    if (call.Parameters.Has("HistogramParameters"))
    {
      m_Histogram = call.Parameters.List("HistogramParameters");
    }
  }

  void Verify() const override
  {
    constexpr int mostBins = 1 << 24;
    if (!m_Histogram.empty() && (m_Histogram.size() != 3 || !m_Histogram[0].FitsIn(ScalarType::Int32) ||
                                 m_Histogram[0] < 1 || Scalar(mostBins) < m_Histogram[0]))
    {
      this->Reject(Text("HistogramParameters needs three numbers: how many bins (1 to ",
                        mostBins,
                        "), their lower bound, and their upper bound."));
    }
  }

private:
  NodePointer Survey(const Nodes & inputs, Evaluator & evaluator, Settings & results) const override
  {
    LabelMeasures total;
    total.IsImageFirst = true;
    if (!m_Histogram.empty())
    {
      total.Bins = EvenBins(m_Histogram[0].As<std::size_t>(), m_Histogram[1].As<double>(), m_Histogram[2].As<double>());
    }
    Nodes images = inputs;
    this->ForEachDivision(images,
                          evaluator,
                          [&](Nodes & nodes, const Box & division, double share)
                          { total.Add(evaluator, nodes[0], nodes[1], division, share); });
    const auto measures = std::make_shared<std::vector<LabelMeasure>>(total.Take());
    results.SetObject("Measures", measures);
    if (!this->IsSink())
    {
      this->Report(*measures, total.Bins, results);
      if (m_HasMedians && !total.Bins)
      {
        results.Set("MedianPerLabel",
                    LabelMedians(evaluator, images[0], images[1], { measures->size(), [&](std::size_t i) {
                                                                     return (*measures)[i];
                                                                   } }));
      }
    }
    return this->Map(images.front(), results);
  }

  void Report(const std::vector<LabelMeasure> & measures, const Histogram * bins, Settings & results) const
  {
    const auto list = [&](const std::string & name, const std::function<Scalar(const LabelMeasure &)> & value)
    {
      Settings::Numbers numbers(measures.size());
      std::transform(measures.begin(), measures.end(), numbers.begin(), value);
      results.SetNumbers(name, std::move(numbers));
    };
    list("Labels", &LabelMeasure::Label);
    list("CountPerLabel", &LabelMeasure::Count);
    list("MinimumPerLabel", &LabelMeasure::Minimum);
    list("MaximumPerLabel", &LabelMeasure::Maximum);
    list("SumPerLabel", &LabelMeasure::Sum);
    list("MeanPerLabel", &LabelMeasure::Mean);
    list("VariancePerLabel", &LabelMeasure::Variance);
    list("SigmaPerLabel", [](const LabelMeasure & measure) { return std::sqrt(measure.Variance()); });
    if (bins != nullptr)
    {
      list("MedianPerLabel", [&](const LabelMeasure & measure) { return MedianOf(measure, *bins); });
    }
    Settings::Numbers boxes;
    for (const LabelMeasure & measure : measures)
    {
      for (unsigned int axis = 0; axis < m_Output.Dimension; ++axis)
      {
        boxes.insert(boxes.end(), { measure.Bounds.Index[axis], measure.Bounds.End(axis) - 1 });
      }
    }
    results.SetNumbers("BoundingBoxPerLabel", std::move(boxes));
  }

  bool m_HasMedians;
  Settings::Numbers m_Histogram;
};

class LabelOverlapMeasures : public PairSurvey
{
public:
  using PairSurvey::PairSurvey;

private:
  NodePointer Survey(const Nodes & inputs, Evaluator & evaluator, Settings & results) const override
  {
    LabelMeasures sources;
    LabelMeasures targets;
    Nodes images = inputs;
    this->ForEachDivision(images,
                          evaluator,
                          [&](Nodes & nodes, const Box & division, double share)
                          {
                            targets.Add(evaluator, nodes[1], nullptr, division, share / 2);
                            const NodePointer agreement = Agreement(nodes[0], nodes[1]);
                            sources.Add(evaluator, nodes[0], agreement, division, share / (2 - share));
                          });
    std::vector<LabelOverlap> overlaps;
    ForEachLabel(sources.TakeList(),
                 targets.TakeList(),
                 [&](const LabelMeasure * source, const LabelMeasure * target)
                 {
                   overlaps.push_back({ (source != nullptr ? source : target)->Label,
                                        source != nullptr ? source->Count : 0,
                                        target != nullptr ? target->Count : 0,
                                        source != nullptr ? static_cast<std::uint64_t>(source->Sum()) : 0 });
                 });
    this->Report(overlaps, results);
    results.SetObject("Overlaps", std::move(overlaps));
    return this->Map(images.front(), results);
  }

  static void Report(const std::vector<LabelOverlap> & overlaps, Settings & results)
  {
    using Ratio = double (*)(double source, double target, double both);
    const std::pair<const char *, Ratio> ratios[] = {
      { "DiceCoefficient", [](double s, double t, double both) { return 2 * both / (s + t); } },
      { "JaccardCoefficient", [](double s, double t, double both) { return both / (s + t - both); } },
      { "TargetOverlap", [](double, double t, double both) { return both / t; } },
      { "VolumeSimilarity", [](double s, double t, double) { return 2 * (s - t) / (s + t); } },
      { "FalseNegativeError", [](double, double t, double both) { return (t - both) / t; } },
      { "FalseDiscoveryRate", [](double s, double, double both) { return (s - both) / s; } }
    };
    LabelOverlap total;
    Settings::Numbers labels;
    for (const LabelOverlap & overlap : overlaps)
    {
      labels.push_back(overlap.Label);
      if (overlap.Label != 0)
      {
        total.Source += overlap.Source;
        total.Target += overlap.Target;
        total.Intersection += overlap.Intersection;
      }
    }
    results.SetNumbers("Labels", std::move(labels));
    for (const auto & ratio : ratios)
    {
      const auto of = [&](const LabelOverlap & counts)
      { return Scalar(ratio.second(double(counts.Source), double(counts.Target), double(counts.Intersection))); };
      Settings::Numbers numbers(overlaps.size());
      std::transform(overlaps.begin(), overlaps.end(), numbers.begin(), of);
      results.Set(ratio.first, of(total)).SetNumbers(Text(ratio.first, "PerLabel"), std::move(numbers));
    }
  }
};

class HausdorffDistance : public PairSurvey
{
public:
  explicit HausdorffDistance(const Call & call)
    : PairSurvey(call)
    , m_UsesSpacing(call.Parameters.Flag("UseImageSpacing"))
  {
  }

  Box InputBox(std::size_t input, const Box & /*output*/) const override { return this->Input(input).Largest; }

  void Verify() const override
  {
    if (this->Input(1).Largest != m_Output.Largest)
    {
      this->Reject(Text("Input2 (",
                        SizeText(this->Input(1).Largest, m_Output.Dimension),
                        ") must have the size and the start index of the input (",
                        SizeText(m_Output.Largest, m_Output.Dimension),
                        ")."));
    }
  }

private:
  NodePointer Survey(const Nodes & inputs, Evaluator & evaluator, Settings & results) const override
  {
    Nodes images = inputs;
    double counts[2];
    for (std::size_t i = 0; i < 2; ++i)
    {
      Reducer pixels(evaluator, inputs[i]);
      pixels.Share = 0.05;
      const auto zeros = EvenBins(1, -1, 1);
      DeviceHistogram{ 0, 0 }.Fill(*zeros, pixels);
      counts[i] = static_cast<double>(m_Output.Largest.Pixels() - zeros->GetFrequency(0));
      images[i] = pixels.Image();
      if (counts[i] == 0)
      {
        throw OpenCLError(Text(
          this->Name(), ": ", i == 0 ? "the input" : "Input2", " has no pixel other than 0, so there is no distance."));
      }
    }
    const Summary there = DistancesBetween(evaluator, images[0], images[1], m_UsesSpacing);
    const Summary back = DistancesBetween(evaluator, images[1], images[0], m_UsesSpacing);
    results.Set("HausdorffDistance", std::max(there.Maximum(), back.Maximum()).As<double>());
    results.Set("AverageHausdorffDistance", (there.Sum() / counts[0] + back.Sum() / counts[1]) / 2);
    return this->Map(images.front(), results);
  }

  bool m_UsesSpacing;
};
} // namespace

void DescribeLabelMeasureOperations(Catalogue & catalogue)
{
  catalogue
    .Add("Segmentation",
         "LabelStatistics",
         "Reports the Labels, 0 too, and for each its Count, Minimum, Maximum, Mean, Sigma, Variance, Sum and "
         "BoundingBox (the first and last index of each axis), in lists such as MeanPerLabel. It passes the image on.",
         { Parameter("LabelInput", Parameter::Image, "", "The labels.").Required(),
           Parameter("UseHistograms",
                     Parameter::Flag,
                     "true",
                     "Whether to report the exact Median too, which takes further passes.")
             .InItk("false"),
           Parameter("HistogramParameters",
                     Parameter::Real,
                     "",
                     "The number of bins, their lower bound and their upper bound. The Median is then the middle of "
                     "its bin, as it always is in C++.")
             .AsList() },
         MakeOperation<LabelStatistics>)
    .Example("LabelInput=@labels")
    .Example("LabelInput=@mask HistogramParameters=8,0,120")
    .PickingValues()
    .Hiding("Stream Ports")
    .SpanningTime()
    .Accuracy = RealArithmetic;
  catalogue
    .Add("Segmentation",
         "LabelOverlapMeasures",
         "Reports the DiceCoefficient, JaccardCoefficient, TargetOverlap, VolumeSimilarity, FalseNegativeError "
         "and FalseDiscoveryRate of all labels but 0 together, and of each of the Labels in lists such as "
         "DiceCoefficientPerLabel. A ratio of no pixels is NaN. It passes the image on.",
         { Parameter("TargetImage", Parameter::Image, "", "The labels to compare with.").Required() },
         MakeOperation<LabelOverlapMeasures>)
    .ExampleOn("labels", "TargetImage=@other")
    .PickingValues()
    .Hiding("Stream Ports")
    .SpanningTime();
  Description & distance =
    catalogue
      .Add("Segmentation",
           "HausdorffDistance",
           "Reports the HausdorffDistance and the AverageHausdorffDistance between the non-zero pixels of two images, "
           "and passes the first on.",
           { Parameter("Input2", Parameter::Image, "", "The second image.").Required(),
             { "UseImageSpacing", Parameter::Flag, "true", "Whether distances are physical, and not in pixels." } },
           MakeOperation<HausdorffDistance>)
      .ExampleOn("mask", "Input2=@other")
      .PickingValues();
  distance.Accuracy = RealArithmetic;
  distance.NeedsWholeImage = distance.NeedsRightAngles = true;
}
} // namespace itk::ocl::detail
