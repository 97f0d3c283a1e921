#include "itkOpenCLSmallMatrix.h"

#include "itk_eigen.h"
#include ITK_EIGEN(SVD)

namespace itk::ocl::detail
{
namespace
{
/** It only multiplies and adds, so a singular matrix of whole numbers has a determinant of exactly 0. */
double Cofactor(const SmallMatrix & matrix, unsigned int row, unsigned int column)
{
  const auto at = [&](unsigned int i, unsigned int j) { return matrix[i < row ? i : i + 1][j < column ? j : j + 1]; };
  const auto lower = [&](unsigned int a, unsigned int b) { return at(1, a) * at(2, b) - at(1, b) * at(2, a); };
  const double value = at(0, 0) * lower(1, 2) - at(0, 1) * lower(0, 2) + at(0, 2) * lower(0, 1);
  return (row + column) % 2 == 0 ? value : 0 - value;
}

using SingularParts = Eigen::JacobiSVD<Eigen::MatrixXd, Eigen::NoQRPreconditioner>;

SingularParts Decomposed(const SmallMatrix & matrix, unsigned int dimension)
{
  Eigen::MatrixXd used(dimension, dimension);
  for (unsigned int i = 0; i < dimension * dimension; ++i)
  {
    used(i / dimension, i % dimension) = matrix[i / dimension][i % dimension];
  }
  return SingularParts(used, Eigen::ComputeFullU | Eigen::ComputeFullV);
}
} // namespace

double Determinant(const SmallMatrix & matrix)
{
  double sum = 0;
  for (unsigned int column = 0; column < Axes; ++column)
  {
    sum += matrix.back()[column] * Cofactor(matrix, Axes - 1, column);
  }
  return sum;
}

SmallMatrix InverseOf(const SmallMatrix & matrix)
{
  const double determinant = Determinant(matrix);
  SmallMatrix inverse{};
  for (unsigned int i = 0; i < Axes * Axes; ++i)
  {
    inverse[i / Axes][i % Axes] = Cofactor(matrix, i % Axes, i / Axes) / determinant;
  }
  return inverse;
}

SmallMatrix NearestOrthogonal(const SmallMatrix & matrix, unsigned int dimension)
{
  const SingularParts parts = Decomposed(matrix, dimension);
  SmallMatrix nearest = matrix;
  for (unsigned int i = 0; i < dimension * dimension; ++i)
  {
    nearest[i / dimension][i % dimension] = parts.matrixU().row(i / dimension).dot(parts.matrixV().row(i % dimension));
  }
  return nearest;
}

double ConditionNumber(const SmallMatrix & matrix, unsigned int dimension)
{
  const Eigen::VectorXd scales = Decomposed(matrix, dimension).singularValues();
  return scales[0] / scales[dimension - 1];
}
} // namespace itk::ocl::detail
