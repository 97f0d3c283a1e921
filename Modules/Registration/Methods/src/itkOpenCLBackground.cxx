#include "itkOpenCLBackground.h"

#include "itkOpenCLRegistrationImages.h"

#include <numeric>

namespace itk::ocl::detail
{
namespace
{
using Values = std::vector<float>;

/** Finite values, from all over an image and from its border alone. */
struct Probes
{
  Values All;
  Values Border;
};

Probes ProbesOf(OpenCLContext & context, const WholeImage & image, TransformPrecision precision)
{
  const MetricSampler sampler(context, PointsOver(image.Info, 16384), precision);
  const PointValues sampled =
    sampler.Sample(sampler.Prepare(MetricImage{ image, true }), sampler.Prepare(DeviceTransform(sampler.Dimension())));
  const auto values = sampler.Lane().Read<float>(sampled.Values, sampler.Count());
  const auto counts = sampler.Lane().Read<char>(sampled.Counts, sampler.Count());
  const Extent & size = sampler.Points().Lattice.Largest.Size;
  Probes probes;
  for (cl_int i = 0; i < sampler.Count(); ++i)
  {
    if (counts[i] == 0 || !std::isfinite(values[i]))
    {
      continue;
    }
    probes.All.push_back(values[i]);
    bool isOnBorder = false;
    for (unsigned int axis = 0; axis < sampler.Dimension(); ++axis)
    {
      const std::int64_t at = i / Product(size, 0, axis) % size[axis];
      isOnBorder = isOnBorder || (size[axis] > 2 && (at == 0 || at == size[axis] - 1));
    }
    if (isOnBorder)
    {
      probes.Border.push_back(values[i]);
    }
  }
  return probes;
}

double Quantile(Values & values, double share)
{
  const auto place = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<double>(values.size()));
  std::nth_element(values.begin(), place, values.end());
  return *place;
}

double Mean(const Values & values)
{
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}
} // namespace

double BackgroundOf(OpenCLContext & context, const WholeImage & image, TransformPrecision precision)
{
  Probes probes = ProbesOf(context, image, precision);
  if (probes.All.empty())
  {
    return 0;
  }
  const double lowest = Quantile(probes.All, 0.001);
  const double highest = Quantile(probes.All, 0.999);
  const double band = (highest - lowest) / 5;
  Values dark;
  Values bright;
  for (const float value : probes.Border)
  {
    if (value <= lowest + band || value >= highest - band)
    {
      (value <= lowest + band ? dark : bright).push_back(value);
    }
  }
  // Light is never negative.
  if (lowest > -band && 4 * bright.size() > probes.Border.size() && Mean(probes.Border) > Mean(probes.All))
  {
    return Quantile(bright, 0.5);
  }
  // A crop from inside the body has no background of its own, and what an MR has just above 0 is noise.
  const double darkest = 8 * dark.size() > probes.Border.size() ? Quantile(dark, 0.5) : std::min(lowest, 0.0);
  return std::abs(darkest) < (highest - lowest) / 20 ? 0 : darkest;
}
} // namespace itk::ocl::detail
