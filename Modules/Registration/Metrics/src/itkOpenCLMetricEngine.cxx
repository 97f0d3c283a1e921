#include "itkOpenCLMetricEngine.h"

#include "itkOpenCLCatalogue.h"
#include "itkOpenCLEvaluator.h"
#include "itkOpenCLLocalCorrelation.h"
#include "itkOpenCLMetricDerivative.h"

#include <cstring>

namespace itk::ocl::detail
{
namespace
{
/** ITK divides by zero for a constant image. With any size of bin it carries no information. */
template <typename TReal>
MattesBins BinsOver(const ValueRange & range, std::int64_t bins)
{
  constexpr int padding = 2;
  const auto lowest = static_cast<TReal>(range.IsEmpty() ? 0 : range.Lowest);
  const TReal size = range.Highest > range.Lowest
                       ? (static_cast<TReal>(range.Highest) - lowest) / static_cast<TReal>(bins - 2 * padding)
                       : 1;
  return { lowest, size, lowest / size - padding };
}

/** A local correlation needs its lattice. So a listed point stands for its nearest pixel, as in ITK. */
MetricPoints PointsFor(MetricSetup & setup)
{
  return setup.Kind == MetricKind::LocalCorrelation ? MetricPoints{ setup.Points.Lattice, setup.Points.IsJittered }
                                                    : std::move(setup.Points);
}

std::vector<double> PointsPerPixel(const MetricPoints & points)
{
  std::vector<double> counts(points.List.empty() ? 0 : points.Lattice.Largest.Pixels());
  for (const std::int64_t pixel : points.NearestPixels())
  {
    counts[std::max<std::int64_t>(pixel, 0)] += pixel >= 0 ? 1 : 0;
  }
  return counts;
}

bool AreAlike(const TransformStage & a, const TransformStage & b)
{
  const auto shape = [](const TransformStage & stage)
  {
    std::vector<double> numbers{ static_cast<double>(stage.Type) };
    stage.Map.AppendTo(numbers);
    stage.PointToGrid.AppendTo(numbers);
    return std::pair(numbers, stage.Grid.Largest);
  };
  const std::size_t bytes = a.Grid.Pixel.Bytes(a.Grid.Largest);
  return shape(a) == shape(b) &&
         (a.Values == b.Values || (a.SplineOrder() > 0 && std::memcmp(a.Values.get(), b.Values.get(), bytes) == 0));
}
} // namespace

DeviceImage DefaultGradientOf(OpenCLContext & context, const WholeImage & image)
{
  const auto & spacing = image.Info.Spacing;
  Settings settings;
  settings.Set("Sigma", *std::max_element(spacing.begin(), spacing.begin() + image.Info.Dimension));
  settings.Set("NormalizeAcrossScale", true);
  Evaluator evaluator(&context);
  const ScalarType type = image.Info.Pixel.Type;
  return WholeImage::Of(context, ApplyStep(evaluator, "GradientRecursiveGaussian", { image.AsNode() }, type, settings))
    .Pixels;
}

MetricEngine::MetricEngine(OpenCLContext & context, MetricSetup setup, const DeviceTransform & fixedTransform)
  : m_Kind(setup.Kind)
  , m_Bins(setup.Bins)
  , m_Sampler(context, PointsFor(setup), setup.Precision)
  , m_Fixed(m_Sampler.Prepare(setup.Fixed))
  , m_Moving(m_Sampler.Prepare(setup.Moving))
  , m_Sums(m_Sampler.Source("MetricSums", m_Fixed.Image.Info.Pixel.Type, m_Moving.Image.Info.Pixel.Type))
  , m_Derivative(
      std::make_unique<MetricDerivative>(m_Sampler, m_Fixed.Image.Info.Pixel.Type, m_Moving.Image.Info.Pixel.Type))
{
  if (m_Kind == MetricKind::Mattes)
  {
    const auto binsOver = setup.Precision.Point == ScalarType::Double ? BinsOver<double> : BinsOver<float>;
    m_FixedBins = binsOver(setup.FixedRange, m_Bins);
    m_MovingBins = binsOver(setup.MovingRange, m_Bins);
    // Fixed values beyond their range go to the outer bins. Only NaN has none.
    m_Fixed.Range = ValueRange{ -HUGE_VAL, HUGE_VAL };
    m_Moving.Range = setup.MovingRange;
  }
  else if (m_Kind == MetricKind::LocalCorrelation)
  {
    m_Windows = std::make_unique<LocalCorrelation>(m_Sampler, setup, PointsPerPixel(setup.Points));
  }
  this->SetFixedTransform(fixedTransform);
}

MetricEngine::~MetricEngine() = default;

void MetricEngine::SetFixedTransform(const DeviceTransform & transform)
{
  const MetricSampler::Mapping mapping = m_Sampler.Prepare(transform);
  this->SetFixedMapping(mapping);
  // The device may be reading a displacement field in the caller's memory.
  m_Sampler.Lane().Finish();
  m_FixedTransform = transform;
}

void MetricEngine::SetFixedMapping(const MetricSampler::Mapping & mapping)
{
  m_FixedValues = m_Sampler.Sample(m_Fixed, mapping);
}

bool MetricEngine::HasFixedTransform(const DeviceTransform & transform) const
{
  const auto & ours = m_FixedTransform.Stages();
  const auto & theirs = transform.Stages();
  return transform.UnsupportedSetting().empty() &&
         std::equal(ours.begin(), ours.end(), theirs.begin(), theirs.end(), AreAlike);
}

double MetricEngine::Epsilon() const
{
  return m_Sampler.Precision().Point == ScalarType::Double ? std::numeric_limits<double>::epsilon()
                                                           : std::numeric_limits<float>::epsilon();
}

std::vector<double> MetricEngine::SumValues(const MetricSampler::Arguments & values,
                                            double fixedMean,
                                            double movingMean) const
{
  return m_Sampler.Sum(
    m_Sums, "sumValues", ValueSums, Joined({ values, { m_Sampler.Real(fixedMean), m_Sampler.Real(movingMean) } }));
}

MetricEngine::Pulls MetricEngine::MeanSquares(const MetricSampler::Arguments & values, MetricOutcome & outcome) const
{
  const std::vector<double> sums = this->SumValues(values, 0, 0);
  outcome.Count = static_cast<std::uint64_t>(sums[Points]);
  if (outcome.Count == 0)
  {
    return {};
  }
  outcome.Value = sums[SquaredDifferences] / sums[Points];
  return { 2 / sums[Points], { 0, 0, 1, 0 } };
}

MetricEngine::Pulls MetricEngine::Correlation(const MetricSampler::Arguments & values, MetricOutcome & outcome) const
{
  std::vector<double> sums = this->SumValues(values, 0, 0);
  outcome.Count = static_cast<std::uint64_t>(sums[Points]);
  if (outcome.Count == 0)
  {
    return {};
  }
  const double fixedMean = sums[Fixed] / sums[Points];
  const double movingMean = sums[Moving] / sums[Points];
  sums = this->SumValues(values, fixedMean, movingMean);
  const double spread = sums[FixedSquares] * sums[MovingSquares];
  if (spread <= this->Epsilon())
  {
    return {};
  }
  outcome.Value = -sums[Products] * sums[Products] / spread;
  return { 2 * sums[Products] / spread, { fixedMean, movingMean, sums[Products] / sums[MovingSquares], 0 } };
}

MetricEngine::Pulls MetricEngine::Mattes(const MetricSampler::Arguments & values, MetricOutcome & outcome) const
{
  const Queue & queue = m_Sampler.Lane();
  const auto bins = static_cast<std::size_t>(m_Bins);
  const std::size_t bytes = 2 * sizeof(cl_uint) * bins * bins;
  // A driver may keep a little local memory for itself.
  const bool isLocal = bytes + 1024 <= queue.Capabilities().LocalMemory;
  Pulls pulls{ 0,
               { m_FixedBins.Size, m_FixedBins.NormalizedMinimum, m_MovingBins.Size, m_MovingBins.NormalizedMinimum } };
  std::vector<double> ratios(bins * bins);
  const OpenCLBuffer histogram = queue.Allocate(bytes);
  queue.Fill(histogram, cl_uint{ 0 });
  m_Sampler.Visit(m_Sums,
                  "countPairs",
                  Joined({ { histogram },
                           values,
                           { m_Sampler.Real4(pulls.Terms), static_cast<cl_int>(bins), isLocal },
                           { OpenCLLocalMemory{ isLocal ? bytes : sizeof(cl_uint) } } }));
  const std::vector<cl_uint> words = queue.Read<cl_uint>(histogram, 2 * bins * bins);
  const auto counter = [&](std::size_t bin) { return std::uint64_t{ words[2 * bin + 1] } << 32 | words[2 * bin]; };

  std::uint64_t total = 0;
  std::vector<std::uint64_t> rows(bins);
  std::vector<std::uint64_t> columns(bins);
  for (std::size_t bin = 0; bin < bins * bins; ++bin)
  {
    total += counter(bin);
    rows[bin / bins] += counter(bin);
    columns[bin % bins] += counter(bin);
  }
  outcome.Count = total >> 32;
  outcome.Joint.resize(bins * bins);
  if (outcome.Count == 0)
  {
    return {};
  }
  const auto share = [&](std::uint64_t amount) { return static_cast<double>(amount) / static_cast<double>(total); };
  for (std::size_t row = 0; row < bins; ++row)
  {
    const double fixedLogarithm = std::log(share(rows[row]));
    for (std::size_t column = 0, bin = row * bins; column < bins; ++column, ++bin)
    {
      outcome.Joint[bin] = share(counter(bin));
      if (outcome.Joint[bin] > this->Epsilon())
      {
        ratios[bin] = std::log(outcome.Joint[bin] / share(columns[column]));
        outcome.Value -= outcome.Joint[bin] * (ratios[bin] - fixedLogarithm);
      }
    }
  }
  pulls.Scale = 1 / (m_MovingBins.Size * static_cast<double>(outcome.Count));
  pulls.Ratios = queue.RealTable(ratios, m_Sampler.Precision().Geometry);
  return pulls;
}

MetricEngine::Pulls MetricEngine::Compare(const PointValues & moving, MetricOutcome & outcome) const
{
  const MetricSampler::Arguments values{ moving.Counts, m_FixedValues.Values, moving.Values };
  if (m_Windows)
  {
    const OpenCLBuffer pulls = m_Windows->Compare(values, this->Epsilon(), outcome);
    return { outcome.Count > 0 ? 1 / static_cast<double>(outcome.Count) : 0, {}, pulls };
  }
  return m_Kind == MetricKind::MeanSquares   ? this->MeanSquares(values, outcome)
         : m_Kind == MetricKind::Correlation ? this->Correlation(values, outcome)
                                             : this->Mattes(values, outcome);
}

MetricSampler::Arguments MetricEngine::PullArguments(const PointValues & moving, const Pulls & pulls) const
{
  return { moving.Counts,    m_FixedValues.Values,         moving.Values,
           moving.Gradients, m_Sampler.Real4(pulls.Terms), static_cast<cl_int>(m_Bins),
           pulls.Ratios };
}

template <typename TValue>
MetricOutcome MetricEngine::Evaluate(const TransformBaseTemplate<TValue> & movingTransform, bool wantsDerivative)
{
  const MetricSampler::Mapping mapping = m_Sampler.Prepare(DeviceTransform(movingTransform));
  const PointValues moving = m_Sampler.Sample(m_Moving, mapping, m_FixedValues.Counts, wantsDerivative);
  MetricOutcome outcome;
  const Pulls pulls = this->Compare(moving, outcome);
  if (wantsDerivative && pulls.Scale == 0)
  {
    outcome.Derivative.resize(movingTransform.GetNumberOfParameters());
  }
  else if (wantsDerivative)
  {
    outcome.Derivative = m_Derivative->Sum(movingTransform, mapping, moving, this->PullArguments(moving, pulls));
    // For a field, ITK does not divide the derivative of a mean over the points by their number.
    const bool isUndivided =
      movingTransform.GetTransformCategory() == TransformBaseTemplateEnums::TransformCategory::DisplacementField &&
      (m_Windows || m_Kind == MetricKind::MeanSquares);
    const double scale = pulls.Scale * (isUndivided ? static_cast<double>(outcome.Count) : 1);
    for (double & entry : outcome.Derivative)
    {
      entry *= scale;
    }
  }
  return outcome;
}

MetricOutcome MetricEngine::Forces(const MetricSampler::Mapping & mapping,
                                   const DeviceImage & forces,
                                   Coordinates weights) const
{
  const bool isOfImage = m_Moving.Gradient != MetricImage::OfInterpolant;
  const PointValues moving = m_Sampler.Sample(m_Moving, mapping, m_FixedValues.Counts, isOfImage);
  MetricOutcome outcome;
  const Pulls pulls = this->Compare(moving, outcome);
  if (isOfImage)
  {
    m_Derivative->PullBack(mapping, 0, moving);
  }
  for (double & weight : weights)
  {
    weight *= pulls.Scale * static_cast<double>(outcome.Count);
  }
  m_Derivative->WriteForces(this->PullArguments(moving, pulls), weights, forces);
  return outcome;
}

template MetricOutcome MetricEngine::Evaluate(const TransformBaseTemplate<float> &, bool);
template MetricOutcome MetricEngine::Evaluate(const TransformBaseTemplate<double> &, bool);
} // namespace itk::ocl::detail
