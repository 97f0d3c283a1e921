// What a registration carries from stage to stage.

#include "itkOpenCLRegistrationRun.h"

#include "itkOpenCLBackground.h"
#include "itkOpenCLCatalogue.h"
#include "itkOpenCLFields.h"
#include "itkOpenCLRegistrationImages.h"
#include "itkOpenCLSmallMatrix.h"
#include "itkOpenCLSmallestJacobian.h"
#include "itkOpenCLSummary.h"
#include "itkOpenCLText.h"

#include <utility>

namespace itk::ocl::detail
{
namespace
{
/** In the order of MetricKind. */
constexpr std::array MetricNames{ "meansquares", "correlation", "mattes", "localcorrelation" };

MetricKind MetricNamed(const std::string & name)
{
  const auto * const found = std::find(MetricNames.begin(), MetricNames.end(), name);
  return found != MetricNames.end() ? static_cast<MetricKind>(found - MetricNames.begin()) : MetricKind::Mattes;
}

/** The points that find a centre or an overlap. */
MetricPoints ProbesOver(const ImageInfo & image)
{
  return PointsOver(image, std::clamp(static_cast<double>(image.Largest.Pixels()), 4096.0, 262144.0));
}

/** Nothing here has to round as ITK does, and many GPUs are slow in double. But float holds a point to a hundredth of a
 * pixel only within some 100,000 pixels of the origin of space. */
TransformPrecision PrecisionFor(const OpenCLContext & context, const ImageInfo & fixed, const ImageInfo & moving)
{
  constexpr int farthest = 1 << 17;
  double reach = 0;
  for (const ImageInfo * image : { &fixed, &moving })
  {
    const double finest = *std::min_element(image->Spacing.begin(), image->Spacing.begin() + image->Dimension);
    for (const double coordinate : MiddleOf(*image))
    {
      reach = std::max(reach, std::abs(coordinate) / finest);
    }
  }
  if (reach > farthest && !Queue(context).Capabilities().HasDouble)
  {
    throw OpenCLUnsupportedError(Text("An image lies over ",
                                      farthest,
                                      " pixels from the origin of space, which needs a device with double precision "
                                      "(fp64). Move both images' origins nearer."));
  }
  const ScalarType type = reach > farthest ? ScalarType::Double : ScalarType::Float;
  return { type, type };
}
} // namespace

RegistrationRun::RegistrationRun(OpenCLContext & context,
                                 const RegistrationOptions & options,
                                 WholeImage fixed,
                                 WholeImage moving)
  : m_Context(context)
  , m_Options(options)
  , m_Metric(MetricNamed(options.Metric))
  , m_Dimension(fixed.Info.Dimension)
  , m_Precision(PrecisionFor(context, fixed.Info, moving.Info))
  , m_Fixed{ std::move(fixed) }
  , m_Moving{ std::move(moving) }
{
  m_Result.Background = options.Background ? *options.Background : BackgroundOf(context, m_Moving.Image, m_Precision);
  for (const auto & [image, mask] :
       { std::pair(&m_Fixed, options.FixedMask), std::pair(&m_Moving, options.MovingMask) })
  {
    if (mask)
    {
      image->Mask = OnDevice(context, *mask, image->Image.Info.Unit, ScalarType::UInt8, "a != 0");
    }
    ExcludeNonFinite(context, *image, m_Precision);
    this->CheckContent(*image, image == &m_Fixed ? "fixed" : "moving");
  }
  const ValueRange fixedRange = UsualRange(context, m_Fixed.Image);
  const ValueRange movingRange = UsualRange(context, m_Moving.Image);
  const bool comparesValues = m_Metric == MetricKind::MeanSquares;
  m_Fixed.Image = Normalized(context, m_Fixed.Image, fixedRange, fixedRange);
  m_Moving.Image = Normalized(context, m_Moving.Image, movingRange, comparesValues ? fixedRange : movingRange);
  if (comparesValues)
  {
    Evaluator evaluator(&context);
    Reducer pixels(evaluator, m_Fixed.Image.AsNode());
    m_FixedVariance = Summary::Moments(pixels).Variance();
  }
  m_Domain = DomainOf(context, m_Fixed);
  const unsigned int levels = this->ChooseLevels();
  m_FixedLevels = PyramidOf(context, m_Fixed.Image, m_Pixel, levels);
  m_MovingLevels = PyramidOf(context, m_Moving.Image, m_Pixel, levels);
}

void RegistrationRun::CheckContent(const MetricImage & image, const std::string & side) const
{
  const bool hasMask = (&image == &m_Fixed ? m_Options.FixedMask : m_Options.MovingMask).IsNotNull();
  const ValueRange range = MetricSampler::RangeOf(m_Context, image, m_Precision);
  if (range.IsEmpty())
  {
    throw OpenCLError(hasMask ? Text("The ", side, " mask is empty, or covers no finite pixel of the ", side, " image.")
                              : Text("The ", side, " image has no finite pixel."));
  }
  if (range.Lowest == range.Highest)
  {
    throw OpenCLError(Text(
      "The ", side, " image is constant", hasMask ? " inside its mask" : "", ", so there is nothing to register."));
  }
}

unsigned int RegistrationRun::ChooseLevels()
{
  const ImageInfo & image = m_Fixed.Image.Info;
  double longest = 0;
  double longestUsed = 0;
  for (unsigned int axis = 0; axis < m_Dimension; ++axis)
  {
    if (image.Largest.Size[axis] > 1)
    {
      m_Pixel = std::min(m_Pixel, image.Spacing[axis]);
      longest = std::max(longest, LengthOf(image, axis));
      longestUsed = std::max(longestUsed, LengthOf(m_Domain, axis));
    }
  }
  const auto levelsDownTo = [&](double length, double pixels)
  { return 1 + static_cast<unsigned int>(std::log2(std::max(1.0, length / m_Pixel / pixels))); };
  if (m_Options.Levels > levelsDownTo(longest, 4))
  {
    throw OpenCLArgumentError(Text(
      "The fixed image is too small for ", m_Options.Levels, " levels. It allows ", levelsDownTo(longest, 4), "."));
  }
  m_Levels = m_Options.Levels != 0 ? m_Options.Levels : levelsDownTo(longestUsed, 24);
  return std::max(m_Levels, levelsDownTo(longestUsed, 12));
}

RegistrationRun::Moments RegistrationRun::MomentsOf(const MetricImage & image, bool byMass) const
{
  const MetricSampler probes(m_Context, ProbesOver(DomainOf(m_Context, image)), m_Precision);
  const PointValues values = probes.Sample(probes.Prepare(image), probes.Prepare(DeviceTransform(m_Dimension)));
  return byMass ? probes.MomentsOf(values, ScalarType::Float, -probes.RangeOf(values, ScalarType::Float).Lowest, 1)
                : probes.MomentsOf(values, ScalarType::Float, 1, 0);
}

RegistrationRun::Moments RegistrationRun::Overlap(const AffineMap & linear) const
{
  return this->Overlap(m_Warped.value_or(m_Moving),
                       DeviceTransform(*NewLinear(m_Dimension, LinearKind::Affine, linear, {})));
}

RegistrationRun::Moments RegistrationRun::Overlap(const MetricImage & moving, const DeviceTransform & transform) const
{
  constexpr double fewestProbes = 16;
  const MetricSampler probes(m_Context, ProbesOver(m_Domain), m_Precision);
  const PointValues fixed = probes.Sample(probes.Prepare(m_Fixed), probes.Prepare(DeviceTransform(m_Dimension)));
  const PointValues both = probes.Sample(probes.Prepare(moving), probes.Prepare(transform), fixed.Counts);
  Moments overlap = probes.MomentsOf(both, ScalarType::Float, 1, 0);
  overlap.Mass = overlap.Mass < fewestProbes ? 0 : overlap.Mass / probes.Count();
  return overlap;
}

void RegistrationRun::RequireOverlap()
{
  m_Overlap = this->Overlap(m_Linear);
  if (m_Overlap.Mass == 0)
  {
    const std::string & start = m_Result.Initialization;
    throw OpenCLError(
      Text("The images do not overlap",
           m_Options.FixedMask || m_Options.MovingMask ? " within the masks " : " ",
           m_Stage > 0            ? Text("after the ", m_Options.Stages[m_Stage - 1], " stage.")
           : start == "transform" ? "under the initial transform, which must map fixed points to moving ones."
           : start == "headers"   ? "where their headers place them. Start from moments, or from a transform."
                                  : Text("with their ", start, " aligned. Start from a transform.")));
  }
}

double RegistrationRun::DomainShare() const
{
  return static_cast<double>(m_Domain.Largest.Pixels()) / static_cast<double>(m_Fixed.Image.Info.Largest.Pixels());
}

void RegistrationRun::Settle(const TransformBase::Pointer & transform)
{
  if (m_Linear.Matrix != AffineMap().Matrix || m_Linear({}) != Coordinates{} || (!transform && m_Settled.empty()))
  {
    m_Settled.push_back(NewLinear(m_Dimension, m_LinearKind, m_Linear, m_Overlap.Centre));
  }
  if (transform)
  {
    m_Settled.push_back(transform);
    m_LastField = {};
  }
  m_Linear = {};
  m_LinearKind = LinearKind::Translation;
  m_Warped.reset();
  m_WarpedLevels.clear();
}

void RegistrationRun::SettleField(const WholeImage & field)
{
  const Extent leeway = this->Leeway();
  const std::vector<std::int64_t> margins(leeway.begin(), leeway.begin() + m_Dimension);
  Evaluator evaluator(&m_Context);
  const WholeImage wide =
    leeway == Extent{}
      ? field
      : WholeImage::Of(m_Context,
                       ApplyStep(evaluator,
                                 "ZeroFluxNeumannPad",
                                 { field.AsNode() },
                                 ScalarType::Float,
                                 Settings().Set("PadLowerBound", margins).Set("PadUpperBound", margins)));
  this->Settle(FieldTransform(evaluator.MainQueue(), wide));
  m_LastField = wide;
}

DeviceTransform RegistrationRun::Whole(const AffineMap & linear) const
{
  TransformList parts = m_Settled;
  parts.push_back(NewLinear(m_Dimension, LinearKind::Affine, linear, {}));
  DeviceTransform whole(*NewComposite(parts));
  whole.Adopt(m_LastField.Pixels);
  return whole;
}

void RegistrationRun::WarpMoving()
{
  if (m_Warped)
  {
    return;
  }
  MetricImage warped = m_Moving;
  if (!m_Settled.empty())
  {
    const ImageInfo & grid = m_Fixed.Image.Info;
    const MetricSampler pixels(m_Context, { grid }, m_Precision);
    const MetricSampler::Mapping mapping = pixels.Prepare(this->Whole({}));
    // Values from beyond the mask are kept, since the pyramid blurs them into it.
    const PointValues all = pixels.Sample(pixels.Prepare(MetricImage{ m_Moving.Image }), mapping);
    const OpenCLBuffer counts =
      m_Moving.Mask.Pixels.IsNull() ? all.Counts : pixels.Sample(pixels.Prepare(m_Moving), mapping).Counts;
    pixels.Lane().Finish();
    warped.Image = { grid, { all.Values, grid.Pixel, grid.Largest } };
    warped.Mask = MaskOf(grid, counts);
  }
  m_WarpedLevels = m_Settled.empty() ? m_MovingLevels : PyramidOf(m_Context, warped.Image, m_Pixel, m_Levels);
  m_Warped = std::move(warped);
}

void RegistrationRun::Begin(unsigned int level)
{
  const std::string stage = m_IsTrial ? "trial" : m_Options.Stages[m_Stage];
  const char * metric = stage == "demons" ? "meansquares" : MetricNames.at(static_cast<std::size_t>(m_Metric));
  m_Result.Levels.push_back({ stage, metric, m_Levels - level });
  m_LevelStart = std::chrono::steady_clock::now();
}

void RegistrationRun::Report(unsigned int iteration, unsigned int iterations, double value)
{
  RegistrationLevel & level = m_Result.Levels.back();
  level.Iterations = iteration;
  level.InitialValue = iteration == 0 ? value : level.InitialValue;
  level.FinalValue = value;
  level.Milliseconds =
    std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - m_LevelStart).count();
  if (m_Options.Progress && m_IsTrial)
  {
    const double fraction = static_cast<double>(m_Stage) / static_cast<double>(m_Options.Stages.size());
    m_Options.Progress({ level.Stage, 0, m_Levels, iteration, value, fraction });
  }
  else if (m_Options.Progress)
  {
    const double ofStage = (level.Level - 1 + static_cast<double>(iteration) / iterations) / m_Levels;
    const double fraction = (static_cast<double>(m_Stage) + ofStage) / static_cast<double>(m_Options.Stages.size());
    m_Options.Progress({ level.Stage, level.Level, m_Levels, iteration, value, fraction });
  }
}

