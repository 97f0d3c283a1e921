// A metric's derivative where a displacement field is part of the transform. Each point then has a force of its own.

#include "EachVoxel.clh"
#include "MetricTerms.clh"

// The slopes of a field stage by its own indices. As in ITK they are fourth-order differences at the nearest node.
INLINE void FieldSlopes(Stage stage, const POINT * point, REAL slopes[DIMENSION][DIMENSION])
{
  POINT index[DIMENSION];
  int place[DIMENSION];
  bool isInner = LocateInGrid(stage, point, index);
  int node = 0;
  int stride = 1;
  EACH_AXIS(axis)
  {
    place[axis] = isInner ? Clamped((int)floor(index[axis] + 0.5f) - stage.start[axis], stage.size[axis]) : 0;
    isInner = isInner && place[axis] > 0;
    node += place[axis] * stride;
    stride *= stage.size[axis];
  }
  stride = DIMENSION;
  EACH_AXIS(along)
  {
    const int ahead = place[along] < stage.size[along] - 2 ? stride : 0;
    const int behind = place[along] > 1 ? -stride : 0;
    EACH_AXIS(axis)
    {
      global const POINT * v = stage.nodes + (size_t)node * DIMENSION + axis;
      slopes[axis][along] = isInner ? (8 * (v[ahead] - v[behind]) - (v[2 * ahead] - v[2 * behind])) / 12 : 0;
    }
    stride *= stage.size[along];
  }
}

// Turns each gradient into that of the image seen through the stages from `first` on, which are linear or fields.
kernel void pullBack(POINTS_PARAMETERS,
                     int count,
                     global const FIELD * displacements,
                     TRANSFORM_PARAMETERS(transform),
                     int first,
                     global const uchar * counts,
                     global MOVING * gradients)
{
  if (ITEM >= count || !counts[ITEM])
  {
    return;
  }
  POINT start[DIMENSION];
  DisplacedPointAt(POINTS, ITEM, displacements, start);
  global MOVING * gradient = gradients + ITEM * DIMENSION;
  for (int last = StageCount(TRANSFORM(transform)) - 1; last >= first; --last)
  {
    const Stage stage = StageOf(TRANSFORM(transform), last);
    REAL pulled[DIMENSION] = { 0 };
    if (TRANSFORM_KINDS > 1 && stage.kind != LINEAR_STAGE)
    {
      POINT point[DIMENSION];
      EACH_AXIS(axis)
      {
        point[axis] = start[axis];
      }
      for (int number = 0; number < last; ++number)
      {
        ApplyStage(StageOf(TRANSFORM(transform), number), point);
      }
      REAL slopes[DIMENSION][DIMENSION];
      FieldSlopes(stage, point, slopes);
      EACH_AXIS(along)
      {
        REAL slope = 0;
        EACH_AXIS(axis)
        {
          slope += gradient[axis] * slopes[axis][along];
        }
        EACH_AXIS(column)
        {
          pulled[column] += slope * MAP_MATRIX(stage.pointToGrid, along, column);
        }
      }
    }
    EACH_AXIS(column)
    {
      EACH_AXIS(row)
      {
        pulled[column] += gradient[row] * MAP_MATRIX(stage.map, row, column);
      }
    }
    EACH_AXIS(axis)
    {
      gradient[axis] = (MOVING)pulled[axis];
    }
  }
}

// Without `gradients`, the points are a lattice, and the gradient is that of the moving values along it.
kernel void pullField(
  int4 size, PULL_PARAMETERS, global const GEOMETRY * restrict toIndex, REAL4 scales, global FIELD * restrict forces)
{
  const REAL scale[4] = { scales.x, scales.y, scales.z, scales.w };
  EACH_VOXEL(at, number, size)
  {
    REAL gradient[DIMENSION] = { 0 };
    const bool isCounted = counts[number];
    if (isCounted && gradients)
    {
      EACH_AXIS(axis)
      {
        gradient[axis] = gradients[(size_t)number * DIMENSION + axis];
      }
    }
    else if (isCounted)
    {
      EACH_AXIS(along)
      {
        const int stride = StrideOf(size, along);
        const int behind = Along(at, along) > 0 && counts[number - stride] ? -stride : 0;
        const int ahead = Along(at, along) + 1 < Along(size, along) && counts[number + stride] ? stride : 0;
        const REAL slope = (moving[number + ahead] - moving[number + behind]) * (ahead && behind ? 0.5f : 1);
        EACH_AXIS(axis)
        {
          gradient[axis] += slope * MAP_MATRIX(toIndex, along, axis);
        }
      }
    }
    const REAL pull = isCounted ? PULL(number) : 0;
    EACH_AXIS(axis)
    {
      forces[(size_t)number * DIMENSION + axis] = (FIELD)(pull * gradient[axis] * scale[axis]);
    }
  }
}
