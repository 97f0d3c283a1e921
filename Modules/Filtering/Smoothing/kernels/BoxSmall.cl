// A box filter of small radii in one pass over memory, on a GPU.
//
// An item adds up each plane along x and y in registers, and adds that to the totals of all the outputs whose windows
// hold the plane. A box that CROPS sees a border of zeros.

#include "BoxTerms.clh"

typedef Total Cell;
#define TO_CELL(value) TermOf(value, UNIT)

#include "StagedPlanes.clh"

kernel void boxSmall(WALK_PARAMETERS)
{
  DECLARE_STAGES(stages);
  Walk walk = BEGIN_WALK(input);
  const int4 centre = start + walk.first / (int4)(COMPONENTS, 1, 1, 1);
  Total pending[2 * RADIUS_Z + 1][ROWS] = { { 0 } };
  EACH_STEP(step, walk)
  {
    local const Cell * cells = Stage(&walk, stages, step) - RADIUS_Y * PITCH - RADIUS_X * COMPONENTS;
    Total rows[ROWS + 2 * RADIUS_Y];
    UNROLL for (int i = 0; i < ROWS + 2 * RADIUS_Y; ++i)
    {
      rows[i] = cells[i * PITCH];
      UNROLL for (int dx = 1; dx <= 2 * RADIUS_X; ++dx)
      {
        rows[i] += cells[i * PITCH + dx * COMPONENTS];
      }
    }

    const int countXZ = CountAlong(centre.x, RADIUS_X, size.x) * CountAlong(centre.z + step, RADIUS_Z, size.z);
    OUTPUT results[ROWS];
    UNROLL for (int i = 0; i < ROWS; ++i)
    {
      Total total = rows[i];
      UNROLL for (int dy = 1; dy <= 2 * RADIUS_Y; ++dy)
      {
        total += rows[i + dy];
      }
      UNROLL for (int dz = 0; dz < 2 * RADIUS_Z; ++dz)
      {
        pending[dz][i] = pending[dz + 1][i] + total;
      }
      pending[2 * RADIUS_Z][i] = total;
      results[i] = ResultOf(pending[0][i], countXZ * CountAlong(centre.y + i, RADIUS_Y, size.y), UNIT);
    }
    PutResults(output, &walk, step, results);
  }
}
