#ifndef itkOpenCLRegistrationRun_h
#define itkOpenCLRegistrationRun_h

#include "itkOpenCLBoundedLbfgs.h"
#include "itkOpenCLEdgeCorrelation.h"
#include "itkOpenCLItkTransforms.h"
#include "itkOpenCLMetricEngine.h"
#include "itkOpenCLRegistration.h"

#include <chrono>

namespace itk::ocl::detail
{
class Fields;

/** Runs the stages of a registration, with options that have been checked.
 *
 * Each stage starts at the identity and is applied before what has been found so far. That is an affine map, after
 * which come the settled transforms. The metric never sees those: the moving image has been resampled through them. */
class RegistrationRun
{
public:
  /** The images are of float. */
  RegistrationRun(OpenCLContext & context, const RegistrationOptions & options, WholeImage fixed, WholeImage moving);

  RegistrationResult Run();
  const WholeImage & Fixed() const { return m_Fixed.Image; }

private:
  using Vector = BoundedLbfgs::Vector;
  using Moments = MetricSampler::Moments;

  /** Adds to the cost of some parameters, and to its gradient. */
  using Penalty = std::function<double(const Vector & parameters, Vector & gradient)>;

  /** One level's work on a transform. */
  struct Descent
  {
    unsigned int Level = 0;
    double Samples = 0;
    unsigned int Iterations = 0;

    /** The change of each parameter that moves points by about one physical unit. */
    Vector Units{};
    Penalty Extra{};

    /** Parameters to start from instead, if they are better than the transform's own. */
    Vector Fallback{};
  };

  struct Start
  {
    std::string Name;
    AffineMap Map;
  };

  /** What some linear stages would leave in the members of these names, and the metric's values at the last level. */
  struct Trial
  {
    AffineMap Linear;
    AffineMap Found;
    Moments Overlap;
    double InitialValue = 0;
    double Value = 0;
  };

  struct Candidate
    : Start
    , Trial
  {
    double Agreement = 0;
  };

  /** The images support a transform from this agreement up. docs/registration.md has the figures on both sides. */
  double LeastAgreement() const;

  /** In itkOpenCLRegistrationRun.cxx. */
  void CheckContent(const MetricImage & image, const std::string & side) const;

  /** Gives how many the pyramids need: the agreement is measured on coarse ones, however few the stages use. */
  unsigned int ChooseLevels();
  void Settle(const TransformBase::Pointer & transform);
  /** Settles a field from the device, which is on the fixed image's grid. */
  void SettleField(const WholeImage & field);
  /** The settled transforms, after this map. */
  DeviceTransform Whole(const AffineMap & linear) const;
  void WarpMoving();
  Moments MomentsOf(const MetricImage & image, bool byMass) const;

  /** Of the points that count in both images. The mass is their share of the domain. */
  Moments Overlap(const AffineMap & linear) const;
  Moments Overlap(const MetricImage & moving, const DeviceTransform & transform) const;
  void RequireOverlap();
  double DomainShare() const;
  double PixelAt(unsigned int level) const { return std::ldexp(m_Pixel, static_cast<int>(level)); }
  void Begin(unsigned int level);
  void Report(unsigned int iteration, unsigned int iterations, double value);

  /** In itkOpenCLStart.cxx. */
  void Initialize();
  void ChooseMetric();
  AffineMap Aligning(bool byMass) const;
  std::vector<LinearKind> LeadingStages() const;
  Candidate BestStart(const std::vector<Start> & starts);
  /** Looks for a far better start than `usual` among all shifts and turns. */
  Start Search(const Candidate & usual);
  Trial Try(const AffineMap & start, const std::vector<LinearKind> & stages, unsigned int finestLevel);

  /** In itkOpenCLAgreement.cxx. The maps stand for m_Linear and m_Found. */
  EdgeCorrelation Edges(const AffineMap & linear, const AffineMap & found) const;
  double Agreement(const AffineMap & linear, const AffineMap & found) const { return this->Edges(linear, found).Value; }
  void RequireAgreement(double agreement);
  void JudgeLinearStages(bool isLast);
  void JudgeDemons(double before) const;
  void Refuse(const std::string & reason) const;

  /** In itkOpenCLStages.cxx. */
  void RunLinear(LinearKind kind, unsigned int finestLevel);
  void RunSpline();
  void RunDemons();
  WholeImage Unfolded(WholeImage field) const;

  /** How many pixels a deformation must reach beyond the fixed image. Later stages move points out there, and the
   * transform would tear where the deformation ends. */
  Extent Leeway() const;
  MetricSetup SetupAt(unsigned int level, MetricPoints points, bool hasMargins = false) const;
  void Descend(TransformBase & transform, const Descent & descent);

  /** The metric's value in nats, so that one penalty and one roughness suit all; and its slope. */
  std::pair<double, double> CostOf(double value) const;

  /** In itkOpenCLDenseStage.cxx. */
  void RunDense();
  DeviceImage Flow(const Fields & fields, DeviceImage field, unsigned int level);

  OpenCLContext & m_Context;
  const RegistrationOptions & m_Options;
  MetricKind m_Metric;
  unsigned int m_Dimension;
  TransformPrecision m_Precision;
  MetricImage m_Fixed;
  MetricImage m_Moving;
  ImageInfo m_Domain;
  double m_FixedVariance = 1;

  /** The moving image through the settled transforms; null until a stage needs it. */
  std::optional<MetricImage> m_Warped;
  std::vector<WholeImage> m_FixedLevels;
  std::vector<WholeImage> m_MovingLevels;
  std::vector<WholeImage> m_WarpedLevels;
  double m_Pixel = HUGE_VAL;
  unsigned int m_Levels = 1;

  TransformList m_Settled;
  /** The last of them, if that is a field. */
  WholeImage m_LastField;
  AffineMap m_Linear;
  LinearKind m_LinearKind = LinearKind::Translation;
  Moments m_Overlap;

  /** The first m_Linear, and the product of the linear stages since. */
  AffineMap m_Start;
  AffineMap m_Found;

  RegistrationResult m_Result;
  std::size_t m_Stage = 0;
  bool m_IsTrial = false;
  std::chrono::steady_clock::time_point m_LevelStart;
};
} // namespace itk::ocl::detail

#endif
