#include "itkOpenCLLocalCorrelation.h"

#include "itkOpenCLMetricDerivative.h"
#include "itkOpenCLSeparableConvolution.h"
#include "itkOpenCLText.h"

namespace itk::ocl::detail
{
namespace
{
/** What spreadProducts writes for a point. */
constexpr unsigned int WindowTerms = 6;
} // namespace

LocalCorrelation::LocalCorrelation(const MetricSampler & sampler,
                                   const MetricSetup & setup,
                                   const std::vector<double> & weights)
  : m_Sampler(sampler)
  , m_Source(sampler.Source("LocalCorrelation", setup.Fixed.Image.Info.Pixel.Type, setup.Moving.Image.Info.Pixel.Type))

  , m_AddedVariance(setup.AddedVariance)
  , m_IsSharp(setup.IsSharp)
  , m_Weights(weights.empty() ? OpenCLBuffer() : sampler.Lane().RealTable(weights, sampler.Precision().Geometry))
{
  const Box & lattice = sampler.Points().Lattice.Largest;
  for (unsigned int axis = 0; axis < sampler.Dimension(); ++axis)
  {
    const std::int64_t radius = std::min(setup.Radius[axis], lattice.Size[axis] - 1);
    m_Boxes.emplace_back(2 * radius + 1, 1.0);
    m_Border[axis] = radius > 0 ? 1 : 0;
  }
  const std::uint64_t most = sampler.Lane().Capabilities().MaximumElements / WindowTerms;
  if (static_cast<std::uint64_t>(lattice.Padded(m_Border).Pixels()) > most)
  {
    throw OpenCLOutOfMemoryError(Text(
      "Local correlation takes at most ", most, " points, but has ", lattice.Pixels(), ". Shrink the fixed image."));
  }
}

OpenCLBuffer LocalCorrelation::Compare(const MetricSampler::Arguments & values,
                                       double epsilon,
                                       MetricOutcome & outcome) const
{
  const Queue & queue = m_Sampler.Lane();
  const ScalarType real = m_Sampler.Precision().Geometry;
  const Box & lattice = m_Sampler.Points().Lattice.Largest;
  const auto launch = [&](const char * kernel, const Box & grid, const MetricSampler::Arguments & own)
  {
    queue.Kernel(m_Source, kernel)
      .Launch(VoxelItems(queue, grid), Joined({ values, { ToInt4(lattice.Size), ToInt4(m_Border) }, own }));
  };
  DeviceImage terms(queue, { real, WindowTerms }, lattice.Padded(m_Border));
  OpenCLBuffer spare = queue.Allocate(terms.GetSize());
  launch("spreadProducts", terms.Region, { terms });
  ConvolveInTurns(queue, terms, spare, m_Boxes);

  const DeviceImage scores(queue, { real }, lattice);
  OpenCLBuffer pulls = queue.Allocate(scores.GetSize());
  if (m_AddedVariance == 0)
  {
    launch("scoreAsItk", lattice, { terms, m_Weights, m_Sampler.Real(epsilon), scores, pulls });
  }
  else
  {
    DeviceImage slopes(spare, { real, 3 }, terms.Region);
    launch("scoreWindows", terms.Region, { terms, m_Sampler.Real(m_AddedVariance), m_IsSharp, scores, slopes });
    ConvolveInTurns(queue, slopes, terms, m_Boxes);
    launch("pullWindows", lattice, { slopes, pulls });
  }
  const std::vector<double> sums = m_Sampler.Sum(
    m_Sampler.Source("MetricSums", real, real),
    "sumValues",
    ValueSums,
    { values.front(), scores, m_Weights.IsNull() ? scores : m_Weights, m_Sampler.Real(0), m_Sampler.Real(0) });
  outcome.Count = static_cast<std::uint64_t>(sums[m_Weights.IsNull() ? Points : Moving]);
  outcome.Value = outcome.Count > 0 ? -sums[Fixed] / static_cast<double>(outcome.Count) : 0;
  return pulls;
}
} // namespace itk::ocl::detail
