// The median of a small window on a GPU, by a generated network of min and max operations that stays in registers.
//
// Generated.clh is the network. Its outputs follow each other through the planes, or without a RADIUS_Z down the rows.

#include "StagedKeys.clh"

#define GET(x, y, z, w) KeysAt(cells, x, y)

#if RADIUS_Z > 0
// Past the walk's last plane this stages that one again, for results that are not stored.
#define ENTER(plane) cells = Stage(&walk, stages, (plane)-2 * RADIUS_Z)
#define PUT(number, row, medians) Put(output, &walk, results, number, row, medians)
#else
#define ENTER(line) cells = (line) == 0 ? Stage(&walk, stages, 0) : cells
#define PUT(number, row, medians) Put(output, &walk, results, 0, number, medians)
#endif

INLINE void Put(global OUTPUT * output, const Walk * walk, OUTPUT * results, int step, int row, LANES medians)
{
  ToPixels(medians, results + row * WIDTH);
  if (row == ROWS - 1)
  {
    PutResults(output, walk, step, results);
  }
}

kernel void median(WALK_PARAMETERS)
{
  DECLARE_STAGES(stages);
  Walk walk = BEGIN_WALK(input);
  local const Cell * cells = stages;
  OUTPUT results[ROWS * WIDTH];
#include "Generated.clh"
}
