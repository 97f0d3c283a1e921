// One explicit time step of gradient diffusion, CURVATURE_DIFFUSION or CURVATURE_FLOW, and the squared gradients whose
// average the first two need. `scales` are the inverse spacings. It computes in WORK. The three follow Perona and Malik
// (1990), Whitaker and Xue (2001), and Osher and Sethian (1988).

#include "DiffusionWindow.clh"

#define ESTIMATES (CURVATURE_FLOW && PIXEL_SIZE == 4 && WORK_SIZE == 8 && !HAS_FAST_DOUBLE && !IS_CPU)

#if CURVATURE_FLOW

INLINE Pixels Bend(const Pixels * w, int axis)
{
  return w[CENTRE + STRIDE(axis)] - 2 * w[CENTRE] + w[CENTRE - STRIDE(axis)];
}

INLINE Pixels Twist(const Pixels * w, int i, int j)
{
  const int below = CENTRE - STRIDE(i);
  const int above = CENTRE + STRIDE(i);
  return w[below - STRIDE(j)] - w[below + STRIDE(j)] - w[above - STRIDE(j)] + w[above + STRIDE(j)];
}

#if ESTIMATES
#include "CurvatureFlowEstimate.clh"
#endif

// Mean curvature times the gradient's length. Each rounding is ITK's.
INLINE Reals Change(const Pixels * w, const WORK * scales, WORK falloff, Reals * behind)
{
  Reals slopes[DIMENSION];
  Reals bends[DIMENSION];
  Reals steepness = 0;
  EACH_AXIS(i)
  {
    slopes[i] = Slope(w, CENTRE, i, scales);
    bends[i] = TO_LANES(WORK, Bend(w, i)) * (scales[i] * scales[i]);
    steepness += slopes[i] * slopes[i];
  }
  Reals sum = 0;
  EACH_AXIS(i)
  {
    Reals across = 0;
    EACH_AXIS(j)
    {
      if (j != i)
      {
        across += bends[j];
      }
    }
    sum += across * (slopes[i] * slopes[i]);
  }
  EACH_AXIS(i)
  {
    EACH_AXIS(j)
    {
      if (j > i)
      {
        sum -= 2 * slopes[i] * slopes[j] * (TO_LANES(WORK, Twist(w, i, j)) * (scales[i] * 0.25f) * scales[j]);
      }
    }
  }
  return steepness < (WORK)1 / 1000000000 ? (Reals)0 : sum / steepness;
}

#else

// The flow through the face between `at` and the next pixel along an axis. Its conductance is exp2(falloff * g^2),
// where g is the gradient on the face.
INLINE Reals Flux(const Pixels * w, int at, int axis, const WORK * scales, WORK falloff)
{
  const int next = at + STRIDE(axis);
  const Reals slope = Difference(w, next, at) * scales[axis];
  Reals steepness = slope * slope;
  EACH_AXIS(other)
  {
    if (other != axis)
    {
      const int stride = STRIDE(other);
      const Reals sum = Difference(w, at + stride, at - stride) + Difference(w, next + stride, next - stride);
      const Reals across = sum * (scales[other] * 0.25f);
      steepness = MULTIPLY_ADD(across, across, steepness);
    }
  }
  const Reals flux = slope * exp2(steepness * falloff);
#if CURVATURE_DIFFUSION
  return flux * rsqrt(steepness + 1 / (WORK)1e10f);
#else
  return flux;
#endif
}

// `behind` carries the flow along the last axis from one step of a walk to the next.
INLINE Reals Change(const Pixels * w, const WORK * scales, WORK falloff, Reals * behind)
{
  Reals speed = 0;
  EACH_AXIS(i)
  {
    const Reals ahead = Flux(w, CENTRE, i, scales, falloff);
    speed += ahead - (i < DIMENSION - 1 ? Flux(w, CENTRE - STRIDE(i), i, scales, falloff) : *behind);
    *behind = i < DIMENSION - 1 ? *behind : ahead;
  }
#if CURVATURE_DIFFUSION
  // The gradient's length, from the differences that lie upwind.
  const Reals wind = speed > (WORK)0 ? (Reals)1 : (Reals)-1;
  Reals steepness = 0;
  EACH_AXIS(i)
  {
    UNROLL for (int side = -1; side <= 1; side += 2)
    {
      const Reals rise = Difference(w, CENTRE + side * STRIDE(i), CENTRE) * scales[i] * wind;
      steepness += rise > (WORK)0 ? rise * rise : (Reals)0;
    }
  }
  speed *= sqrt(steepness);
#endif
  return speed;
}

