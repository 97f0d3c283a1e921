// The determinant of the identity plus a displacement field's central differences, in the type REAL.

#include "PixelRuns.clh"

// Leibniz's sum, with the permutations in lexicographic order as ITK has them. The loops unroll to just its terms.
INLINE REAL Determinant(REAL matrix[DIMENSION][DIMENSION])
{
  REAL sum = 0;
  UNROLL for (int number = 0; number < (DIMENSION == 2 ? 2 : DIMENSION == 3 ? 6 : 24); ++number)
  {
    // The rows that are left, four bits each.
    int rows = 0x3210;
    int block = DIMENSION == 2 ? 2 : DIMENSION == 3 ? 6 : 24;
    int inversions = 0;
    REAL term = 1;
    EACH_AXIS(column)
    {
      const int choice = number % block / (block / (DIMENSION - column));
      const int earlier = (1 << 4 * choice) - 1;
      block /= DIMENSION - column;
      term *= matrix[(rows >> 4 * choice) & 3][column];
      rows = (rows & earlier) | ((rows >> 4) & ~earlier);
      inversions += choice;
    }
    sum += inversions % 2 == 0 ? term : -term;
  }
  return sum;
}

// `start` and `size` are the field's. `weights` holds half of each axis's derivative weight and then, if the
// image IS_TURNED, the inverse of its direction.
kernel void JacobianDeterminant(RUN_PARAMETERS,
                                global const INPUT * restrict field,
                                int4 start,
                                int4 size,
                                global const REAL * restrict weights,
                                global OUTPUT * restrict output)
{
  EACH_PIXEL(at)
  {
    const int4 position = first + at - start;
    global const INPUT * centre = field + IndexOf(position, size) * DIMENSION;
    REAL matrix[DIMENSION][DIMENSION];
    int stride = DIMENSION;
    EACH_AXIS(axis)
    {
      global const INPUT * before = centre - (Along(position, axis) > 0 ? stride : 0);
      global const INPUT * after = centre + (Along(position, axis) < Along(size, axis) - 1 ? stride : 0);
      REAL slopes[DIMENSION];
      EACH_AXIS(component)
      {
        slopes[component] = weights[axis] * ((REAL)after[component] - (REAL)before[component]);
      }
      EACH_AXIS(row)
      {
#if IS_TURNED
        matrix[axis][row] = 0;
        EACH_AXIS(component)
        {
          matrix[axis][row] += weights[(row + 1) * DIMENSION + component] * slopes[component];
        }
#else
        matrix[axis][row] = slopes[row];
#endif
      }
      matrix[axis][axis] += 1;
      stride *= Along(size, axis);
    }
    const REAL determinant = Determinant(matrix);
    output[IndexOf(at, extent)] = CAST(OUTPUT, determinant);
  }
}
