// The update that a demons iteration proposes for each voxel, and the sums behind the metric and the RMS change. The
// forces are those of Thirion (1998) and of Vercauteren and others (2009).
//
// Thirion's force samples the moving image itself. The symmetric ones (IS_ESM) read it from warpMoving's result, in
// which the type's highest value stands for "outside". GRADIENT chooses whose gradient drives the force.

#include "DemonsGrid.clh"

#define SYMMETRIC 0
#define OF_FIXED 1
#define OF_WARPED_MOVING 2
#define OF_MAPPED_MOVING 3

// The host's ForceConstants has the same members.
typedef struct
{
  Matrix direction;
  Matrix inverseMovingDirection;
  Tuple spacing;
  Tuple halfOverSpacing;
  Tuple halfMovingSpacing;
  WORK normalizer;
  WORK inverseNormalizer;
  WORK threshold;
} Force;

// a / b. A GPU divides slowly, and one correction by the exact remainder rounds the product as the quotient is rounded.
INLINE WORK Quotient(WORK a, WORK b, WORK reciprocal)
{
  const WORK product = a * reciprocal;
  return IS_CPU ? a / b : fma(fma(-product, b, a), reciprocal, product);
}

DEFINE_LINEAR(LinearMoving, MOVING)

typedef struct
{
  global const MOVING * pixels;
  int4 start;
  int4 size;
} Moving;

INLINE bool IsCovered(Moving moving, Tuple index)
{
  return IsInsideImage(index.at, moving.start, moving.size);
}

INLINE WORK Sample(Moving moving, Tuple index)
{
  return LinearMoving(moving.pixels, CellAt(index.at, moving.start, moving.size), 1);
}

kernel void warpMoving(global const MOVING * restrict movingPixels,
                       global const FIELD * restrict field,
                       global MOVING * restrict warped,
                       int4 size,
                       int run,
                       int4 movingStart,
                       int4 movingSize,
                       Mapping mapping)
{
  const Moving moving = { movingPixels, movingStart, movingSize };
  Walk walk = WalkOf(size, run);
  Displacement ahead = DisplacementAt(field, walk.index);
  WALK(walk)
  {
    const Tuple index = SampledIndex(&mapping, DisplacedPoint(&mapping, &walk, Take(&ahead, field, &walk)));
    MOVING pixel = MOVING_HIGHEST;
    if (IsCovered(moving, index))
    {
      const WORK value = Sample(moving, index);
      pixel = CAST(MOVING, value);
    }
    warped[walk.index] = pixel;
  }
}

// Central differences along the grid's axes, and 0 on its faces.
INLINE Tuple FixedGradient(global const FIXED * fixed, const Walk * walk, const Force * force)
{
  Tuple gradient = { { 0, 0, 0, 0 } };
  EACH_AXIS(axis)
  {
    const int step = walk->at[axis] > 0 && walk->at[axis] < walk->size[axis] - 1 ? walk->stride[axis] : 0;
    gradient.at[axis] =
      ((WORK)fixed[walk->index + step] - (WORK)fixed[walk->index - step]) * force->halfOverSpacing.at[axis];
  }
  return gradient;
}

// The same, but one-sided next to a face or to a voxel that was warped from outside.
INLINE Tuple WarpedGradient(global const MOVING * warped, MOVING centre, const Walk * walk, const Force * force)
{
  MOVING below[DIMENSION];
  MOVING above[DIMENSION];
  EACH_AXIS(axis)
  {
    below[axis] = walk->at[axis] > 0 ? warped[walk->index - walk->stride[axis]] : MOVING_HIGHEST;
    above[axis] = walk->at[axis] < walk->size[axis] - 1 ? warped[walk->index + walk->stride[axis]] : MOVING_HIGHEST;
  }
  Tuple gradient = { { 0, 0, 0, 0 } };
  EACH_AXIS(axis)
  {
    const bool hasBelow = below[axis] != MOVING_HIGHEST;
    const bool hasAbove = above[axis] != MOVING_HIGHEST;
    const WORK rise = (WORK)(hasAbove ? above[axis] : centre) - (WORK)(hasBelow ? below[axis] : centre);
    gradient.at[axis] = rise * force->halfOverSpacing.at[axis];
    if (hasBelow != hasAbove)
    {
      gradient.at[axis] = Quotient(rise, force->spacing.at[axis], 2 * force->halfOverSpacing.at[axis]);
    }
  }
  return gradient;
}