// Per walk, the sum of the squared gradients over RUN.
kernel void squaredGradients(global const PIXEL * restrict input,
                             global WORK * restrict output,
                             int4 inputSize,
                             int4 start,
                             int4 size,
                             WORK scaleX,
                             WORK scaleY,
                             WORK scaleZ,
                             WORK scaleW)
{
  Walk walk;
  if (!FindWalk(inputSize, start, size, &walk))
  {
    return;
  }
  const WORK scales[] = { scaleX, scaleY, scaleZ, scaleW };
  Pixels window[LAYERS * LAYER] = { 0 };
  Reals sum = 0;
  UNROLL_ON_GPU for (int step = 1 - LAYERS; step < RUN; ++step)
  {
    Slide(window, input, inputSize, &walk, step);
    Reals square = 0;
    EACH_AXIS(i)
    {
      const Reals slope = Slope(window, CENTRE, i, scales);
      // One pixel that is not finite must not spoil the conductance everywhere.
      square = isfinite(slope) ? MULTIPLY_ADD(slope, slope, square) : square;
    }
    if (step >= 0 && step < walk.Steps)
    {
      sum += square * (1.0f / RUN);
    }
  }
  STORE_LANES(WORK, sum, output + IndexOf(walk.Run, WITH_LAST(size, DivideUp(LAST(size), RUN))), walk.Lanes);
}

#endif

kernel void diffuse(global const PIXEL * restrict input,
                    global PIXEL * restrict output,
                    int4 inputSize,
                    int4 start,
                    int4 size,
                    WORK scaleX,
                    WORK scaleY,
                    WORK scaleZ,
                    WORK scaleW,
                    WORK falloff,
                    WORK timeStep)
{
  Walk walk;
  if (!FindWalk(inputSize, start, size, &walk))
  {
    return;
  }
  const WORK scales[] = { scaleX, scaleY, scaleZ, scaleW };
  output += IndexOf(walk.First - start, size);
  Pixels window[LAYERS * LAYER] = { 0 };
  UNROLL_ON_GPU for (int step = 1 - LAYERS; step < 0; ++step)
  {
    Slide(window, input, inputSize, &walk, step);
  }
  Reals behind[ROWS];
#if ESTIMATES
  const Factors factors = FactorsOf(scales, timeStep);
#endif
#if !CURVATURE_FLOW
  UNROLL for (int row = 0; row < ROWS; ++row)
  {
    behind[row] = Flux(window + 3 * row, CENTRE, DIMENSION - 1, scales, falloff);
  }
#endif
  for (int step = 0; step < walk.Steps; ++step)
  {
    Slide(window, input, inputSize, &walk, step);
    Pixels values[ROWS];
    UNROLL for (int row = 0; row < ROWS; ++row)
    {
#if ESTIMATES
      if (EstimateFlow(window + 3 * row, &factors, values + row))
      {
        continue;
      }
#endif
      const Pixels change = TO_LANES(PIXEL, Change(window + 3 * row, scales, falloff, behind + row));
      values[row] = window[CENTRE + 3 * row] + TO_LANES(PIXEL, TO_LANES(WORK, change) * timeStep);
    }
    UNROLL for (int row = 0; row < ROWS; ++row)
    {
      if (row == 0 || walk.Run.y + row < size.y)
      {
        STORE_LANES(PIXEL, values[row], output + (step * LayerSize(size) + row * size.x), walk.Lanes);
      }
    }
  }
}
