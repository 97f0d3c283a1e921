// Nearest-neighbour and linear interpolation, with ITK's borders and its operations in its order.
//
// DIMENSION; INDEX is the real type of a continuous index, an array of DIMENSION values; REAL is that of the values.
// `start` and `size` are the pixels in a buffer. They may be a part of the image if they hold all that is needed.
//
//   DEFINE_LINEAR(LinearMoving, MOVING)
//   ...
//   if (IsInsideImage(index, start, size))
//     value = LinearMoving(pixels, CellAt(index, start, size), 1);

#include "EachAxis.cl"

// A pixel reaches half a step to each side, without its upper edge. This takes the whole image's start and size.
INLINE bool IsInsideImage(const INDEX * index, int4 start, int4 size)
{
  bool isInside = true;
  EACH_AXIS(axis)
  {
    isInside = isInside && index[axis] >= (INDEX)Along(start, axis) - 0.5f &&
               index[axis] < (INDEX)(Along(start, axis) + Along(size, axis) - 1) + 0.5f;
  }
  return isInside;
}

// On a CPU this is much faster than floor.
INLINE int FloorByConversion(INDEX value)
{
  return (int)value - ((INDEX)(int)value > value);
}

// The number of the nearest pixel, for any index at all. A tie goes up.
INLINE int NearestAt(const INDEX * index, int4 start, int4 size)
{
  int pixel = 0;
  int stride = 1;
  EACH_AXIS(axis)
  {
    const int first = Along(start, axis);
    const int last = first + Along(size, axis) - 1;
    const INDEX shifted = index[axis] + 0.5f;
    const INDEX above = shifted > (INDEX)first ? shifted : (INDEX)first;
    const INDEX at = above < (INDEX)last ? above : (INDEX)last;
    pixel += Clamped(FloorByConversion(at) - first, Along(size, axis)) * stride;
    stride *= Along(size, axis);
  }
  return pixel;
}

// The pixels around an index: the number of the first, and on each axis the step to the second and its weight. The step
// is 0 where there is no second.
typedef struct
{
  int first;
  int steps[DIMENSION];
  INDEX weights[DIMENSION];
} Cell;

// For an index inside the image.
INLINE Cell CellAt(const INDEX * index, int4 start, int4 size)
{
  Cell cell;
  cell.first = 0;
  int stride = 1;
  EACH_AXIS(axis)
  {
    const INDEX below = IS_CPU ? (INDEX)FloorByConversion(index[axis]) : floor(index[axis]);
    const int at = (int)below - Along(start, axis);
    cell.weights[axis] = index[axis] - below;
    const bool hasSecond = (uint)at < (uint)(Along(size, axis) - 1) && (DIMENSION > 3 || cell.weights[axis] > 0);
    cell.first += Clamped(at, Along(size, axis)) * stride;
    cell.steps[axis] = hasSecond ? stride : 0;
    stride *= Along(size, axis);
  }
  return cell;
}

// Bit a of `corner` chooses the second pixel on axis a.
INLINE int CornerOf(Cell cell, int corner)
{
  int pixel = cell.first;
  EACH_AXIS(axis)
  {
    pixel += (corner >> axis) & 1 ? cell.steps[axis] : 0;
  }
  return pixel;
}

INLINE INDEX CornerWeight(Cell cell, int corner)
{
  INDEX weight = 1;
  EACH_AXIS(axis)
  {
    weight *= (corner >> axis) & 1 ? cell.weights[axis] : 1 - cell.weights[axis];
  }
  return weight;
}

// Interpolates between the values at a cell's corners, which it overwrites. ITK has another formula for four
// dimensions.
INLINE REAL Blend(Cell cell, REAL * values)
{
#if DIMENSION > 3
  REAL sum = 0;
  UNROLL for (int corner = 0; corner < 1 << DIMENSION; ++corner)
  {
    sum += values[corner] * (REAL)CornerWeight(cell, corner);
  }
  return sum;
#else
  EACH_AXIS(axis)
  {
    EACH_PAIR(pair, axis)
    {
      const REAL first = values[2 * pair];
      values[pair] = cell.steps[axis] != 0 ? first + (values[2 * pair + 1] - first) * (REAL)cell.weights[axis] : first;
    }
  }
  return values[0];
#endif
}

// Defines Name(pixels, cell, components) for a buffer of T. For a later component, add its number to `pixels`.
#define DEFINE_LINEAR(Name, T)                                                                                         \
  INLINE REAL Name(global const T * pixels, Cell cell, int components)                                                 \
  {                                                                                                                    \
    REAL values[1 << DIMENSION];                                                                                       \
    UNROLL for (int corner = 0; corner < 1 << DIMENSION; ++corner)                                                     \
    {                                                                                                                  \
      values[corner] = (REAL)pixels[CornerOf(cell, corner) * components];                                              \
    }                                                                                                                  \
    return Blend(cell, values);                                                                                        \
  }
