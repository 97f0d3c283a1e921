// What a registration chooses by trial: its start and its metric.

#include "itkOpenCLRegistrationRun.h"
#include "itkOpenCLWideSearch.h"

namespace itk::ocl::detail
{
namespace
{
/** The agreements from which a start is taken to have the right shift, and the right turn. A head that faces backwards
 * still reaches 0.66. */
constexpr double SureShift = 0.6;
constexpr double SureTurn = 0.8;

/** A wide search finds some agreement between any two images, so its start needs this much, and this lead. */
constexpr double LeastFound = 0.3;
constexpr double LeastLead = 0.12;

/** About how far apart two maps put the points of a mass. */
double Distance(const AffineMap & a, const AffineMap & b, const MetricSampler::Moments & mass)
{
  double distance = 0;
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    for (const double side : { -1.0, 1.0 })
    {
      Coordinates point = mass.Centre;
      point[axis] += side * mass.Deviation[axis];
      const Coordinates first = a(point);
      const Coordinates second = b(point);
      distance = std::max(distance, std::hypot(first[0] - second[0], first[1] - second[1], first[2] - second[2]));
    }
  }
  return distance;
}
} // namespace

AffineMap RegistrationRun::Aligning(bool byMass) const
{
  // One mask alone has no counterpart to be aligned with.
  const bool usesMasks = m_Options.FixedMask && m_Options.MovingMask;
  const auto centreOf = [&](const MetricImage & image)
  { return this->MomentsOf(usesMasks ? image : MetricImage{ image.Image }, byMass).Centre; };
  const Coordinates from = centreOf(m_Fixed);
  const Coordinates to = centreOf(m_Moving);
  AffineMap map;
  std::transform(to.begin(), to.end(), from.begin(), map.Offset.begin(), std::minus<>());
  return map;
}

RegistrationRun::Trial RegistrationRun::Try(const AffineMap & start,
                                            const std::vector<LinearKind> & stages,
                                            unsigned int finestLevel)
{
  const auto state = std::tuple(m_Linear, m_Found, m_Overlap, m_Result.Levels);
  m_IsTrial = true;
  m_Linear = start;
  m_Found = {};
  m_Overlap = this->Overlap(m_Linear);
  Trial trial;
  for (auto stage = stages.begin(); stage != stages.end() && m_Overlap.Mass > 0; ++stage)
  {
    this->RunLinear(*stage, finestLevel);
    trial.InitialValue = m_Result.Levels.back().InitialValue;
    trial.Value = m_Result.Levels.back().FinalValue;
    m_Overlap = this->Overlap(m_Linear);
  }
  trial.Linear = m_Linear;
  trial.Found = m_Found;
  trial.Overlap = m_Overlap;
  m_IsTrial = false;
  std::tie(m_Linear, m_Found, m_Overlap, m_Result.Levels) = state;
  return trial;
}

std::vector<LinearKind> RegistrationRun::LeadingStages() const
{
  std::vector<LinearKind> stages;
  for (std::size_t i = 0; i < m_Options.Stages.size() && LinearKindOf(m_Options.Stages[i]); ++i)
  {
    stages.push_back(LinearKindOf(m_Options.Stages[i]).value_or(LinearKind::Affine));
  }
  return stages;
}

RegistrationRun::Candidate RegistrationRun::BestStart(const std::vector<Start> & starts)
{
  const std::vector<LinearKind> stages = this->LeadingStages();
  const auto isSupported = [&](const Candidate & candidate) { return candidate.Agreement >= this->LeastAgreement(); };

  // Starts that lead to one place at the coarsest level count as one. Mostly that leaves no choice to make.
  const std::vector<LinearKind> first(stages.begin(), stages.begin() + (stages.empty() ? 0 : 1));
  std::vector<Candidate> candidates;
  for (const Start & start : starts)
  {
    const Trial trial = this->Try(start.Map, first, m_Levels - 1);
    const auto isAlike = [&](const Candidate & other)
    { return Distance(trial.Linear, other.Linear, trial.Overlap) < this->PixelAt(m_Levels - 1) / 4; };
    if (trial.Overlap.Mass > 0 && std::none_of(candidates.begin(), candidates.end(), isAlike))
    {
      candidates.push_back({ start, trial });
    }
  }
  for (Candidate & candidate : candidates)
  {
    candidate.Agreement = this->Agreement(candidate.Linear, candidate.Found);
    candidate.Agreement =
      candidates.size() > 1 ? std::max(this->Agreement(candidate.Map, {}), candidate.Agreement) : candidate.Agreement;
  }
  if (candidates.size() < 2)
  {
    return candidates.empty() ? Candidate{ starts.back(), {} } : candidates.front();
  }

  // The coarsest level says little about a narrow overlap, so all but clear losers go through the linear stages.
  std::vector<Candidate> finalists;
  for (const Candidate & candidate : candidates)
  {
    const auto beatsIt = [&](const Candidate & other)
    { return isSupported(other) && !isSupported(candidate) && other.Value < candidate.Value; };
    if (std::none_of(candidates.begin(), candidates.end(), beatsIt))
    {
      finalists.push_back(candidate);
    }
  }
  for (Candidate & finalist : finalists)
  {
    if (finalists.size() > 1 && !stages.empty())
    {
      static_cast<Trial &>(finalist) = this->Try(finalist.Map, stages, 0);
      finalist.Agreement = this->Agreement(finalist.Linear, finalist.Found);
    }
  }

  // A small overlap flatters every metric, so a value counts only if the edges agree about as well as they do anywhere.
  double most = 0;
  for (const Candidate & finalist : finalists)
  {
    most = std::max(most, finalist.Agreement);
  }
  const double enough = std::max(most - 0.1, most >= this->LeastAgreement() ? this->LeastAgreement() : 0);
  const auto rank = [&](const Candidate & finalist) { return std::pair(finalist.Agreement < enough, finalist.Value); };
  return *std::min_element(
    finalists.begin(), finalists.end(), [&](const Candidate & a, const Candidate & b) { return rank(a) < rank(b); });
}

