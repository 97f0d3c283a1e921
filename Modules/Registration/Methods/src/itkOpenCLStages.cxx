// A registration's stages, level by level.

#include "itkOpenCLCatalogue.h"
#include "itkOpenCLDemonsObserver.h"
#include "itkOpenCLEvaluator.h"
#include "itkOpenCLFields.h"
#include "itkOpenCLRegistrationImages.h"
#include "itkOpenCLRegistrationRun.h"
#include "itkOpenCLSmallestJacobian.h"
#include "itkOpenCLSplineGrid.h"
#include "itkOpenCLText.h"

#include <utility>

namespace itk::ocl::detail
{
namespace
{
constexpr std::int64_t Bins = 32;
constexpr double FewestSamples = 4096;
constexpr double LinearSamples = 131072;
constexpr double SamplesPerCell = 128;
constexpr unsigned int LinearIterations = 100;
constexpr unsigned int DeformableIterations = 50;

/** For local correlation. The variance is of values from 0 to 255, and just hides what float rounds in a flat window.
 */
constexpr double WindowRadius = 2;
constexpr double AddedVariance = 0.05;

/** Keeps a B-spline smooth where the images say little. In nats. */
constexpr double BendingWeight = 0.3;
constexpr double CompressionWeight = 0.1;

/** Demons' field is smoothed until it leaves every pixel this share of its volume. */
constexpr double LeastDemonsVolume = 0.05;

template <typename T>
T OrElse(T option, T usual)
{
  return option != 0 ? option : usual;
}

/** A twentieth of the longest side, but no less than six pixels. */
double UsualGridSpacing(const ImageInfo & image)
{
  double longest = 0;
  double volume = 1;
  for (unsigned int axis = 0; axis < image.Dimension; ++axis)
  {
    longest = std::max(longest, LengthOf(image, axis));
    volume *= image.Spacing[axis];
  }
  return std::max(longest / 20, 6 * std::pow(volume, 1.0 / image.Dimension));
}
} // namespace

std::pair<double, double> RegistrationRun::CostOf(double value) const
{
  if (m_Metric == MetricKind::Mattes || m_Metric == MetricKind::LocalCorrelation)
  {
    return { value, 1 };
  }
  // The mutual information of two Gaussians, with about the blur that Mattes's bins add.
  const double slope = m_Metric == MetricKind::Correlation ? 1 : 1 / m_FixedVariance;
  const double unexplained = (m_Metric == MetricKind::Correlation ? 1 : 0) + slope * value + 0.01;
  return { std::log(unexplained) / 2, slope / unexplained / 2 };
}

MetricSetup RegistrationRun::SetupAt(unsigned int level, MetricPoints points, bool hasMargins) const
{
  MetricSetup setup{ m_Metric, m_Fixed, m_Warped.value_or(m_Moving), std::move(points), m_Precision, 0, {}, {} };
  setup.Fixed.Image = m_FixedLevels[level];
  setup.Moving.Image = m_WarpedLevels[level];
  for (MetricImage * image : { &setup.Fixed, &setup.Moving })
  {
    const Extent & size = image->Image.Info.Largest.Size;
    std::transform(size.begin(),
                   size.end(),
                   image->Margin.begin(),
                   [&](std::int64_t n) { return std::min<std::int64_t>(n / 16, hasMargins ? 2 : 0); });
  }
  if (m_Metric == MetricKind::Mattes)
  {
    // At a coarse level, a mask may hold no pixel's centre.
    const auto rangeOf = [&](const MetricImage & image)
    { return MetricSampler::RangeOf(m_Context, level == 0 ? image : MetricImage{ image.Image }, m_Precision); };
    setup.Bins = Bins;
    setup.FixedRange = rangeOf(setup.Fixed);
    setup.MovingRange = rangeOf(setup.Moving);
  }
  const ImageInfo & lattice = setup.Points.Lattice;
  for (unsigned int axis = 0; axis < m_Dimension; ++axis)
  {
    setup.Radius[axis] =
      std::max<std::int64_t>(1, std::llround(WindowRadius * FinestSpacing(lattice) / lattice.Spacing[axis]));
  }
  setup.AddedVariance = AddedVariance;
  return setup;
}

void RegistrationRun::Descend(TransformBase & transform, const Descent & descent)
{
  this->Begin(descent.Level);
  const double pixels = static_cast<double>(m_FixedLevels[descent.Level].Info.Largest.Pixels()) * this->DomainShare();
  const double wanted = m_Options.Samples != 0 ? static_cast<double>(m_Options.Samples) : descent.Samples;
  const double fewest = std::min(wanted, FewestSamples);
  const MetricPoints points =
    PointsOver(m_Domain, std::clamp(pixels, fewest / m_Overlap.Mass, wanted / m_Overlap.Mass));
  // Where one image is cut off, the other often fades into padding, and that edge would pull on the whole transform.
  const bool hasMargins = descent.Level == 0 && !descent.Extra;
  MetricEngine engine(m_Context, this->SetupAt(descent.Level, points, hasMargins), DeviceTransform(m_Dimension));

  const TransformBase::Pointer whole =
    NewComposite({ NewLinear(m_Dimension, LinearKind::Affine, m_Linear, {}), &transform });
  const Vector start = transform.GetParameters();
  const Vector units = descent.Units * this->PixelAt(descent.Level);
  TransformBase::ParametersType parameters(start.size());
  const auto moveTo = [&](const Vector & position)
  {
    for (std::size_t i = 0; i < start.size(); ++i)
    {
      parameters[i] = start[i] + units[i] * position[i];
    }
    transform.SetParametersByValue(parameters);
  };

  RegistrationLevel & level = m_Result.Levels.back();
  MetricOutcome outcome;
  std::uint64_t fewestCounted = 1;
  const auto objective = [&](const Vector & position, Vector & gradient)
  {
    moveTo(position);
    outcome = engine.Evaluate(*whole, true);
    // Any metric can be improved by pushing the images apart.
    fewestCounted = fewestCounted == 0 ? outcome.Count / 4 + 1 : fewestCounted;
    ++level.Evaluations;
    auto [cost, slope] = this->CostOf(outcome.Value);
    gradient.copy_in(outcome.Derivative.data());
    gradient *= -slope;
    cost += descent.Extra ? descent.Extra(parameters, gradient) : 0;
    gradient = element_product(gradient, units);
    return outcome.Count < fewestCounted ? HUGE_VAL : cost;
  };

  BoundedLbfgs minimizer;
  minimizer.Iterations = OrElse(m_Options.Iterations, descent.Iterations);
  minimizer.ShortestStep = descent.Level == 0 && !descent.Extra ? 0.002 : 0.01;
  Vector position(start.size(), 0.0);
  if (!descent.Fallback.empty() && descent.Fallback != start)
  {
    // A coarse level may have led away from a good start, above all in a narrow overlap.
    const Vector back = element_quotient(descent.Fallback - start, units);
    Vector gradient(start.size());
    fewestCounted = 1;
    const double here = objective(position, gradient);
    fewestCounted = outcome.Count / 8 + 1;
    position = objective(back, gradient) < here ? back : position;
  }
  fewestCounted = 0;
  minimizer.Minimize(objective,
                     position,
                     [&](unsigned int iteration, bool isBest)
                     {
                       level.Samples = isBest ? outcome.Count : level.Samples;
                       this->Report(iteration, minimizer.Iterations, isBest ? outcome.Value : level.FinalValue);
                     });
  moveTo(position);
}

void RegistrationRun::RunLinear(LinearKind kind, unsigned int finestLevel)
{
  const TransformBase::Pointer transform = NewLinear(m_Dimension, kind, {}, m_Overlap.Centre);
  Descent descent{ m_Levels, LinearSamples, LinearIterations, Vector(transform->GetNumberOfParameters(), 1.0) };

  // The translation comes last. Before it are the angles, or the matrix row by row.
  const auto arm = [&](unsigned int axis) { return std::max(m_Overlap.Deviation[axis % m_Dimension], m_Pixel); };
  for (unsigned int i = 0; i + m_Dimension < descent.Units.size(); ++i)
  {
    descent.Units[i] = 1 / (kind == LinearKind::Affine ? arm(i) : std::hypot(arm(i + 1), arm(i + 2)));
  }
  descent.Fallback = transform->GetParameters();
  while (descent.Level-- > finestLevel)
  {
    this->Descend(*transform, descent);
  }
  const AffineMap found = DeviceTransform(*transform).AsAffine().value_or(AffineMap());
  m_Linear = found.Then(m_Linear);
  m_Found = found.Then(m_Found);
}

Extent RegistrationRun::Leeway() const
{
  Extent pixels{};
  for (unsigned int axis = 0; axis < m_Dimension && m_Stage + 1 < m_Options.Stages.size(); ++axis)
  {
    pixels[axis] = DivideUp(m_Fixed.Image.Info.Largest.Size[axis], 8);
  }
  return pixels;
}

void RegistrationRun::RunSpline()
{
  ImageInfo image = m_Fixed.Image.Info;
  const double spacing = OrElse(m_Options.GridSpacing, UsualGridSpacing(image));
  image.Largest = image.Largest.Padded(this->Leeway());
  TransformBase::Pointer transform;
  for (unsigned int level = m_Levels; level-- > 0;)
  {
    const SplineGrid grid(image, spacing, level);
    const TransformBase::Pointer coarser = std::exchange(transform, NewSpline(grid.Nodes()));
    if (coarser)
    {
      const Vector refined = grid.Refined(SplineGrid(image, spacing, level + 1), coarser->GetParameters());
      transform->SetParametersByValue(TransformBase::ParametersType(refined.data_block(), refined.size()));
    }
    const double samples = SamplesPerCell * static_cast<double>(grid.Cells()) * this->DomainShare() * m_Overlap.Mass;
    this->Descend(*transform,
                  { level,
                    std::max(samples, LinearSamples / 2),
                    DeformableIterations,
                    Vector(transform->GetNumberOfParameters(), 1.0),
                    [&](const Vector & parameters, Vector & gradient)
                    {
                      return grid.Bending(parameters, BendingWeight, gradient) +
                             grid.Compression(parameters, CompressionWeight, gradient);
                    } });
  }
  this->Settle(transform);
}

void RegistrationRun::RunDemons()
{
  const double agreement = this->Agreement(m_Linear, {});
  // They need both images on one grid.
  this->Settle(nullptr);
  this->WarpMoving();
  constexpr ScalarType real = ScalarType::Float;
  const ImageInfo & grid = m_Fixed.Image.Info;
  const MetricSampler pixels(m_Context, { grid }, m_Precision);
  const MetricImage warped = m_Warped.value_or(m_Moving);
  const WholeImage counts = MaskOf(
    grid,
    pixels.Sample(pixels.Prepare(m_Fixed), pixels.Prepare(DeviceTransform(m_Dimension)), warped.Mask.Pixels).Counts);

  // Demons know no masks, and need like intensities. Where a point does not count, the images are made to agree.
  std::vector<WholeImage> movingLevels;
  {
    Evaluator evaluator(&m_Context);
    const auto counted = [&](const NodePointer & image, const char * otherwise)
    {
      return ApplyFormula(
        "Mask", { image, counts.AsNode(), m_Fixed.Image.AsNode() }, real, { Text("b ? a : ", otherwise) });
    };
    NodePointer moving = warped.Image.AsNode();
    if (m_Metric != MetricKind::MeanSquares)
    {
      moving = ApplyStep(evaluator,
                         "HistogramMatching",
                         { counted(moving, "0"), counted(m_Fixed.Image.AsNode(), "0") },
                         real,
                         Settings().Set("NumberOfHistogramLevels", 1024).Set("NumberOfMatchPoints", 7));
    }
    movingLevels = PyramidOf(m_Context, WholeImage::Of(m_Context, counted(moving, "c")), m_Pixel, m_Levels);
  }

  const unsigned int iterations = OrElse(m_Options.Iterations, DeformableIterations);
  DemonsObserver observer;
  observer.Iterated = [&](const DemonsProgress & progress)
  {
    // An iteration measures the images before it moves them.
    RegistrationLevel & level = m_Result.Levels.back();
    level.Evaluations = static_cast<unsigned int>(progress.Elapsed);
    level.InitialValue = progress.Elapsed == 1 ? progress.Metric : level.InitialValue;
    if (progress.Elapsed > 0)
    {
      this->Report(level.Evaluations, iterations, progress.Metric);
    }
  };
  Settings settings;
  settings.Set("NumberOfIterations", iterations)
    .Set("StandardDeviations", 1.5)
    .SetObject(DemonsObserver::Name, observer);
  std::optional<WholeImage> field;
  const auto fieldOn = [&](Evaluator & evaluator, const WholeImage & image)
  {
    return ApplyStep(evaluator,
                     "Resample",
                     { field->AsNode(), image.AsNode() },
                     real,
                     Settings().Set("UseNearestNeighborExtrapolator", true));
  };
  for (unsigned int level = m_Levels; level-- > 0;)
  {
    this->Begin(level);
    m_Result.Levels.back().Samples = m_FixedLevels[level].Info.Largest.Pixels();
    Evaluator evaluator(&m_Context);
    Nodes inputs{ m_FixedLevels[level].AsNode(), movingLevels[level].AsNode() };
    if (field)
    {
      inputs.push_back(fieldOn(evaluator, m_FixedLevels[level]));
    }
    field = WholeImage::Of(m_Context, ApplyStep(evaluator, "DiffeomorphicDemons", inputs, real, settings));
  }
  if (field)
  {
    this->SettleField(this->Unfolded(*field));
  }
  this->JudgeDemons(agreement);
}

WholeImage RegistrationRun::Unfolded(WholeImage field) const
{
  for (double sigma = 1; SmallestJacobian(m_Context, field.AsNode()) < LeastDemonsVolume; sigma *= 1.25)
  {
    Evaluator evaluator(&m_Context);
    const Settings width = Settings().Set("Variance", sigma * sigma).Set("UseImageSpacing", false);
    field =
      WholeImage::Of(m_Context, ApplyStep(evaluator, "DiscreteGaussian", { field.AsNode() }, ScalarType::Float, width));
  }
  return field;
}
} // namespace itk::ocl::detail
