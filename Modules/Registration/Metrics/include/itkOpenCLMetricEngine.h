#ifndef itkOpenCLMetricEngine_h
#define itkOpenCLMetricEngine_h

#include "itkOpenCLMetricSampler.h"

namespace itk::ocl::detail
{
class LocalCorrelation;
class MetricDerivative;

enum class MetricKind
{
  MeanSquares,
  Correlation,
  Mattes,
  LocalCorrelation
};

/** What stays the same while a metric is optimised. */
struct MetricSetup
{
  MetricKind Kind = MetricKind::MeanSquares;
  MetricImage Fixed;
  MetricImage Moving;
  MetricPoints Points;
  TransformPrecision Precision;

  /** For Mattes's metric: the histogram's size, and the values that it spans. */
  std::int64_t Bins = 0;
  ValueRange FixedRange;
  ValueRange MovingRange;

  /** For local correlation: the window, in points, and what is added to each image's variance in it. With 0 it is ITK's
   * metric, whose derivative is only roughly that of its value. Otherwise a sharp one takes the fourth power in place
   * of the square, so that windows which match well pull far more than those which hardly do. */
  Extent Radius{};
  double AddedVariance = 0;
  bool IsSharp = false;
};

/** Mattes's bins for one image. A value's place among them is value / Size - NormalizedMinimum. */
struct MattesBins
{
  double Lowest = 0;
  double Size = 1;
  double NormalizedMinimum = 0;
};

struct MetricOutcome
{
  /** The points that counted. Without any, the value and the derivative are 0. */
  std::uint64_t Count = 0;
  double Value = 0;

  /** With ITK's sign: it points to where the value falls. Empty unless it was asked for. */
  std::vector<double> Derivative;

  /** For Mattes's metric: the joint probabilities, a row for each fixed bin. */
  std::vector<double> Joint;
};

/** As the filter that ITK's metrics use by default: a recursive Gaussian as wide as the largest spacing. */
OpenCLFilters_EXPORT DeviceImage DefaultGradientOf(OpenCLContext & context, const WholeImage & image);

/** ITK's v4 image metrics, on images that stay on the device. The same call always gives the same bits. */
class OpenCLFilters_EXPORT MetricEngine
{
public:
  static constexpr std::int64_t MostBins = 4096;

  MetricEngine(OpenCLContext & context, MetricSetup setup, const DeviceTransform & fixedTransform);
  ~MetricEngine();
  ITK_DISALLOW_COPY_AND_MOVE(MetricEngine);

  void SetFixedTransform(const DeviceTransform & transform);

  void SetFixedMapping(const MetricSampler::Mapping & mapping);

  /** Whether that is the one in use. Displacement fields are compared by their addresses. */
  bool HasFixedTransform(const DeviceTransform & transform) const;

  /** Throws OpenCLUnsupportedError for a transform that has no device path. */
  template <typename TValue>
  MetricOutcome Evaluate(const TransformBaseTemplate<TValue> & movingTransform, bool wantsDerivative);

  /** Writes a vector for each point of the lattice: the way to move it so that the value times the count falls, times
   * a weight for each axis. A gradient OfInterpolant is taken along the lattice, so such a move comes before the
   * mapping's displacement; with the others it is added to that. */
  MetricOutcome Forces(const MetricSampler::Mapping & mapping,
                       const DeviceImage & forces,
                       Coordinates weights = { 1, 1, 1, 1 }) const;

  const MetricSampler & Sampler() const { return m_Sampler; }
  const MattesBins & FixedBins() const { return m_FixedBins; }
  const MattesBins & MovingBins() const { return m_MovingBins; }

private:
  /** The derivative is Scale times the sum of the pulls that these give in MetricTerms.clh. */
  struct Pulls
  {
    double Scale = 0;
    Coordinates Terms{};
    OpenCLBuffer Ratios{};
  };

  Pulls Compare(const PointValues & moving, MetricOutcome & outcome) const;
  MetricSampler::Arguments PullArguments(const PointValues & moving, const Pulls & pulls) const;

  Pulls MeanSquares(const MetricSampler::Arguments & values, MetricOutcome & outcome) const;
  Pulls Correlation(const MetricSampler::Arguments & values, MetricOutcome & outcome) const;
  Pulls Mattes(const MetricSampler::Arguments & values, MetricOutcome & outcome) const;
  std::vector<double> SumValues(const MetricSampler::Arguments & values, double fixedMean, double movingMean) const;

  /** Of ITK's internal computation type. */
  double Epsilon() const;

  MetricKind m_Kind;
  std::int64_t m_Bins;
  MetricSampler m_Sampler;
  MetricSampler::Target m_Fixed;
  MetricSampler::Target m_Moving;
  KernelSource m_Sums;
  DeviceTransform m_FixedTransform;
  PointValues m_FixedValues;
  MattesBins m_FixedBins;
  MattesBins m_MovingBins;
  std::unique_ptr<MetricDerivative> m_Derivative;
  std::unique_ptr<LocalCorrelation> m_Windows;
};
} // namespace itk::ocl::detail

#endif
