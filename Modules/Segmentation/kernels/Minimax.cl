// Raises each pixel to the lowest level at which water reaches it, when every pixel is a spring from its `starts` level
// on. That is reconstruction by erosion, and the cost of the best path, where a path costs its highest level.
//
// These are Boruvka's rounds. Each basin finds its lowest exit, which is a neighbouring basin or a spring of its own;
// it fills up to that level, and merges with what lies behind. Basin 0 is all that has its final level. A round at
// least halves the number of basins, so the length of the paths does not matter.

#include "PixelGraph.cl"

// Levels are compared 32 bits at a time, from the top, because 64-bit atomics are optional.
#define WORDS (LEVEL_SIZE / 4)

INLINE uint WordOf(LEVEL level, int word)
{
  return (uint)(level >> 32 * (WORDS - 1 - word));
}

INLINE LEVEL ExitOf(global const uint * exits, uint basin)
{
#if WORDS == 1
  return exits[basin];
#else
  return upsample(exits[2 * basin], exits[2 * basin + 1]);
#endif
}

INLINE void Lessen(global uint * target, uint value)
{
  if (value < ATOMIC_LOAD(target))
  {
    atomic_min(target, value);
  }
}

kernel void startAtBorders(GRAPH_PARAMETERS, global const LEVEL * restrict levels, global LEVEL * restrict starts)
{
  FOR_PIXELS(p, total)
  {
    starts[p] = borders[p] != 0 ? levels[p] : LEVEL_HIGHEST;
  }
}

// The first basins: each pixel links to its lowest neighbour. tally[0] counts them, and tally[1] tells whether a spring
// lies below the ground. Their numbers vary from run to run, but the levels do not depend on them.
kernel void descend(GRAPH_PARAMETERS,
                    global const LEVEL * restrict levels,
                    global const LEVEL * restrict starts,
                    global uint * restrict basins,
                    global uint * tally)
{
  FOR_PIXELS(p, total)
  {
    const LEVEL own = levels[p];
    LEVEL lowest = own;
    uint link = p;
    FOR_NEIGHBOURS(q, p, GRAPH)
    {
      const LEVEL level = levels[q];
      const bool isLower = (level < lowest) | ((level == lowest) & (q < link));
      link = isLower ? q : link;
      lowest = isLower ? level : lowest;
    }
    if (starts[p] < own)
    {
      ATOMIC_STORE(tally + 1, 1);
    }
    basins[p] = starts[p] <= own ? END : link != p ? link : END + 1 + atomic_inc(tally);
  }
}

// Finds one word of each basin's lowest exit.
kernel void findExits(GRAPH_PARAMETERS,
                      global const LEVEL * restrict levels,
                      global const LEVEL * restrict starts,
                      global const uint * restrict basins,
                      global uint * exits,
                      int word)
{
  FOR_PIXELS(p, total)
  {
    const uint basin = basins[p];
    if (basin == END)
    {
      continue;
    }
    global uint * best = exits + (basin - END) * WORDS;
    const LEVEL own = levels[p];
    const uint top = ATOMIC_LOAD(best);
    if (word == 0 ? WordOf(own, 0) < top : WordOf(own, 0) <= top)
    {
      LEVEL exit = starts[p];
      FOR_NEIGHBOURS(q, p, GRAPH)
      {
        const LEVEL level = levels[q];
        exit = ((basins[q] != basin) & (level < exit)) ? level : exit;
      }
      exit = exit > own ? exit : own;
      if (word == 0 || WordOf(exit, 0) == top)
      {
        Lessen(best + word, WordOf(exit, word));
      }
    }
  }
}

// Among equal exits the least basin wins, so that the only cycles are pairs.
kernel void chooseTargets(GRAPH_PARAMETERS,
                          global const LEVEL * restrict levels,
                          global const LEVEL * restrict starts,
                          global const uint * restrict basins,
                          global const uint * restrict exits,
                          global uint * targets)
{
  FOR_PIXELS(p, total)
  {
    const uint basin = basins[p];
    if (basin == END)
    {
      continue;
    }
    const LEVEL exit = ExitOf(exits, basin - END);
    if (levels[p] <= exit)
    {
      uint target = starts[p] <= exit ? END : UINT_MAX;
      FOR_NEIGHBOURS(q, p, GRAPH)
      {
        const uint other = basins[q];
        target = ((other != basin) & (other < target) & (levels[q] <= exit)) ? other : target;
      }
      if (target != UINT_MAX)
      {
        Lessen(targets + (basin - END), target - END);
      }
    }
  }
}

// The lesser of each pair gets the number of the merged basin.
kernel void linkBasins(global const uint * restrict targets,
                       global uint * restrict links,
                       global uint * tally,
                       int count)
{
  FOR_PIXELS(basin, count)
  {
    const uint target = basin == 0 ? 0 : targets[basin];
    links[basin] = target == 0                                  ? END
                   : basin < target && targets[target] == basin ? END + 1 + atomic_inc(tally)
                                                                : target;
  }
}

kernel void mergeBasins(global LEVEL * restrict levels,
                        global uint * restrict basins,
                        global const uint * restrict exits,
                        global const uint * restrict links,
                        int total)
{
  FOR_PIXELS(p, total)
  {
    const uint basin = basins[p] - END;
    if (basin != 0)
    {
      const LEVEL exit = ExitOf(exits, basin);
      const LEVEL own = levels[p];
      levels[p] = own > exit ? own : exit;
      basins[p] = links[basin];
    }
  }
}
