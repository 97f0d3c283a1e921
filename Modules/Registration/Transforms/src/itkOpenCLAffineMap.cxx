#include "itkOpenCLAffineMap.h"

#include "itkMatrix.h"
#include "itkOpenCLSmallMatrix.h"

#include <cmath>
#include <numeric>
#include <optional>

namespace itk::ocl::detail
{
namespace
{
/** ITK inverts by a singular value decomposition, whose rounding decides ties between pixels. */
template <unsigned int VDimension>
void Invert(std::array<Coordinates, Axes> & rows)
{
  Matrix<double, VDimension, VDimension> matrix;
  for (unsigned int row = 0; row < VDimension; ++row)
  {
    std::copy_n(rows[row].begin(), VDimension, matrix[row]);
  }
  // An update asks for the same inverse several times, and each takes longer than a launch.
  thread_local std::optional<std::pair<decltype(matrix), decltype(matrix)>> last;
  if (!last || last->first != matrix)
  {
    last.emplace(matrix, matrix.GetInverse());
  }
  const auto & inverse = last->second;
  for (unsigned int row = 0; row < VDimension; ++row)
  {
    std::copy_n(inverse[row], VDimension, rows[row].begin());
  }
}
} // namespace

AffineMap AffineMap::IndexToPoint(const ImageInfo & image)
{
  AffineMap map;
  map.Offset = image.Origin;
  for (unsigned int row = 0; row < Axes; ++row)
  {
    for (unsigned int column = 0; column < Axes; ++column)
    {
      map.Matrix[row][column] = 0.0 + image.Direction[row][column] * image.Spacing[column];
    }
  }
  return map;
}

AffineMap AffineMap::PointToIndex(const ImageInfo & image)
{
  AffineMap map = IndexToPoint(image);
  std::swap(map.Before, map.Offset);
  (image.Dimension <= 2 ? Invert<2> : image.Dimension == 3 ? Invert<3> : Invert<4>)(map.Matrix);
  return map;
}

Coordinates AffineMap::Turn(const Coordinates & vector) const
{
  Coordinates result{};
  for (unsigned int row = 0; row < Axes; ++row)
  {
    for (unsigned int column = 0; column < Axes; ++column)
    {
      result[row] += Matrix[row][column] * vector[column];
    }
  }
  return result;
}

Coordinates AffineMap::operator()(const Coordinates & x) const
{
  Coordinates result;
  std::transform(x.begin(), x.end(), Before.begin(), result.begin(), std::minus<>());
  result = this->Turn(result);
  std::transform(result.begin(), result.end(), Offset.begin(), result.begin(), std::plus<>());
  return result;
}

AffineMap AffineMap::Then(const AffineMap & next) const
{
  AffineMap both;
  both.Offset = next((*this)({}));
  for (unsigned int column = 0; column < Axes; ++column)
  {
    const Coordinates turned =
      next.Turn({ Matrix[0][column], Matrix[1][column], Matrix[2][column], Matrix[3][column] });
    for (unsigned int row = 0; row < Axes; ++row)
    {
      both.Matrix[row][column] = turned[row];
    }
  }
  return both;
}

std::optional<AffineMap> AffineMap::Inverse() const
{
  double volume = 1;
  for (const Coordinates & row : Matrix)
  {
    volume *= std::sqrt(std::inner_product(row.begin(), row.end(), row.begin(), 0.0));
  }
  if (!(std::abs(Determinant(Matrix)) > 1e-12 * volume))
  {
    return std::nullopt;
  }
  return AffineMap{ InverseOf(Matrix), Offset, Before };
}

bool AffineMap::IsDiagonal() const
{
  for (unsigned int entry = 0; entry < Axes * Axes; ++entry)
  {
    if (entry / Axes != entry % Axes && Matrix[entry / Axes][entry % Axes] != 0)
    {
      return false;
    }
  }
  return true;
}

void AffineMap::AppendTo(std::vector<double> & table) const
{
  for (const Coordinates & part : { Matrix[0], Matrix[1], Matrix[2], Matrix[3], Before, Offset })
  {
    table.insert(table.end(), part.begin(), part.end());
  }
}

Box Bounds::Pixels(const Box & limits, std::int64_t before, std::int64_t after) const
{
  if (limits.IsEmpty())
  {
    return limits;
  }
  Box box;
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    const auto least = static_cast<double>(limits.Index[axis]);
    const auto most = static_cast<double>(limits.End(axis) - 1);
    // In this order, an end that is not a number gives the whole axis.
    const double first = std::fmin(std::fmax(std::floor(Lower[axis]) - static_cast<double>(before), least), most);
    const double last = std::fmax(std::fmin(std::floor(Upper[axis]) + static_cast<double>(after), most), first);
    box.Index[axis] = static_cast<std::int64_t>(first);
    box.Size[axis] = static_cast<std::int64_t>(last - first) + 1;
  }
  return box;
}
} // namespace itk::ocl::detail
