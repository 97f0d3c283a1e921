// Whether the images support what a registration has found.

#include "itkOpenCLEdgeCorrelation.h"
#include "itkOpenCLRegistrationImages.h"
#include "itkOpenCLRegistrationRun.h"
#include "itkOpenCLSmallMatrix.h"
#include "itkOpenCLText.h"

namespace itk::ocl::detail
{
namespace
{
/** A finer lattice shows mostly noise and details that no linear transform aligns. */
constexpr std::int64_t MostPoints = 100000;

/** A search finds a correlation of about this, over the root of the number of points, between any two images. */
constexpr double Chance = 5;

/** How much agreement demons may lose, by following noise. */
constexpr double DemonsLoss = 0.05;

double Shortened(double value)
{
  return std::floor(100 * value) / 100;
}

/** An image's geometry, cut down to a box that holds a uniform mass of these moments. */
ImageInfo Around(ImageInfo image, const MetricSampler::Moments & moments)
{
  const AffineMap toIndex = AffineMap::PointToIndex(image);
  Bounds bounds{ toIndex(moments.Centre), toIndex(moments.Centre) };
  for (unsigned int axis = 0; axis < image.Dimension; ++axis)
  {
    for (unsigned int inSpace = 0; inSpace < image.Dimension; ++inSpace)
    {
      const double reach = 2 * std::abs(toIndex.Matrix[axis][inSpace]) * moments.Deviation[inSpace];
      bounds.Lower[axis] -= reach;
      bounds.Upper[axis] += reach;
    }
  }
  image.Largest = bounds.Pixels(image.Largest, 0, 1);
  return image;
}
} // namespace

double RegistrationRun::LeastAgreement() const
{
  // Edges line up by chance more easily in a plane.
  const Extent & size = m_Fixed.Image.Info.Largest.Size;
  return std::count(size.begin(), size.end(), 1) > 1 ? 0.25 : 0.2;
}

EdgeCorrelation RegistrationRun::Edges(const AffineMap & linear, const AffineMap & found) const
{
  const DeviceTransform transform = this->Whole(linear);
  const Moments overlap = this->Overlap(m_Moving, transform);
  EdgeCorrelation best;
  for (std::size_t level = m_FixedLevels.size(); overlap.Mass > 0 && level-- > 0;)
  {
    const ImageInfo lattice = Around(m_FixedLevels[level].Info, overlap);
    if (lattice.Largest.Pixels() > MostPoints)
    {
      break;
    }
    MetricImage fixed = m_Fixed;
    MetricImage moving = m_Moving;
    fixed.Image = m_FixedLevels[level];
    moving.Image = m_MovingLevels[level];
    const EdgeCorrelation edges = CorrelateEdges({ m_Context, { lattice }, m_Precision }, fixed, moving, transform);
    const double chance = Chance / std::sqrt(std::max(1.0, static_cast<double>(edges.Count)));
    const double agreement = edges.Value / ConditionNumber(found.Matrix, m_Dimension) - chance;
    best = agreement > best.Value ? EdgeCorrelation{ agreement, edges.Count, edges.Polarity } : best;
  }
  return best;
}

void RegistrationRun::Refuse(const std::string & reason) const
{
  if (!m_Options.Force)
  {
    throw OpenCLError(Text(
      "The images do not support the result. ", reason, " To keep it anyway, use --force (in Python, force=True)."));
  }
}

void RegistrationRun::RequireAgreement(double agreement)
{
  m_Result.Agreement = std::min(m_Result.Agreement, agreement);
  if (agreement < this->LeastAgreement())
  {
    const double distortion = ConditionNumber(m_Found.Matrix, m_Dimension);
    this->Refuse(Text("The agreement of their edges is ",
                      Shortened(agreement),
                      ", where a match has ",
                      this->LeastAgreement(),
                      " or more",
                      distortion > 1.5
                        ? Text(", and one direction is stretched ", Shortened(distortion), " times as much as another")
                        : "",
                      ". They may show different things, or need an initial transform, masks",
                      m_Metric == MetricKind::Mattes ? "" : ", the metric mattes",
                      " or other stages."));
  }
}

void RegistrationRun::JudgeLinearStages(bool isLast)
{
  double agreement = this->Agreement(m_Linear, m_Found);
  const bool isAffine = m_LinearKind == LinearKind::Affine;
  const bool isFair = agreement >= this->LeastAgreement() / 2;
  // A weak result may still be the best of its kind: a translation between images that are also turned, an affine map
  // between two people's organs, or the mere start of a deformation. Another kind of fit then shows that they match.
  if (agreement < this->LeastAgreement() &&
      (isAffine ? isFair && this->Agreement(m_Linear, {}) >= this->LeastAgreement() : isFair || !isLast))
  {
    AffineMap linear = isAffine ? m_Start : m_Linear;
    for (const LinearKind kind : { LinearKind::Rigid, LinearKind::Affine })
    {
      if (agreement < this->LeastAgreement() && kind != m_LinearKind)
      {
        const Trial trial = this->Try(linear, { kind }, m_Levels > 1 ? 1 : 0);
        agreement = std::max(agreement, this->Agreement(trial.Linear, trial.Found));
        linear = trial.Linear;
      }
    }
  }
  this->RequireAgreement(agreement);
}

void RegistrationRun::JudgeDemons(double before) const
{
  if (const double after = this->Agreement(m_Linear, {}); after < before - DemonsLoss)
  {
    this->Refuse(Text("Demons lowered the agreement of their edges from ",
                      Shortened(before),
                      " to ",
                      Shortened(after),
                      ", as they do for unlike contrasts. Use the stage dense or bspline."));
  }
}
} // namespace itk::ocl::detail
