// The kernel NAME, for a function of the 3 x 3 x ... pixels around each pixel, with a zero-flux border. The file that
// includes this one defines the function, Evaluate.
//
// An item loads the window of RUN_Y x RUN_Z outputs into registers. All its indices are constants, so the compiler
// drops the loads that Evaluate does not use, and shares the others between outputs. On a GPU neighbouring items take
// neighbouring columns. On a CPU an item walks along RUN_X columns, in a loop without a border.

#define WINDOW_Y (RUN_Y + 2)
#define WINDOW_Z (DIMENSION > 2 ? RUN_Z + 2 : 1)
#define WINDOW_W (DIMENSION > 3 ? 3 : 1)
#define WINDOW (3 * WINDOW_Y * WINDOW_Z * WINDOW_W)

// From a pixel to its next neighbour along an axis, in a window.
#define STEP(axis) ((axis) == 0 ? 1 : (axis) == 1 ? 3 : (axis) == 2 ? 3 * WINDOW_Y : 3 * WINDOW_Y * WINDOW_Z)

#define FOR_EACH_AXIS(axis) UNROLL for (int axis = 0; axis < DIMENSION; ++axis)

// `a` and `b` point to the pixel in the windows of the first and the second input. `out` takes COMPONENTS values.
INLINE void Evaluate(const INPUT * a, const INPUT * b, constant WORK * constants, OUTPUT * out);

// `rows` holds where each of the window's rows begins in the inputs, and `columns` the window's three columns.
INLINE void EvaluateColumn(global const INPUT * restrict input,
                           global const INPUT * restrict input2,
                           global OUTPUT * restrict output,
                           constant WORK * constants,
                           const int * rows,
                           int3 columns,
                           int4 position,
                           int4 outputSize)
{
  INPUT a[WINDOW];
  INPUT b[WINDOW];
  UNROLL for (int i = 0; i < WINDOW; ++i)
  {
    const int index = rows[i / 3] + (i % 3 == 0 ? columns.s0 : i % 3 == 1 ? columns.s1 : columns.s2);
    a[i] = input[index];
    b[i] = input2[index];
  }
  OUTPUT results[RUN_Y * RUN_Z][COMPONENTS];
  UNROLL for (int i = 0; i < RUN_Y * RUN_Z; ++i)
  {
    int centre = i % RUN_Y * STEP(1) + i / RUN_Y * STEP(2);
    FOR_EACH_AXIS(axis)
    {
      centre += STEP(axis);
    }
    Evaluate(a + centre, b + centre, constants, results[i]);
  }
  output += IndexOf(position, outputSize) * COMPONENTS;
  UNROLL for (int i = 0; i < RUN_Y * RUN_Z; ++i)
  {
    if (i == 0 || (position.y + i % RUN_Y < outputSize.y && position.z + i / RUN_Y < outputSize.z))
    {
      UNROLL for (int component = 0; component < COMPONENTS; ++component)
      {
        output[(i % RUN_Y + i / RUN_Y * outputSize.y) * outputSize.x * COMPONENTS + component] = results[i][component];
      }
    }
  }
}

// The output begins at `start` in the inputs. `grid` counts the items along each axis.
kernel void NAME(global const INPUT * restrict input,
                 global const INPUT * restrict input2,
                 global OUTPUT * restrict output,
                 constant WORK * constants,
                 int4 size,
                 int4 start,
                 int4 outputSize,
                 int4 grid)
{
  if (ITEM >= VolumeOf(grid))
  {
    return;
  }
  const int4 first = PositionOf(ITEM, grid) * (int4)(RUN_X, RUN_Y, RUN_Z, 1);
  int rows[WINDOW / 3];
  UNROLL for (int i = 0; i < WINDOW / 3; ++i)
  {
    const int4 offset =
      (int4)(0, i % WINDOW_Y - 1, i / WINDOW_Y % WINDOW_Z - (DIMENSION > 2), i / WINDOW_Y / WINDOW_Z - (DIMENSION > 3));
    rows[i] = IndexOf((int4)(0, ClampedPosition(start + first + offset, size).yzw), size);
  }

  int x = start.x + first.x;
#if RUN_X > 1
  const int end = start.x + (outputSize.x - first.x < RUN_X ? outputSize.x : first.x + RUN_X);
  for (int inner = x > 0 ? x : 1; inner < (end < size.x ? end : size.x - 1); ++inner)
  {
    const int3 columns = (int3)(inner - 1, inner, inner + 1);
    EvaluateColumn(input, input2, output, constants, rows, columns, (int4)(inner - start.x, first.yzw), outputSize);
  }
  // What is left of the run is the row's first and last pixel.
  for (x = x > 0 ? size.x - 1 : 0; x < end; x = x < size.x - 1 ? size.x - 1 : end)
#endif
  {
    const int3 columns = (int3)(Clamped(x - 1, size.x), x, Clamped(x + 1, size.x));
    EvaluateColumn(input, input2, output, constants, rows, columns, (int4)(x - start.x, first.yzw), outputSize);
  }
}
