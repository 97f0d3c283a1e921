#include "itkOpenCLEdgeCorrelation.h"

#include "vnl/vnl_matrix_fixed.h"
#include "vnl/vnl_trace.h"

namespace itk::ocl::detail
{
namespace
{
using Gradient = vnl_vector_fixed<double, 3>;
using Gradients = std::vector<Gradient>;
using Tensor = vnl_matrix_fixed<double, 3, 3>;

/** A gradient whose square is far below this share of the mean counts as no edge. */
constexpr double Faintest = 0.02;

/** By central differences, or by one-sided ones beside a point that is not `known`. */
Gradients GradientsOf(const std::vector<float> & values,
                      const std::vector<char> & known,
                      const std::vector<char> & counts,
                      const ImageInfo & lattice)
{
  const Extent & size = lattice.Largest.Size;
  Gradients gradients;
  Extent at{};
  for (std::size_t point = 0; point < values.size(); ++point)
  {
    Gradient gradient(0.0);
    for (unsigned int axis = 0; counts[point] != 0 && axis < lattice.Dimension; ++axis)
    {
      const std::int64_t stride = Product(size, 0, axis);
      const int before = at[axis] > 0 && known[point - stride] != 0 ? 1 : 0;
      const int after = at[axis] + 1 < size[axis] && known[point + stride] != 0 ? 1 : 0;
      gradient[axis] = (values[point + after * stride] - values[point - before * stride]) /
                       (std::max(before + after, 1) * lattice.Spacing[axis]);
    }
    if (counts[point] != 0)
    {
      gradients.push_back(gradient);
    }
    for (unsigned int axis = 0; axis < lattice.Dimension && ++at[axis] == size[axis]; ++axis)
    {
      at[axis] = 0;
    }
  }
  return gradients;
}

void Normalize(Gradients & gradients)
{
  double floor = std::numeric_limits<float>::min();
  for (const Gradient & gradient : gradients)
  {
    floor += Faintest * gradient.squared_magnitude() / static_cast<double>(gradients.size());
  }
  for (Gradient & gradient : gradients)
  {
    gradient /= std::sqrt(gradient.squared_magnitude() + floor);
  }
}

/** Of the gradients' outer products, less their traces, which say only that there is an edge. */
double Covariance(const Gradients & first, const Gradients & second, double axes)
{
  double products = 0;
  Tensor firstSum(0.0);
  Tensor secondSum(0.0);
  for (std::size_t i = 0; i < first.size(); ++i)
  {
    const double along = dot_product(first[i], second[i]);
    products += along * along - first[i].squared_magnitude() * second[i].squared_magnitude() / axes;
    firstSum += outer_product(first[i], first[i]);
    secondSum += outer_product(second[i], second[i]);
  }
  const double ofSums = vnl_trace(firstSum * secondSum) - vnl_trace(firstSum) * vnl_trace(secondSum) / axes;
  return products - ofSums / static_cast<double>(first.size());
}
} // namespace

EdgeCorrelation CorrelateEdges(const MetricSampler & lattice,
                               const MetricImage & fixed,
                               const MetricImage & moving,
                               const DeviceTransform & transform)
{
  const ImageInfo & grid = lattice.Points().Lattice;
  const MetricSampler::Mapping identity = lattice.Prepare(DeviceTransform(grid.Dimension));
  const MetricSampler::Mapping mapping = lattice.Prepare(transform);
  // A difference may reach beyond a mask, or a thin mask would leave none.
  const PointValues first = lattice.Sample(lattice.Prepare(MetricImage{ fixed.Image }), identity);
  const PointValues second = lattice.Sample(lattice.Prepare(MetricImage{ moving.Image }), mapping, first.Counts);
  const PointValues masked =
    lattice.Sample(lattice.Prepare(moving), mapping, lattice.Sample(lattice.Prepare(fixed), identity).Counts);
  const auto known = lattice.Lane().Read<char>(second.Counts, lattice.Count());
  const auto counts = lattice.Lane().Read<char>(masked.Counts, lattice.Count());
  const auto edgesOf = [&](const PointValues & image)
  {
    Gradients gradients = GradientsOf(lattice.Lane().Read<float>(image.Values, lattice.Count()), known, counts, grid);
    Normalize(gradients);
    return gradients;
  };
  const Gradients a = edgesOf(first);
  const Gradients b = edgesOf(second);
  const Extent & size = grid.Largest.Size;
  const auto axes = std::max<double>(2, std::count_if(size.begin(), size.end(), [](std::int64_t n) { return n > 1; }));
  const double spread = a.empty() ? 0 : Covariance(a, a, axes) * Covariance(b, b, axes);
  return { spread > 0 ? Covariance(a, b, axes) / std::sqrt(spread) : 0, static_cast<std::int64_t>(a.size()) };
}
} // namespace itk::ocl::detail
