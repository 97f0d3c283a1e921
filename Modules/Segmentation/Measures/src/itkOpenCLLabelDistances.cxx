#include "itkOpenCLLabelDistances.h"

#include "itkOpenCLDistancesAt.h"
#include "itkOpenCLLabelSurfaces.h"

#include <cmath>

namespace itk::ocl::detail
{
namespace
{
/** Files hold spacings as floats, so a distance that is meant to equal the tolerance may be a little more. */
constexpr double SpacingSlack = 1 + 1e-6;

/** In fixed point, so that the order of the values does not matter. */
double SumOf(const std::vector<double> & values)
{
  const double most = *std::max_element(values.begin(), values.end());
  const double scale = most > 0 ? std::ldexp(1.0, 61 - std::ilogb(most)) : 1;
  std::uint64_t upper = 0;
  std::uint64_t lower = 0;
  for (const double value : values)
  {
    const auto fixed = static_cast<std::int64_t>(value * scale);
    upper += fixed >> 31;
    lower += fixed & 0x7FFFFFFF;
  }
  return (static_cast<double>(upper) * 0x1p31 + static_cast<double>(lower)) / scale;
}

/** Interpolated as NumPy does. */
double Percentile95(std::vector<double> & values)
{
  const double place = 0.95 * static_cast<double>(values.size() - 1);
  const auto below = values.begin() + static_cast<std::ptrdiff_t>(place);
  std::nth_element(values.begin(), below, values.end());
  const double above = below + 1 == values.end() ? *below : *std::min_element(below + 1, values.end());
  return *below + (above - *below) * (place - std::floor(place));
}
} // namespace

Summary DistancesBetween(Evaluator & evaluator, const NodePointer & from, const NodePointer & to, bool usesSpacing)
{
  const ScalarType real = HasDouble(evaluator.Context()) ? ScalarType::Double : ScalarType::Float;
  Reducer distances(evaluator, DistancesAt(from, to, real, usesSpacing));
  return Summary::Moments(distances);
}

std::vector<LabelScores> ScoreLabels(Evaluator & evaluator,
                                     const Nodes & images,
                                     const std::vector<std::vector<std::uint64_t>> & keys,
                                     std::optional<double> tolerance)
{
  std::vector<LabelScores> scores(keys.front().size(), { 0, 0, 0, 0 });
  std::vector<double> pixels(scores.size());
  const auto take = [&](std::size_t set, double largest, std::vector<double> & distances)
  {
    LabelScores & own = scores[set / 2];
    own.Hausdorff = std::max(own.Hausdorff, largest);
    if (tolerance)
    {
      const auto isNear = [limit = *tolerance * SpacingSlack](double distance) { return distance <= limit; };
      pixels[set / 2] += static_cast<double>(distances.size());
      own.SurfaceDice += static_cast<double>(std::count_if(distances.begin(), distances.end(), isNear));
      own.MeanDistance += SumOf(distances);
      own.Hausdorff95 = std::max(own.Hausdorff95, Percentile95(distances));
    }
  };
  LabelSurfaces(evaluator, images, keys).Search(tolerance.has_value(), take);
  for (std::size_t i = 0; tolerance && i < scores.size(); ++i)
  {
    scores[i].MeanDistance /= pixels[i];
    scores[i].SurfaceDice /= pixels[i];
  }
  return scores;
}

std::vector<double> FeretDiameters(Evaluator & evaluator,
                                   const NodePointer & labels,
                                   const std::vector<std::uint64_t> & keys)
{
  std::vector<double> diameters(keys.size());
  LabelSurfaces(evaluator, { labels }, { keys })
    .Search(false, [&](std::size_t set, double largest, std::vector<double> &) { diameters[set] = largest; });
  return diameters;
}
} // namespace itk::ocl::detail
