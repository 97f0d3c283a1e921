// The kernel NAME, for a function of the 3 x 3 x ... pixels around each pixel, with a zero-flux border. The file that
// includes this one defines the function, Evaluate.
//
// An item holds the window of RUN_Y outputs in registers. All its indices are constants, so the compiler drops the
// loads that Evaluate does not use, and shares the others between outputs. With TEAM the window comes from
// StagedPlanes.clh. Otherwise an item loads it itself, and on a CPU walks along RUN_X columns, in a loop without a
// border.

#define WINDOW_Y (RUN_Y + 2)
#define WINDOW_Z (DIMENSION > 2 ? 3 : 1)
#define WINDOW_W (DIMENSION > 3 ? 3 : 1)
#define WINDOW (3 * WINDOW_Y * WINDOW_Z * WINDOW_W)

// From a pixel to its next neighbour along an axis, in a window.
#define STEP(axis) ((axis) == 0 ? 1 : (axis) == 1 ? 3 : (axis) == 2 ? 3 * WINDOW_Y : 3 * WINDOW_Y * WINDOW_Z)

#define FOR_EACH_AXIS(axis) UNROLL for (int axis = 0; axis < DIMENSION; ++axis)

// A file that defines READS_WORK converts each pixel to WORK before anything else, which for float is done once here.
#if defined(READS_WORK) && WORK_SIZE == 4 && INPUT_SIZE < 4
typedef WORK Value;
#else
typedef INPUT Value;
#endif

// `a` and `b` point to the pixel in the windows of the first and the second input. `out` takes RESULTS values.
INLINE void Evaluate(const Value * a, const Value * b, const WORK * constants, OUTPUT * out);

// The kernel takes these by value, which needs no transfer.
typedef struct
{
  WORK at[MOST_CONSTANTS];
} Constants;

INLINE void EvaluateRun(const Value * a, const Value * b, const WORK * constants, OUTPUT * results)
{
  UNROLL for (int i = 0; i < RUN_Y; ++i)
  {
    int centre = i * STEP(1);
    FOR_EACH_AXIS(axis)
    {
      centre += STEP(axis);
    }
    Evaluate(a + centre, b + centre, constants, results + i * RESULTS);
  }
}

#ifdef TEAM

typedef Value Cell;
#define TO_CELL(value) (value)

#include "StagedPlanes.clh"

// Moves a window on by one plane.
INLINE void Slide(Value * window, local const Cell * cells)
{
  UNROLL for (int i = 0; i < WINDOW; ++i)
  {
    window[i] = i + STEP(2) < WINDOW ? window[i + STEP(2)] : cells[(i % STEP(2) / 3 - 1) * PITCH + i % 3 - 1];
  }
}

kernel void NAME(WALK_PARAMETERS, global const INPUT * restrict input2, Constants constants)
{
  DECLARE_STAGES(stages);
  Walk walk = BEGIN_WALK(input);
  Value a[WINDOW] = { 0 };
  Value b[WINDOW] = { 0 };
#if INPUTS == 2
  DECLARE_STAGES(stages2);
  Walk walk2 = BEGIN_WALK(input2);
#endif
  EACH_STEP(step, walk)
  {
    Slide(a, Stage(&walk, stages, step));
#if INPUTS == 2
    Slide(b, Stage(&walk2, stages2, step));
#endif
    if (step >= 0)
    {
      OUTPUT results[RUN_Y * RESULTS];
      EvaluateRun(a, b, constants.at, results);
      PutResults(output, &walk, step, results);
    }
  }
}

#else

// `rows` holds where each of the window's rows begins in the inputs, and `columns` the window's three columns.
INLINE void EvaluateColumn(global const INPUT * restrict input,
                           global const INPUT * restrict input2,
                           global OUTPUT * restrict output,
                           const WORK * constants,
                           const int * rows,
                           int3 columns,
                           int4 position,
                           int4 outputSize)
{
  Value a[WINDOW];
  Value b[WINDOW];
  UNROLL for (int i = 0; i < WINDOW; ++i)
  {
    const int index = rows[i / 3] + (i % 3 == 0 ? columns.s0 : i % 3 == 1 ? columns.s1 : columns.s2);
    a[i] = input[index];
    b[i] = input2[index];
  }
  OUTPUT results[RUN_Y * RESULTS];
  EvaluateRun(a, b, constants, results);
  output += IndexOf(position, outputSize) * RESULTS;
  UNROLL for (int i = 0; i < RUN_Y * RESULTS; ++i)
  {
    if (i < RESULTS || position.y + i / RESULTS < outputSize.y)
    {
      output[i / RESULTS * outputSize.x * RESULTS + i % RESULTS] = results[i];
    }
  }
}

// The output begins at `start` in the inputs. `grid` counts the items along each axis.
kernel void NAME(global const INPUT * restrict input,
                 global const INPUT * restrict input2,
                 global OUTPUT * restrict output,
                 Constants constants,
                 int4 size,
                 int4 start,
                 int4 outputSize,
                 int4 grid)
{
  if (ITEM >= VolumeOf(grid))
  {
    return;
  }
  const int4 first = PositionOf(ITEM, grid) * (int4)(RUN_X, RUN_Y, 1, 1);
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
    EvaluateColumn(input, input2, output, constants.at, rows, columns, (int4)(inner - start.x, first.yzw), outputSize);
  }
  // What is left of the run is the row's first and last pixel.
  for (x = x > 0 ? size.x - 1 : 0; x < end; x = x < size.x - 1 ? size.x - 1 : end)
#endif
  {
    const int3 columns = (int3)(Clamped(x - 1, size.x), x, Clamped(x + 1, size.x));
    EvaluateColumn(input, input2, output, constants.at, rows, columns, (int4)(x - start.x, first.yzw), outputSize);
  }
}

#endif
