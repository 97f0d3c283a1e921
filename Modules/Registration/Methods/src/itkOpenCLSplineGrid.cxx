#include "itkOpenCLSplineGrid.h"

#include "itkOpenCLItkTransforms.h"
#include "itkOpenCLRegistrationImages.h"
#include "itkOpenCLSmallMatrix.h"
#include "vnl/vnl_cross.h"

#include <cmath>

namespace itk::ocl::detail
{
namespace
{
constexpr std::int64_t Order = 3;

using Edge = vnl_vector_fixed<double, 3>;

/** Compression() is 0 above this share of a volume. */
constexpr double FreeVolume = 0.25;

/** Edges that have changed by less than this share of their length span more than that. */
constexpr double HarmlessStrain = 0.3;

/** Marks at least those cells, by their first node, that have an edge of more than the harmless strain. */
std::vector<char> NearStrain(const ImageInfo & grid, const SplineGrid::Coefficients & coefficients)
{
  const Extent & size = grid.Largest.Size;
  const std::int64_t nodes = grid.Largest.Pixels();
  const double limit = std::pow(HarmlessStrain * grid.Spacing[0], 2);
  const double * x = coefficients.data_block();
  const double * y = x + nodes;
  const double * z = grid.Dimension > 2 ? y + nodes : y;
  std::vector<char> marks(nodes);
  for (unsigned int axis = 0; axis < grid.Dimension; ++axis)
  {
    const std::int64_t stride = Product(size, 0, axis);
    for (std::int64_t block = 0; block < nodes; block += stride * size[axis])
    {
      for (std::int64_t i = block; i < block + stride * (size[axis] - 1); ++i)
      {
        const auto squared = [&](const double * values) { return std::pow(values[i + stride] - values[i], 2); };
        marks[i] = squared(x) + squared(y) + squared(z) > limit ? char{ 1 } : marks[i];
      }
    }
  }
  for (unsigned int axis = 0; axis < grid.Dimension; ++axis)
  {
    const std::int64_t stride = Product(size, 0, axis);
    for (std::int64_t i = 0; i + stride < nodes; ++i)
    {
      marks[i] = std::max(marks[i], marks[i + stride]);
    }
  }
  return marks;
}
} // namespace

SplineGrid::SplineGrid(const ImageInfo & image, double spacing, unsigned int level)
  : m_Nodes(image)
{
  const std::int64_t factor = std::int64_t{ 1 } << level;
  m_Nodes.Largest = { {}, { 1, 1, 1, 1 } };
  m_Nodes.Origin = CornerOf(image);
  Coordinates first{};
  for (unsigned int axis = 0; axis < image.Dimension; ++axis)
  {
    const double needed = LengthOf(image, axis) / spacing;
    const auto cells = static_cast<std::int64_t>(std::max(1.0, std::ceil(needed - 1e-9)));
    m_Nodes.Largest.Size[axis] = DivideUp(cells, factor) + Order;
    m_Nodes.Spacing[axis] = spacing * static_cast<double>(factor);
    first[axis] = -1 - (static_cast<double>(cells) - needed) / static_cast<double>(2 * factor);
  }
  m_Nodes.Origin = AffineMap::IndexToPoint(m_Nodes)(first);
}

std::int64_t SplineGrid::Cells() const
{
  std::int64_t cells = 1;
  for (unsigned int axis = 0; axis < m_Nodes.Dimension; ++axis)
  {
    cells *= m_Nodes.Largest.Size[axis] - Order;
  }
  return cells;
}

SplineGrid::Coefficients SplineGrid::Refined(const SplineGrid & coarser, Coefficients coefficients) const
{
  Extent size = coarser.m_Nodes.Largest.Size;
  for (unsigned int axis = 0; axis < m_Nodes.Dimension; ++axis)
  {
    const std::int64_t stride = Product(size, 0, axis);
    const std::int64_t from = size[axis];
    const std::int64_t to = size[axis] = m_Nodes.Largest.Size[axis];
    Coefficients fine(Product(size, 0, Axes) * m_Nodes.Dimension);
    for (std::int64_t i = 0; i < static_cast<std::int64_t>(fine.size()); ++i)
    {
      // Both grids have their second node at the domain's edge, so the odd nodes lie on coarse ones.
      const std::int64_t node = i / stride % to;
      const double * c = &coefficients[(i / stride / to * from + node / 2) * stride + i % stride];
      fine[i] = node % 2 == 0 ? (c[0] + c[stride]) / 2 : (c[0] + 6 * c[stride] + c[2 * stride]) / 8;
    }
    coefficients = std::move(fine);
  }
  return coefficients;
}

double SplineGrid::Bending(const Coefficients & coefficients, double weight, Coefficients & gradient) const
{
  const Extent & size = m_Nodes.Largest.Size;
  const std::int64_t rows = static_cast<std::int64_t>(coefficients.size()) / size[0];
  weight /= m_Nodes.Spacing[0] * m_Nodes.Spacing[0] * static_cast<double>(m_Nodes.Largest.Pixels());
  double energy = 0;
  for (unsigned int first = 0; first < m_Nodes.Dimension; ++first)
  {
    for (unsigned int second = first; second < m_Nodes.Dimension; ++second)
    {
      const std::int64_t a = Product(size, 0, first);
      const std::int64_t b = Product(size, 0, second);
      const double share = first == second ? weight : 2 * weight;
      Extent end = size;
      --end[first];
      --end[second];
      for (std::int64_t row = 0; row < rows; ++row)
      {
        const bool isInside = row % size[1] < end[1] && row / size[1] % size[2] < end[2];
        for (std::int64_t i = row * size[0]; isInside && i < row * size[0] + end[0]; ++i)
        {
          const double bend = coefficients[i + a + b] - coefficients[i + a] - coefficients[i + b] + coefficients[i];
          const double slope = 2 * share * bend;
          energy += share * bend * bend;
          gradient[i] += slope;
          gradient[i + a] -= slope;
          gradient[i + b] -= slope;
          gradient[i + a + b] += slope;
        }
      }
    }
  }
  return energy;
}

double SplineGrid::Compression(const Coefficients & coefficients, double weight, Coefficients & gradient) const
{
  const unsigned int dimension = m_Nodes.Dimension;
  const Extent & size = m_Nodes.Largest.Size;
  const std::int64_t nodes = m_Nodes.Largest.Pixels();
  const std::array<std::int64_t, 3> strides{ 1, size[0], size[0] * size[1] };
  const double spacing = m_Nodes.Spacing[0];
  const auto axes = MatrixOf({ m_Nodes.Direction });
  const double restingVolume = Determinant(m_Nodes.Direction);
  weight /= static_cast<double>(nodes << dimension);

  // A cell's corners are numbered with a bit for each axis, and an edge by its axis and its lower corner.
  const auto nodeAt = [&](unsigned int corner)
  { return (corner & 1U) + (corner >> 1U & 1U) * strides[1] + (corner >> 2U) * strides[2]; };
  const auto strainOf = [&](std::int64_t node, unsigned int axis)
  {
    Edge strain(0.0);
    for (unsigned int component = 0; component < dimension; ++component)
    {
      const double * values = &coefficients[component * nodes + node];
      strain[component] = (values[strides[axis]] - values[0]) / spacing;
    }
    return strain;
  };
  double energy = 0;
  const auto addCorner = [&](std::int64_t cell, unsigned int corner)
  {
    std::array<std::int64_t, 3> from{};
    std::array<Edge, 3> edges{ axes.get_column(0), axes.get_column(1), axes.get_column(2) };
    for (unsigned int axis = 0; axis < dimension; ++axis)
    {
      from[axis] = cell + nodeAt(corner & ~(1U << axis));
      edges[axis] += strainOf(from[axis], axis);
    }
    const double volume = dot_product(edges[0], vnl_cross_3d(edges[1], edges[2])) / restingVolume;
    if (volume >= FreeVolume || volume <= 0)
    {
      energy += volume <= 0 ? HUGE_VAL : 0;
      return;
    }
    const double excess = FreeVolume / volume - 1;
    energy += weight * excess * excess;
    const double slope = -2 * weight * excess * FreeVolume / (volume * volume * restingVolume * spacing);
    for (unsigned int axis = 0; axis < dimension; ++axis)
    {
      const Edge face = vnl_cross_3d(edges[(axis + 1) % 3], edges[(axis + 2) % 3]);
      for (unsigned int component = 0; component < dimension; ++component)
      {
        gradient[component * nodes + from[axis] + strides[axis]] += slope * face[component];
        gradient[component * nodes + from[axis]] -= slope * face[component];
      }
    }
  };

  // Most cells are far from folding, and looking at all their corners would take longer than the metric on a GPU.
  const std::vector<char> isNear = NearStrain(m_Nodes, coefficients);
  for (std::int64_t row = 0; row < nodes / size[0]; ++row)
  {
    const bool hasCells = row % size[1] + 1 < size[1] && (dimension == 2 || row / size[1] + 1 < size[2]);
    for (std::int64_t cell = row * size[0]; hasCells && cell + 1 < (row + 1) * size[0]; ++cell)
    {
      for (unsigned int corner = 0; isNear[cell] != 0 && corner < 1U << dimension; ++corner)
      {
        addCorner(cell, corner);
      }
    }
  }
  return energy;
}
} // namespace itk::ocl::detail