RegistrationResult RegistrationRun::Run()
{
  this->Initialize();
  m_Start = m_Linear;
  bool isDeformed = false;
  bool hasMetric = m_Options.Metric != "auto";
  for (; m_Stage < m_Options.Stages.size(); ++m_Stage)
  {
    const std::string & stage = m_Options.Stages[m_Stage];
    const std::optional<LinearKind> kind = LinearKindOf(stage);
    this->WarpMoving();
    this->RequireOverlap();
    // Only stages that can change sizes need the choice.
    if ((stage == "affine" || stage == "bspline") && !std::exchange(hasMetric, true))
    {
      this->ChooseMetric();
    }
    if (kind)
    {
      this->RunLinear(*kind, 0);
      m_LinearKind = std::max(m_LinearKind, *kind);
      continue;
    }
    if (!std::exchange(isDeformed, true))
    {
      // A deformation makes any two images look alike.
      this->JudgeLinearStages(false);
    }
    stage == "bspline" ? this->RunSpline() : stage == "dense" ? this->RunDense() : this->RunDemons();
  }
  isDeformed ? this->RequireAgreement(this->Agreement(m_Linear, {})) : this->JudgeLinearStages(true);
  this->Settle(nullptr);
  const bool isLinear = m_Settled.size() == 1 && DeviceTransform(*m_Settled.front()).IsLinear();
  m_Result.Transform = isLinear ? m_Settled.front() : NewComposite(m_Settled);
  // A field that is applied first, and followed by a linear map alone, need not be sampled.
  const std::optional<AffineMap> after =
    m_Settled.size() == 1 ? AffineMap() : DeviceTransform(*m_Settled.front()).AsAffine();
  const bool isDirect = m_Options.Stages.back() == "dense" || m_Options.Stages.back() == "demons";
  m_Result.SmallestJacobian = isDirect && m_Settled.size() <= 2 && after && Determinant(after->Matrix) > 0
                                ? Determinant(after->Matrix) * SmallestJacobian(m_Context, m_LastField.AsNode())
                                : SmallestJacobian(m_Context, m_Result.Transform, m_Fixed.Image, m_Precision);
  return m_Result;
}
} // namespace itk::ocl::detail
