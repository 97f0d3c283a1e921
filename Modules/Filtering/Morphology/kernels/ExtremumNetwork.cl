// The maximum, or with ERODES the minimum, under a small structuring element, in one pass over memory on a GPU.
//
// An item folds each plane into the partial results of the 2 * RADIUS_Z + 1 outputs that cover it. Generated.clh is one
// such step, over GET(x, y), PICK and `partial`.

#include "StagedKeys.clh"

#define GET(x, y) KeysAt(cells, x, y)
#define PICK(a, b) (ERODES ? LOW(a, b) : HIGH(a, b))

kernel void network(WALK_PARAMETERS)
{
  DECLARE_STAGES(stages);
  Walk walk = BEGIN_WALK(input);
  LANES partial[ROWS][2 * RADIUS_Z + 1] = { { 0 } };
  EACH_STEP(step, walk)
  {
    local const Cell * cells = Stage(&walk, stages, step);
#include "Generated.clh"
    OUTPUT results[ROWS * WIDTH];
    UNROLL for (int row = 0; row < ROWS; ++row)
    {
      ToPixels(partial[row][2 * RADIUS_Z], results + row * WIDTH);
    }
    PutResults(output, &walk, step, results);
  }
}
