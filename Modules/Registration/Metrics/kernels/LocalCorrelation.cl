// The squared correlation in a box around each point of a lattice (Cachier and Pennec, 2000; Avants and others, 2008).
//
// The host sums the boxes, with a separable filter that repeats the border. So what is to be summed has a `border` of
// zeros, and the sums are those of the points inside that count.

#include "EachVoxel.clh"
#include "MetricTerms.clh"

// ITK multiplies in the pixels' types.
kernel void spreadProducts(VALUES_PARAMETERS, int4 size, int4 border, global REAL2 * restrict products)
{
  EACH_VOXEL(at, padded, size + 2 * border)
  {
    const int number = IndexOf(ClampedPosition(at - border, size), size);
    const bool isCounted = IsInside(at - border, size) && counts[number];
    const FIXED f = isCounted ? fixed[number] : 0;
    const MOVING m = isCounted ? moving[number] : 0;
    products[3 * padded] = (REAL2)(isCounted, (REAL)(f * m));
    products[3 * padded + 1] = (REAL2)((REAL)f, (REAL)m);
    products[3 * padded + 2] = (REAL2)((REAL)(f * f), (REAL)(m * m));
  }
}

// A pair has the fixed image's value and then the moving one's. Spreads are sums of products about the means.
typedef struct
{
  REAL count;
  REAL2 means;
  REAL2 squares;
  REAL2 spreads;
  REAL shared;
} Window;

INLINE Window WindowAt(global const REAL2 * sums, int padded)
{
  const REAL2 mixed = sums[3 * padded];
  const REAL2 totals = sums[3 * padded + 1];
  const REAL2 squares = sums[3 * padded + 2];
  const REAL2 means = totals / mixed.x;
  const Window window = { mixed.x, means, squares, squares - means * totals, mixed.y - means.x * totals.y };
  return window;
}

// As in ITK, a flat window scores 1, and a point is pulled by its own window alone. A point counts `weights` times.
kernel void scoreAsItk(VALUES_PARAMETERS,
                       int4 size,
                       int4 border,
                       global const REAL2 * restrict sums,
                       global const REAL * restrict weights,
                       REAL epsilon,
                       global REAL * restrict scores,
                       global REAL * restrict pulls)
{
  EACH_VOXEL(at, number, size)
  {
    if (counts[number])
    {
      const Window window = WindowAt(sums, IndexOf(at + border, size + 2 * border));
      // Sums in float leave a flat window a spread that is all rounding.
      const bool isRounding = GEOMETRY_SIZE == 4 && any(window.spreads <= window.squares * 1e-6f);
      const REAL product = isRounding ? 0 : window.spreads.x * window.spreads.y;
      const REAL weight = weights ? weights[number] : 1;
      const REAL unexplained =
        fixed[number] - window.means.x - window.shared / window.spreads.y * (moving[number] - window.means.y);
      scores[number] = weight * (fabs(product) > epsilon ? window.shared * window.shared / product : 1);
      pulls[number] = !isRounding && window.spreads.x > epsilon && window.spreads.y > epsilon
                        ? weight * 2 * window.shared / product * unexplained
                        : 0;
    }
  }
}

// Each image is given a little `variance`, so a flat window scores 0. If it `isSharp`, the score is squared again. A
// window's derivative by the moving value of any of its points is a * fixed + b * moving + c, and those three are the
// `slopes`.
kernel void scoreWindows(VALUES_PARAMETERS,
                         int4 size,
                         int4 border,
                         global const REAL2 * restrict sums,
                         REAL variance,
                         int isSharp,
                         global REAL * restrict scores,
                         global REAL * restrict slopes)
{
  EACH_VOXEL(at, padded, size + 2 * border)
  {
    const int number = IndexOf(ClampedPosition(at - border, size), size);
    REAL a = 0;
    REAL b = 0;
    REAL c = 0;
    if (IsInside(at - border, size) && counts[number])
    {
      const Window window = WindowAt(sums, padded);
      const REAL2 spreads = fmax(window.spreads, (REAL2)0) + window.count * variance;
      const REAL ratio = window.shared / (spreads.x * spreads.y);
      const REAL square = window.shared * ratio;
      scores[number] = isSharp ? square * square : square;
      a = isSharp ? 4 * square * ratio : 2 * ratio;
      b = -a * window.shared / spreads.y;
      c = -a * window.means.x - b * window.means.y;
    }
    slopes[3 * padded] = a;
    slopes[3 * padded + 1] = b;
    slopes[3 * padded + 2] = c;
  }
}

// `slopes` have been summed over the windows that hold each point.
kernel void pullWindows(
  VALUES_PARAMETERS, int4 size, int4 border, global const REAL * restrict slopes, global REAL * restrict pulls)
{
  EACH_VOXEL(at, number, size)
  {
    global const REAL * slope = slopes + 3 * IndexOf(at + border, size + 2 * border);
    pulls[number] = slope[0] * fixed[number] + slope[1] * moving[number] + slope[2];
  }
}
