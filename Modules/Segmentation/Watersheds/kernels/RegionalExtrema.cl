// Sorts pixels for the search of regional minima; `flip` makes them maxima.
//
// Neighbours that both have no lower neighbour are equal. So a connected group of such pixels is a minimum, unless one
// of them has an equal neighbour that leads further down.

#include "Levels.clh"
#include "PixelGraph.clh"

kernel void findSlopes(GRAPH_PARAMETERS,
                       global const INPUT * restrict input,
                       global uchar * restrict isSlope,
                       LEVEL flip)
{
  FOR_PIXELS(p, total)
  {
    const LEVEL own = LevelOf(input[p], flip);
    bool hasLower = false;
    FOR_NEIGHBOURS(q, p, GRAPH)
    {
      hasLower |= LevelOf(input[q], flip) < own;
    }
    isSlope[p] = hasLower;
  }
}

// 0 on a slope, 2 beside an equal pixel on a slope, and 1 elsewhere.
kernel void findLeaks(GRAPH_PARAMETERS,
                      global const INPUT * restrict input,
                      global const uchar * restrict isSlope,
                      global uchar * restrict kinds)
{
  FOR_PIXELS(p, total)
  {
    uchar kind = 0;
    if (!isSlope[p])
    {
      const LEVEL own = LevelOf(input[p], 0);
      bool leaks = false;
      FOR_NEIGHBOURS(q, p, GRAPH)
      {
        leaks |= (isSlope[q] != 0) & (LevelOf(input[q], 0) == own);
      }
      kind = leaks ? 2 : 1;
    }
    kinds[p] = kind;
  }
}