RegistrationRun::Start RegistrationRun::Search(const Candidate & usual)
{
  const std::vector<LinearKind> stages = this->LeadingStages();
  const std::vector<LinearKind> first(stages.begin(), stages.begin() + (stages.empty() ? 0 : 1));
  const bool mayTurn =
    std::any_of(stages.begin(), stages.end(), [](LinearKind kind) { return kind != LinearKind::Translation; });
  const WideSearch search(m_Context, m_FixedLevels, m_MovingLevels, m_Precision);
  Start best = usual;
  double needed = m_Options.Initialization == "search" ? -1 : std::max(LeastFound, usual.Agreement + LeastLead);
  const auto consider = [&](const std::vector<AffineMap> & maps)
  {
    for (const AffineMap & map : maps)
    {
      if (usual.Overlap.Mass > 0 && Distance(map, usual.Linear, usual.Overlap) < this->PixelAt(m_Levels - 1))
      {
        continue;
      }
      const Trial trial = this->Try(map, first, m_Levels - 1);
      const double agreement = std::max(this->Agreement(map, {}), this->Agreement(trial.Linear, trial.Found));
      if (agreement > needed)
      {
        best = { "search", map };
        needed = agreement;
      }
    }
  };
  if (usual.Agreement < SureShift)
  {
    consider(search.Shifts());
  }
  if (mayTurn && (best.Name == "search" ? needed : usual.Agreement) < SureTurn)
  {
    consider(m_Dimension == 2 ? search.TurnsInPlane()
                              : search.TurnsInSpace(this->MomentsOf(MetricImage{ m_Fixed.Image }, true),
                                                    this->MomentsOf(MetricImage{ m_Moving.Image }, true)));
  }
  return best;
}

void RegistrationRun::ChooseMetric()
{
  // Where a smooth image grows or shrinks, its values change as if by another contrast. Mutual information takes no
  // offence at that, and even gains by it. Correlation then leads from its optimum to one that explains far more.
  const Trial byMattes = this->Try(m_Linear, { LinearKind::Affine }, m_Levels - 1);
  m_Metric = MetricKind::Correlation;
  const Trial byCorrelation = this->Try(byMattes.Linear, { LinearKind::Affine }, m_Levels - 1);
  // The value is minus the share of the variance that is explained.
  const bool isFarBetter = 1 + byCorrelation.InitialValue > 2 * (1 + byCorrelation.Value) && byCorrelation.Value < -0.9;
  m_Metric = isFarBetter ? MetricKind::Correlation : MetricKind::Mattes;
}

void RegistrationRun::Initialize()
{
  if (m_Options.InitialTransform)
  {
    m_Result.Initialization = "transform";
    const std::optional<AffineMap> linear = DeviceTransform(*m_Options.InitialTransform).AsAffine();
    m_Linear = linear.value_or(AffineMap());
    m_Settled = linear ? TransformList() : PartsOf(*m_Options.InitialTransform);
    return;
  }
  m_Result.WereApart = this->Overlap(AffineMap()).Mass == 0;
  std::vector<Start> starts;
  for (const std::string name : { "headers", "moments", "centers" })
  {
    if (m_Options.Initialization == "auto" || m_Options.Initialization == name)
    {
      starts.push_back({ name, name == "headers" ? AffineMap() : this->Aligning(name == "moments") });
    }
  }
  this->WarpMoving();
  Start start = starts.empty() ? this->Search({ { "search", this->Aligning(true) }, {} }) : starts.front();
  if (starts.size() > 1)
  {
    const Candidate usual = this->BestStart(starts);
    start = this->LeadingStages().empty() ? Start(usual) : this->Search(usual);
  }
  m_Result.Initialization = start.Name;
  m_Linear = start.Map;
}
} // namespace itk::ocl::detail
