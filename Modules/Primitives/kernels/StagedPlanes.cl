// Takes a group through the planes of an image, for a function of a small window on a GPU.
//
// A group makes a tile of `depth` planes, of which each item has WIDTH scalars in each of ROWS rows. It brings every
// input plane into local memory once, with a margin of RADIUS_X pixels and RADIUS_Y rows, while it works on the plane
// before. Borders, and rows that start anywhere, cost nothing after that: a neighbour lies at a constant offset.
//
// The including file defines Cell, what local memory holds of a pixel, and TO_CELL(value). BORDER is that of Border.cl.

#include "Border.cl"

// TEAM items lie side by side along x, and TEAMS of those teams along y. A staged plane has LINES lines of PITCH cells:
// the BODY that the group makes, and a MARGIN on each side.
#define TEAMS (GROUP_SIZE / TEAM)
#define BODY (TEAM * WIDTH)
#define MARGIN ((RADIUS_X * COMPONENTS + WIDTH - 1) / WIDTH * WIDTH)
#define PITCH (BODY + 2 * MARGIN)
#define LINES (TEAMS * ROWS + 2 * RADIUS_Y)
#define BODY_LOADS ((LINES + TEAMS - 1) / TEAMS * WIDTH)
#define LOADS (BODY_LOADS + (2 * MARGIN * LINES + GROUP_SIZE - 1) / GROUP_SIZE)

// Two planes take turns, so that a step needs one barrier.
#define STAGES (RADIUS_Z > 0 ? 2 : 1)
#define DECLARE_STAGES(name) local Cell name[STAGES * LINES * PITCH] __attribute__((aligned(16)))

// The kernel's first parameters. The output begins at `start` in the input, and `outside` is a constant border's value.
#define WALK_PARAMETERS                                                                                                \
  global const INPUT *restrict input, global OUTPUT *restrict output, int4 size, int4 start, int4 outputSize,          \
    int4 grid, int depth, INPUT outside
#define BEGIN_WALK(image) BeginWalk(image, size, start, outputSize, grid, depth, outside)

// Step n brings in the last plane that the n-th output plane needs.
#define EACH_STEP(step, walk) for (int step = -2 * RADIUS_Z; step < (walk).steps; ++step)

typedef struct
{
  int4 first; // the item's first output, with x in scalars
  int steps;
  int4 size; // the output's, with x in scalars

  global const INPUT * volume;
  int planeSize, planes, firstPlane;
  INPUT outside;
  int offsets[LOADS]; // in a plane; negative for a constant border
  INPUT ahead[LOADS];
} Walk;

// The column and line of the tile that an item fills with its i-th load. The line may be past the last.
INLINE int2 CellOf(int i)
{
  const uint item = (uint)get_local_id(0) % GROUP_SIZE;
  if (i < BODY_LOADS)
  {
    return (int2)(MARGIN + i % WIDTH * TEAM + item % TEAM, i / WIDTH * TEAMS + item / TEAM);
  }
  const uint cell = (i - BODY_LOADS) * GROUP_SIZE + item;
  const uint margins = MARGIN > 0 ? 2 * MARGIN : 1;
  return (int2)(cell % margins + (cell % margins < MARGIN ? 0 : BODY), cell / margins);
}

INLINE void Fetch(Walk * walk, int step)
{
  const int z = walk->firstPlane + step + RADIUS_Z;
  const uint plane = Folded(z, walk->planes) * walk->planeSize;
  const uint limit = IsConstant(z, walk->planes) ? 0 : INT_MAX;
  UNROLL for (int i = 0; i < LOADS; ++i)
  {
    const uint offset = walk->offsets[i];
    walk->ahead[i] = BORDER != 1 || offset < limit ? walk->volume[plane + offset] : walk->outside;
  }
}

INLINE Walk
BeginWalk(global const INPUT * input, int4 size, int4 start, int4 outputSize, int4 grid, int depth, INPUT outside)
{
  const int4 corner = PositionOf(GROUP, grid) * (int4)(BODY, TEAMS * ROWS, depth, 1);
  const uint item = (uint)get_local_id(0) % GROUP_SIZE;
  Walk walk;
  walk.first = corner + (int4)(item % TEAM * WIDTH, item / TEAM * ROWS, 0, 0);
  walk.steps = RADIUS_Z > 0 ? min(depth, outputSize.z - corner.z) : 1;
  walk.size = outputSize * (int4)(COMPONENTS, 1, 1, 1);
  walk.planeSize = size.x * COMPONENTS * size.y;
  walk.planes = size.z;
  walk.firstPlane = start.z + corner.z;
  walk.volume = input + (start.w + corner.w) * size.z * walk.planeSize;
  walk.outside = outside;
  UNROLL for (int i = 0; i < LOADS; ++i)
  {
    const int2 cell = CellOf(i);
    // Counted from MARGIN pixels before the output, so that it is not negative.
    const uint scalar = (uint)corner.x + cell.x + MARGIN * (COMPONENTS - 1);
    const int x = start.x + (int)(scalar / COMPONENTS) - MARGIN;
    const int y = start.y + corner.y + min(cell.y, LINES - 1) - RADIUS_Y;
    const int offset = (Folded(y, size.y) * size.x + Folded(x, size.x)) * COMPONENTS + scalar % COMPONENTS;
    walk.offsets[i] = IsConstant(x, size.x) | IsConstant(y, size.y) ? -1 : offset;
  }
  Fetch(&walk, -2 * RADIUS_Z);
  return walk;
}

// All items call this once per step. It returns the cell at the item's first output, in a plane of PITCH cells per row.
INLINE local const Cell * Stage(Walk * walk, local Cell * stages, int step)
{
  local Cell * stage = stages + (step & (STAGES - 1)) * (LINES * PITCH);
  local Cell * body = stage + (CellOf(0).y * PITCH + CellOf(0).x);
  UNROLL for (int i = 0; i < LOADS; ++i)
  {
    const int2 cell = CellOf(i);
    if (cell.y < LINES)
    {
      local Cell * target =
        i < BODY_LOADS ? body + (i / WIDTH * TEAMS * PITCH + i % WIDTH * TEAM) : stage + (cell.y * PITCH + cell.x);
      *target = TO_CELL(walk->ahead[i]);
    }
  }
  if (step + 1 < walk->steps)
  {
    Fetch(walk, step + 1);
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  const uint item = (uint)get_local_id(0) % GROUP_SIZE;
  return stage + (item / TEAM * ROWS + RADIUS_Y) * PITCH + item % TEAM * WIDTH + MARGIN;
}

#ifndef RESULTS
#define RESULTS 1
#endif

// Stores an item's results for a step where the output has them. They come row by row, RESULTS for each scalar.
INLINE void PutResults(global OUTPUT * output, const Walk * walk, int step, const OUTPUT * results)
{
  const int2 rest = walk->size.xy - walk->first.xy;
  if (step < 0 || step >= walk->steps || rest.x <= 0 || rest.y <= 0)
  {
    return;
  }
  const uint first = IndexOf(walk->first + (int4)(0, 0, step, 0), walk->size);
#define EACH_RESULT UNROLL for (int row = 0; row < ROWS; ++row) UNROLL for (int i = 0; i < WIDTH * RESULTS; ++i)
#define PUT_RESULT (output + (first + row * walk->size.x) * RESULTS)[i] = results[row * WIDTH * RESULTS + i]
  if (rest.x >= WIDTH && rest.y >= ROWS)
  {
    EACH_RESULT PUT_RESULT;
    return;
  }
  EACH_RESULT if (i / RESULTS < rest.x && row < rest.y) PUT_RESULT;
}
