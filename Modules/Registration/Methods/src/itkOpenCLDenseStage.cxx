// The stage dense: a displacement for each pixel, composed of many small, smooth steps. It is the greedy method of
// Christensen and others (1996) and of Yushkevich and others (2016), with the steps of AdamStep.cl.

#include "itkOpenCLCatalogue.h"
#include "itkOpenCLEvaluator.h"
#include "itkOpenCLFields.h"
#include "itkOpenCLRegistrationRun.h"
#include "itkOpenCLScopeExit.h"

namespace itk::ocl::detail
{
namespace
{
/** Lengths are in the pixels of a level. A step this short cannot fold on its own. */
constexpr double StepLength = 0.4;

/** The deviations of the Gaussians that smooth the forces and, after each step, the field. The coarse levels must not
 * follow details that they can hardly see. */
struct Smoothing
{
  double Force;
  double FinestField;
  double CoarseField;
};

constexpr Smoothing InVolumes{ 0.9, 0.52, 0.9 };
/** A Gaussian averages fewer pixels in a plane, and a histogram says less about a pixel than a window does. */
constexpr Smoothing InPlanes{ 2, 1, 1 };
constexpr Smoothing ForHistograms{ 3.5, 1.3, 1.3 };

/** From this polarity up, the contrasts are alike or inverted. Two people's hippocampi have 0.64 to 0.79, and T1
 * against proton density has 0.15. */
constexpr double LikePolarity = 0.55;

/** A force of this share of the typical one makes half a step. */
constexpr double FaintForce = 0.25;
constexpr cl_float2 AdamKeeps{ { 0.8F, 0.9F } };

/** Of a voxel, at each of its corners. */
constexpr double LeastDenseVolume = 0.05;
} // namespace

void RegistrationRun::RunDense()
{
  const ScopeExit restoring([this, metric = m_Metric] { m_Metric = metric; });
  if (m_Options.Metric == "auto")
  {
    m_Metric =
      std::abs(this->Edges(m_Linear, {}).Polarity) >= LikePolarity ? MetricKind::LocalCorrelation : MetricKind::Mattes;
  }
  WholeImage field;
  for (unsigned int level = m_Levels; level-- > 0;)
  {
    this->Begin(level);
    const Fields fields(Queue(m_Context), m_FixedLevels[level].Info, ScalarType::Float);
    if (field.Pixels.IsNull())
    {
      field.Pixels = fields.Identity();
    }
    else
    {
      Evaluator evaluator(&m_Context);
      const Settings onGrid =
        Settings().SetObject("OutputGrid", fields.Grid()).Set("UseNearestNeighborExtrapolator", true);
      field =
        WholeImage::Of(m_Context, ApplyStep(evaluator, "Resample", { field.AsNode() }, ScalarType::Float, onGrid));
    }
    DeviceImage moved = this->Flow(fields, std::exchange(field.Pixels, {}), level);
    field = { fields.Grid(), fields.Unfolded(std::move(moved), LeastDenseVolume) };
  }
  this->SettleField(field);
}

DeviceImage RegistrationRun::Flow(const Fields & fields, DeviceImage field, unsigned int level)
{
  const ImageInfo & grid = fields.Grid();
  const Queue queue(m_Context);
  MetricSetup setup = this->SetupAt(level, { grid });
  setup.Fixed.IsNearest = true;
  setup.IsSharp = true;
  const MetricEngine engine(m_Context, std::move(setup), DeviceTransform(m_Dimension));
  const MetricSampler::Mapping linear =
    engine.Sampler().Prepare(DeviceTransform(*NewLinear(m_Dimension, LinearKind::Affine, m_Linear, {})));
  const auto count = static_cast<cl_int>(grid.Largest.Pixels());
  const OpenCLBuffer moments = queue.Allocate(sizeof(float) * (m_Dimension + 1) * count);
  queue.Fill(moments, 0.0F);
  const OpenCLKernel adam = queue.Kernel({ "AdamStep", OpenCLDefines().Set("DIMENSION", m_Dimension) }, "stepByAdam");
  const Extent & size = grid.Largest.Size;
  const Smoothing & widths = m_Metric == MetricKind::Mattes                ? ForHistograms
                             : std::count(size.begin(), size.end(), 1) > 1 ? InPlanes
                                                                           : InVolumes;
  const auto forceWeights = IsotropicGaussian(grid, widths.Force);
  const auto fieldWeights = IsotropicGaussian(grid, level == 0 ? widths.FinestField : widths.CoarseField);
  const unsigned int iterations = m_Options.Iterations != 0 ? m_Options.Iterations : level < 2 ? 30 : 40;
  RegistrationLevel & record = m_Result.Levels.back();
  float faint = 0;
  while (record.Evaluations++ < iterations)
  {
    DeviceImage step = fields.New();
    const MetricOutcome outcome = engine.Forces({ linear.Transform, linear.Buffers, field }, step);
    fields.Smooth(step, forceWeights);
    if (record.Evaluations == 1)
    {
      record.InitialValue = outcome.Value;
      faint = static_cast<float>(FaintForce * FinestSpacing(grid) * fields.TypicalLength(step) + 1e-20);
    }
    const auto correction = [&](int moment)
    { return static_cast<float>(1 / (1 - std::pow(AdamKeeps.s[moment], record.Evaluations))); };
    adam(count,
         count,
         step,
         moments,
         AdamKeeps,
         cl_float2{ { correction(0), correction(1) } },
         faint,
         static_cast<float>(StepLength * FinestSpacing(grid)));
    field = fields.Composed(step, field, Fields::Continued);
    fields.Smooth(field, fieldWeights);
    record.Samples = outcome.Count;
    this->Report(record.Evaluations, iterations, outcome.Value);
  }
  record.Evaluations = iterations;
  return field;
}
} // namespace itk::ocl::detail
