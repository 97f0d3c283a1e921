// ConvolveWindow.cl's inner product for a small window, on a GPU.
//
// An item adds each plane's terms to the sums of all the outputs whose windows hold the plane, so a value that it has
// read serves many terms. Each sum still gets its terms in ITK's order.

#include "ConvolveTerm.clh"

typedef SUM Cell;
#define TO_CELL(value) ((SUM)(value))

#include "StagedPlanes.clh"

#define SIDE(radius) (2 * (radius) + 1)
#define PLANE (SIDE(RADIUS_X) * SIDE(RADIUS_Y))
#define PLANES SIDE(RADIUS_Z)

kernel void convolveSmall(WALK_PARAMETERS, global const SUM * restrict table)
{
  DECLARE_STAGES(stages);
  Walk walk = BEGIN_WALK(input);

  // In the order of their use. From constant memory, a compiler would try to keep them all in registers.
  local SUM weights[PLANE * PLANES] __attribute__((aligned(16)));
  for (int i = get_local_id(0); i < PLANE * PLANES; i += GROUP_SIZE)
  {
    weights[i] = table[i % PLANES * PLANE + i / PLANES];
  }

  // sums[dz] is the output that has the current plane at that depth of its window.
  SUM sums[PLANES][ROWS] = { { 0 } };
  EACH_STEP(step, walk)
  {
    local const Cell * cells = Stage(&walk, stages, step) - RADIUS_Y * PITCH - RADIUS_X * COMPONENTS;
    UNROLL for (int place = 0; place < PLANE; ++place)
    {
      local const Cell * column = cells + place / SIDE(RADIUS_X) * PITCH + place % SIDE(RADIUS_X) * COMPONENTS;
      UNROLL for (int dz = PLANES - 1; dz >= 0; --dz)
      {
        UNROLL for (int i = 0; i < ROWS; ++i)
        {
          SUM sum = place > 0 ? sums[dz][i] : dz > 0 ? sums[dz - 1][i] : 0;
          ADD_TERM(sum, weights[place * PLANES + dz], column[i * PITCH]);
          sums[dz][i] = sum;
        }
      }
    }
    OUTPUT results[ROWS];
    UNROLL for (int i = 0; i < ROWS; ++i)
    {
      results[i] = CAST(OUTPUT, sums[PLANES - 1][i]);
    }
    PutResults(output, &walk, step, results);
  }
}
