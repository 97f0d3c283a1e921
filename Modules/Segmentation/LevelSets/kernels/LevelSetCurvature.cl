// A level set's curvature times its gradient's length. CURVATURE chooses among ITK's measures.

#define MEAN_CURVATURE 0
#define LEAST_EIGENVALUE 1
#define LESSER_PRINCIPAL 2

#define EACH_AXIS(i) UNROLL for (int i = 0; i < DIMENSION; ++i)

typedef struct
{
  VALUE Slope[DIMENSION];
  VALUE Ahead[DIMENSION];
  VALUE Behind[DIMENSION];
  VALUE Bend[DIMENSION][DIMENSION];
  VALUE SquaredSlope;
} Derivatives;

INLINE VALUE MeanCurvature(const Derivatives * d)
{
  VALUE sum = 0;
  EACH_AXIS(i)
  {
    EACH_AXIS(j)
    {
      if (j != i)
      {
        sum -= d->Slope[i] * d->Slope[j] * d->Bend[i][j];
        sum += d->Bend[j][j] * d->Slope[i] * d->Slope[i];
      }
    }
  }
  return sum / d->SquaredSlope;
}

#if CURVATURE == MEAN_CURVATURE
#define ChosenCurvature MeanCurvature
#elif CURVATURE == LESSER_PRINCIPAL
INLINE VALUE ChosenCurvature(const Derivatives * d)
{
  const VALUE x = d->Slope[0], y = d->Slope[1], z = d->Slope[2];
  const VALUE xx = d->Bend[0][0], yy = d->Bend[1][1], zz = d->Bend[2][2];
  const VALUE xy = d->Bend[0][1], xz = d->Bend[0][2], yz = d->Bend[1][2];
  const VALUE mixed = x * y * (xz * yz - xy * zz) + y * z * (xz * xy - yz * xx) + x * z * (yz * xy - xz * yy);
  const VALUE gauss =
    (2 * mixed + x * x * (yy * zz - yz * yz) + y * y * (xx * zz - xz * xz) + z * z * (yy * xx - xy * xy)) /
    (x * x + y * y + z * z);
  const VALUE mean = MeanCurvature(d);
  // Where there is no slope, ITK's result is NaN.
  return mean - sqrt(fmax(mean * mean - gauss, (VALUE)0));
}
#else
#include "SymmetricEigenvalues.cl"

// As in ITK, the upper triangle of the product stands for both.
INLINE void MultiplyUpper(VALUE a[DIMENSION][DIMENSION], VALUE b[DIMENSION][DIMENSION], VALUE out[DIMENSION][DIMENSION])
{
  FOR_AXES(i, 0)
  {
    FOR_AXES(j, i)
    {
      VALUE sum = 0;
      FOR_AXES(n, 0)
      {
        sum += a[i][n] * b[n][j];
      }
      out[i][j] = out[j][i] = sum;
    }
  }
}

// The least magnitude among the projected Hessian's eigenvalues. Zeros are passed over, unless none is positive.
INLINE VALUE ChosenCurvature(Derivatives * d)
{
  const VALUE length = sqrt(d->SquaredSlope);
  VALUE projector[DIMENSION][DIMENSION], oneSide[DIMENSION][DIMENSION], projected[DIMENSION][DIMENSION];
  FOR_AXES(i, 0)
  {
    FOR_AXES(j, 0)
    {
      const VALUE product = d->Slope[i] * d->Slope[j] / length;
      projector[i][j] = i == j ? 1 - product : product;
    }
  }
  MultiplyUpper(projector, d->Bend, oneSide);
  MultiplyUpper(oneSide, projector, projected);

  REAL upper[DIMENSION * (DIMENSION + 1) / 2], values[DIMENSION];
  int entries = 0;
  bool hasEmptyRow = false;
  FOR_AXES(i, 0)
  {
    bool isEmpty = true;
    FOR_AXES(j, 0)
    {
      isEmpty &= projected[i][j] == 0;
      if (j >= i)
      {
        upper[entries++] = projected[i][j];
      }
    }
    hasEmptyRow |= isEmpty;
  }
  const REAL unit = Eigenvalues(upper, values);
  VALUE highest = -INFINITY;
  VALUE least = INFINITY;
  FOR_AXES(i, 0)
  {
    // An empty row's eigenvalue must be zero exactly, and not a rounding error.
    const VALUE value = hasEmptyRow && values[i] * values[i] < 1e4f * NEGLIGIBLE ? 0 : values[i] * unit;
    highest = fmax(highest, value);
    least = value != 0 ? fmin(least, fabs(value)) : least;
  }
  return fmin(least, fabs(highest)) / length;
}
#endif
