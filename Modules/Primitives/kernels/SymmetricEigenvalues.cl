// The eigenvalues of a symmetric matrix of DIMENSION rows, in no order. Their error is a few roundings of the largest
// entry in REAL, also where two of them coincide, as they do in every round tube.

// NEGLIGIBLE is a sum of squares that changes no eigenvalue of a matrix whose largest entry is 1.
#if REAL_SIZE == 8
#define NEGLIGIBLE 1e-34
#define SMALLEST DBL_MIN
#else
#define NEGLIGIBLE 1e-16f
#define SMALLEST FLT_MIN
#endif

#define FOR_AXES(i, first) UNROLL for (int i = first; i < DIMENSION; ++i)

INLINE REAL Magnitude(REAL x)
{
  return x < 0 ? -x : x;
}

INLINE REAL OffDiagonalSquares(REAL m[DIMENSION][DIMENSION])
{
  REAL sum = 0;
  FOR_AXES(i, 0)
  {
    FOR_AXES(j, i + 1)
    {
      sum += m[i][j] * m[i][j];
    }
  }
  return sum;
}

#if DIMENSION == 3
// The cubic's roots lose half their digits where two are close. So only the root that stands apart comes from the
// cubic. The distance between the other two is the norm of what is left of the matrix once that root's part is removed.
INLINE void Diagonalize(REAL m[3][3])
{
  const REAL mean = (m[0][0] + m[1][1] + m[2][2]) * (1 / (REAL)3);
  REAL squares = 2 * OffDiagonalSquares(m);
  FOR_AXES(i, 0)
  {
    m[i][i] -= mean;
    squares += m[i][i] * m[i][i];
  }
  const REAL spread = sqrt(squares * (1 / (REAL)6));
  const REAL shrink = 1 / spread;
  FOR_AXES(i, 0)
  {
    FOR_AXES(j, 0)
    {
      m[i][j] *= shrink;
    }
  }

  // The eigenvalues now solve x^3 - 3x = determinant. The outermost has a magnitude between sqrt(3) and 2.
  const REAL determinant = m[0][0] * (m[1][1] * m[2][2] - m[1][2] * m[1][2]) -
                           m[0][1] * (m[0][1] * m[2][2] - m[1][2] * m[0][2]) +
                           m[0][2] * (m[0][1] * m[1][2] - m[1][1] * m[0][2]);
  const REAL size = Magnitude(determinant);
  REAL outer = 1.732119f + size * (0.165419f + size * (-0.020538f + size * 0.002410f));
  UNROLL for (int newton = 0; newton < 2; ++newton)
  {
    outer -= (outer * (outer * outer - 3) - size) / (3 * (outer * outer - 1));
  }
  outer = determinant < 0 ? -outer : outer;

  // Shifted, the eigenvalues are 1.5 outer and +-gap, so m^2 - gap^2 projects on the outer one's eigenvector.
  FOR_AXES(i, 0)
  {
    m[i][i] += 0.5f * outer;
  }
  const REAL roughGapSquared = 3 - 0.75f * outer * outer;
  const REAL weight = 0.5f * outer / (outer * outer - 1);
  REAL rest = 0;
  FOR_AXES(i, 0)
  {
    FOR_AXES(j, i)
    {
      const REAL square = m[i][0] * m[0][j] + m[i][1] * m[1][j] + m[i][2] * m[2][j];
      const REAL entry = m[i][j] - weight * (i == j ? square - roughGapSquared : square);
      rest += (i == j ? 0.5f : 1.0f) * entry * entry;
    }
  }
  const REAL gap = sqrt(rest);
  m[0][0] = mean + spread * outer;
  m[1][1] = mean - spread * (0.5f * outer + gap);
  m[2][2] = mean - spread * (0.5f * outer - gap);
}
#else
// Jacobi's rotations. One is exact for two rows; for more, the convergence is quadratic.
INLINE void Diagonalize(REAL m[DIMENSION][DIMENSION])
{
  for (int sweep = 0; sweep < 12 && OffDiagonalSquares(m) > NEGLIGIBLE; ++sweep)
  {
    FOR_AXES(p, 0)
    {
      FOR_AXES(q, p + 1)
      {
        const REAL entry = m[p][q];
        const REAL split = 0.5f * (m[q][q] - m[p][p]);
        const REAL radius = sqrt(split * split + entry * entry);
        const REAL tangent = radius > 0 ? entry / (split < 0 ? split - radius : split + radius) : 0;
        const REAL cosine = 1 / sqrt(1 + tangent * tangent);
        m[p][p] -= tangent * entry;
        m[q][q] += tangent * entry;
        m[p][q] = m[q][p] = 0;
        FOR_AXES(r, 0)
        {
          if (r != p && r != q)
          {
            const REAL before = m[r][p];
            m[r][p] = m[p][r] = cosine * (before - tangent * m[r][q]);
            m[r][q] = m[q][r] = cosine * (m[r][q] + tangent * before);
          }
        }
      }
    }
  }
}
#endif

// `upper` is the upper triangle, row by row. The eigenvalues come in units of the result, which is its largest entry's
// magnitude, so that no product of them overflows.
INLINE REAL Eigenvalues(const REAL * upper, REAL * values)
{
  REAL largest = SMALLEST;
  UNROLL for (int n = 0; n < DIMENSION * (DIMENSION + 1) / 2; ++n)
  {
    largest = Magnitude(upper[n]) > largest ? Magnitude(upper[n]) : largest;
  }
  const REAL shrink = 1 / largest;
  REAL m[DIMENSION][DIMENSION];
  FOR_AXES(i, 0)
  {
    FOR_AXES(j, i)
    {
      m[i][j] = m[j][i] = *upper++ * shrink;
    }
  }
  if (!(OffDiagonalSquares(m) <= NEGLIGIBLE))
  {
    Diagonalize(m);
  }
  FOR_AXES(i, 0)
  {
    values[i] = m[i][i];
  }
  return largest;
}