// Differences of samples half a spacing to either side of a point, along the physical axes; 0 if one lies outside.
INLINE Tuple MappedGradient(Moving moving, const Mapping * mapping, Tuple point, const Force * force)
{
  Tuple gradient = { { 0, 0, 0, 0 } };
  EACH_AXIS(axis)
  {
    Tuple low = point;
    Tuple high = point;
    low.at[axis] -= force->halfMovingSpacing.at[axis];
    high.at[axis] += force->halfMovingSpacing.at[axis];
    const WORK distance = high.at[axis] - low.at[axis];
    low = SampledIndex(mapping, low);
    high = SampledIndex(mapping, high);
    if (IsCovered(moving, low) && IsCovered(moving, high) && distance > 10 * 0x1p-52f)
    {
      gradient.at[axis] = (Sample(moving, high) - Sample(moving, low)) / distance;
    }
  }
  return gradient;
}

// `output` gets the update, or with `adds` the field plus the update.
kernel void demonsForce(global const FIXED * restrict fixed,
                        global const MOVING * restrict movingPixels,
                        global const MOVING * restrict warped,
                        global const FIELD * restrict field,
                        global FIELD * restrict output,
                        global WORK * restrict sums,
                        int4 size,
                        int run,
                        int4 movingStart,
                        int4 movingSize,
                        int adds,
                        Mapping mapping,
                        Force force)
{
  WORK squaredDifferences = 0;
  WORK squaredChanges = 0;
  int count = 0;
  const Moving moving = { movingPixels, movingStart, movingSize };
  Walk walk = WalkOf(size, run);
  Displacement ahead = DisplacementAt(field, walk.index);
  WALK(walk)
  {
    const Displacement displacement =
      !IS_ESM || GRADIENT == OF_MAPPED_MOVING || adds ? Take(&ahead, field, &walk) : ahead;
    const Tuple point = DisplacedPoint(&mapping, &walk, displacement);
#if IS_ESM
    const MOVING centre = warped[walk.index];
    const bool isCovered = centre != MOVING_HIGHEST;
    const WORK difference = (WORK)fixed[walk.index] - (WORK)centre;
    const Tuple one = GRADIENT == OF_MAPPED_MOVING
                        ? Times(&force.inverseMovingDirection, MappedGradient(moving, &mapping, point, &force))
                      : GRADIENT == OF_WARPED_MOVING ? WarpedGradient(warped, centre, &walk, &force)
                                                     : FixedGradient(fixed, &walk, &force);
    Tuple gradient = GRADIENT == SYMMETRIC ? WarpedGradient(warped, centre, &walk, &force) : one;
    EACH_AXIS(axis)
    {
      gradient.at[axis] += one.at[axis];
    }
    gradient = Times(&force.direction, gradient);
#else
    const Tuple gradient = GRADIENT == OF_FIXED ? Times(&force.direction, FixedGradient(fixed, &walk, &force))
                                                : MappedGradient(moving, &mapping, point, &force);
    const WORK centre = fixed[walk.index];
    const Tuple index = SampledIndex(&mapping, point);
    const bool isCovered = IsCovered(moving, index);
    const WORK difference = centre - (isCovered ? Sample(moving, index) : 0);
#endif

    FIELD update[DIMENSION] = { 0 };
    if (isCovered && !(fabs(difference) < force.threshold))
    {
      WORK denominator = gradient.at[0] * gradient.at[0];
      UNROLL for (int axis = 1; axis < DIMENSION; ++axis)
      {
        denominator += gradient.at[axis] * gradient.at[axis];
      }
      if (force.normalizer > 0)
      {
        denominator += Quotient(difference * difference, force.normalizer, force.inverseNormalizer);
      }
      if (!(denominator < LEAST_DENOMINATOR))
      {
        const WORK reciprocal = 1 / denominator;
        FIELD squaredChange = 0;
        EACH_AXIS(axis)
        {
          update[axis] = IS_ESM ? 2 * difference / denominator * gradient.at[axis]
                                : Quotient(difference * gradient.at[axis], denominator, reciprocal);
          squaredChange += update[axis] * update[axis];
        }
        squaredChanges += squaredChange;
      }
    }
    squaredDifferences += isCovered ? difference * difference : 0;
    count += isCovered ? 1 : 0;
    EACH_AXIS(axis)
    {
      output[walk.index * DIMENSION + axis] = adds ? displacement.at[axis] + update[axis] : update[axis];
    }
  }
  STORE_TOTALS((Totals)(squaredDifferences, squaredChanges, (WORK)count, (WORK)0), sums);
}
