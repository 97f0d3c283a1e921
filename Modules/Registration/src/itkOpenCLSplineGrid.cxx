#include "itkOpenCLSplineGrid.h"

#include "itkOpenCLRegistrationImages.h"

#include <cmath>

namespace itk::ocl::detail
{
namespace
{
constexpr std::int64_t Order = 3;
}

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
} // namespace itk::ocl::detail
