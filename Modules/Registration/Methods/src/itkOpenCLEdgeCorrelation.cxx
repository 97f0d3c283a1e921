#include "itkOpenCLEdgeCorrelation.h"

namespace itk::ocl::detail
{
namespace
{
using Gradient = std::array<double, 3>;
using Gradients = std::vector<Gradient>;
using Tensor = std::array<Gradient, 3>;

double Dot(const Gradient & a, const Gradient & b)
{
  return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/** A gradient whose square is far below this share of the mean counts as no edge. */
constexpr double Faintest = 0.02;

/** By central differences, or by one-sided ones beside a point that is not `known`. */
Gradients GradientsOf(const std::vector<float> & values,
                      const std::vector<char> & known,
                      const std::vector<char> & counts,
                      const ImageInfo & lattice)
{
  const Extent & size = lattice.Largest.Size;
  const Extent strides{ 1, size[0], size[0] * size[1], 0 };
  Gradients gradients;
  gradients.reserve(values.size());
  Extent at{};
  for (std::size_t point = 0; point < values.size(); ++point)
  {
    Gradient gradient{};
    for (unsigned int axis = 0; counts[point] != 0 && axis < lattice.Dimension; ++axis)
    {
      const std::int64_t stride = strides[axis];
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

/** Gives the sum of their outer products afterwards. */
Tensor Normalize(Gradients & gradients)
{
  double squares = 0;
  for (const Gradient & gradient : gradients)
  {
    squares += Dot(gradient, gradient);
  }
  const double floor = std::numeric_limits<float>::min() + Faintest * squares / static_cast<double>(gradients.size());
  Tensor sum{};
  for (Gradient & gradient : gradients)
  {
    const double factor = 1 / std::sqrt(Dot(gradient, gradient) + floor);
    gradient = { gradient[0] * factor, gradient[1] * factor, gradient[2] * factor };
    for (std::size_t row = 0; row < 3; ++row)
    {
      sum[row] = { sum[row][0] + gradient[row] * gradient[0],
                   sum[row][1] + gradient[row] * gradient[1],
                   sum[row][2] + gradient[row] * gradient[2] };
    }
  }
  return sum;
}

struct Edges
{
  Gradients Directions;
  Tensor Sum;
};

double PolarityOf(const Gradients & first, const Gradients & second)
{
  double balance = 0;
  double total = std::numeric_limits<double>::min();
  for (std::size_t i = 0; i < first.size(); ++i)
  {
    // A high power leaves out the edges that cross by chance.
    const double along = Dot(first[i], second[i]);
    const double fourth = along * along * along * along;
    balance += std::copysign(fourth * fourth, along);
    total += fourth * fourth;
  }
  return balance / total;
}

/** Of the gradients' outer products, less their traces, which say only that there is an edge. */
double Covariance(const Edges & first, const Edges & second, double axes)
{
  double along = 0;
  double lengths = 0;
  for (std::size_t i = 0; i < first.Directions.size(); ++i)
  {
    const Gradient & a = first.Directions[i];
    const Gradient & b = second.Directions[i];
    along += Dot(a, b) * Dot(a, b);
    lengths += Dot(a, a) * Dot(b, b);
  }
  const auto trace = [](const Tensor & sum) { return sum[0][0] + sum[1][1] + sum[2][2]; };
  const double ofSums = Dot(first.Sum[0], second.Sum[0]) + Dot(first.Sum[1], second.Sum[1]) +
                        Dot(first.Sum[2], second.Sum[2]) - trace(first.Sum) * trace(second.Sum) / axes;
  return along - lengths / axes - ofSums / static_cast<double>(first.Directions.size());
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
    const Tensor sum = Normalize(gradients);
    return Edges{ std::move(gradients), sum };
  };
  const Edges a = edgesOf(first);
  const Edges b = edgesOf(second);
  const Extent & size = grid.Largest.Size;
  const auto axes = std::max<double>(2, std::count_if(size.begin(), size.end(), [](std::int64_t n) { return n > 1; }));
  const double spread = a.Directions.empty() ? 0 : Covariance(a, a, axes) * Covariance(b, b, axes);
  return { spread > 0 ? Covariance(a, b, axes) / std::sqrt(spread) : 0,
           static_cast<std::int64_t>(a.Directions.size()),
           PolarityOf(a.Directions, b.Directions) };
}
} // namespace itk::ocl::detail
