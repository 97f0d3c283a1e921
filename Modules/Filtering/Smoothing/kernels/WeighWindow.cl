// Visits each pixel's window in ITK's order, x fastest, with one weight per place.
//
// The including file says what a visit does: it defines State, Begin(centre), End(state, position), the statement
// VISIT(state, weight, value), and RULE_PARAMETERS, which are the kernel's last. A constant border has the value
// `outside`.
//
// An item computes ROWS pixels of one column. With RADIUS_X and RADIUS_Y a plane's loops are unrolled, and those pixels
// share their loads.

#include "Border.clh"

#ifdef RADIUS_X
#define UNROLL_PLANE UNROLL
#else
#define UNROLL_PLANE SEQUENTIAL
#define RADIUS_X radius.x
#define RADIUS_Y radius.y
#endif

kernel void weighWindow(global const INPUT * restrict input,
                        global OUTPUT * restrict output,
                        global const SUM * restrict weights,
                        int4 size,
                        int4 start,
                        int4 outputSize,
                        int4 radius,
                        int components,
                        INPUT outside RULE_PARAMETERS)
{
  const int4 grid = (int4)(outputSize.x * components, DivideUp(outputSize.y, ROWS), outputSize.z, outputSize.w);
  if (ITEM >= VolumeOf(grid))
  {
    return;
  }
  const int4 cell = PositionOf(ITEM, grid);
  const int4 first = (int4)(cell.x / components, cell.y * ROWS, cell.z, cell.w);
  const int4 centre = start + first;
  const int component = cell.x - first.x * components;
  const int pitch = size.x * components;
  input += component;

  State states[ROWS];
  UNROLL for (int i = 0; i < ROWS; ++i)
  {
    const int4 own = (int4)(centre.x, Clamped(centre.y + i, size.y), centre.z, centre.w);
    states[i] = Begin(input[IndexOf(own, size) * components]);
  }
  for (int w = centre.w - radius.w; w <= centre.w + radius.w; ++w)
  {
    for (int z = centre.z - radius.z; z <= centre.z + radius.z; ++z)
    {
      global const INPUT * plane = input + (Folded(w, size.w) * size.z + Folded(z, size.z)) * size.y * pitch;
      const bool isPlaneConstant = IsConstant(w, size.w) || IsConstant(z, size.z);
      UNROLL_PLANE for (int dy = -RADIUS_Y; dy <= RADIUS_Y; ++dy)
      {
        global const INPUT * rows[ROWS];
        UNROLL for (int i = 0; i < ROWS; ++i)
        {
          rows[i] = plane + Folded(centre.y + (dy + i), size.y) * pitch;
        }
        UNROLL_PLANE for (int dx = -RADIUS_X; dx <= RADIUS_X; ++dx)
        {
          const int column = Folded(centre.x + dx, size.x) * components;
          const bool isColumnConstant = isPlaneConstant || IsConstant(centre.x + dx, size.x);
          const SUM weight = *weights++;
          UNROLL for (int i = 0; i < ROWS; ++i)
          {
            const INPUT nearest = rows[i][column];
            const INPUT value = isColumnConstant || IsConstant(centre.y + (dy + i), size.y) ? outside : nearest;
            VISIT(states[i], weight, value);
          }
        }
      }
    }
  }
  output += IndexOf(first, outputSize) * components + component;
  UNROLL for (int i = 0; i < ROWS; ++i)
  {
    if (first.y + i < outputSize.y)
    {
      const SUM result = End(states[i], centre + (int4)(0, i, 0, 0));
      output[i * grid.x] = CAST(OUTPUT, result);
    }
  }
}
