// Raises each pixel to the lowest level at which water reaches it, when every pixel is a spring from its `starts` level
// on. That is reconstruction by erosion, and the cost of the best path, where a path costs its highest level.
//
// These are Boruvka's rounds. Each basin finds its lowest exit, which is a neighbouring basin or a spring of its own;
// it fills up to that level, and merges with what lies behind. Basin 0 is all that has its final level. A round at
// least halves the number of basins, so the length of the paths does not matter.
//
// Pixels keep their first basin, and `links` gives the root of the merged one. A root's exit is that of this round, and
// another basin's is the highest that it has filled up to. Only shores are visited: the pixels with an exit that is not
// above a known spring of their basin, whose top word is in `springs`. Each group lists those among its PLOT pixels.

#include "PixelGraph.clh"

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

#if GROUP_SIZE == 1
#define NEXT_ENTRY(count) count++
#define IN_STEP()
#define SHARED
#else
#define NEXT_ENTRY(count) atomic_inc(&count)
#define IN_STEP() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#define SHARED local
#endif

// The first basins: each pixel links to its lowest neighbour. tally[0] counts them, and tally[1] tells whether a spring
// lies below the ground. Their numbers vary from run to run, but the levels do not depend on them.
kernel void descend(GRAPH_PARAMETERS,
                    global const LEVEL * restrict levels,
                    global const LEVEL * restrict starts,
                    global uint * restrict basins,
                    global uint * restrict springs,
                    global uint * tally)
{
  // A group takes the numbers for all its bottoms at once: one atomic for each would take longer than all the rest.
  local ushort bottoms[PLOT];
  SHARED uint kept;
  SHARED uint firstBasin;
  if (get_local_id(0) == 0)
  {
    kept = 0;
  }
  IN_STEP();
  const uint first = GROUP * PLOT;
  for (uint p = first + get_local_id(0); p < min(first + PLOT, (uint)total); p += GROUP_SIZE)
  {
    const LEVEL own = levels[p];
    const LEVEL start = starts[p];
    LEVEL lowest = own;
    uint link = p;
    FOR_NEIGHBOURS(q, p, GRAPH)
    {
      const LEVEL level = levels[q];
      const bool isLower = (level < lowest) | ((level == lowest) & (q < link));
      link = isLower ? q : link;
      lowest = isLower ? level : lowest;
    }
    basins[p] = start <= own ? END : link;
    if (start < own)
    {
      ATOMIC_STORE(tally + 1, 1);
    }
    if (start > own && link == p)
    {
      bottoms[NEXT_ENTRY(kept)] = p - first;
    }
  }
  IN_STEP();
  if (get_local_id(0) == 0)
  {
    firstBasin = 1 + atomic_add(tally, kept);
  }
  IN_STEP();
  for (uint entry = get_local_id(0); entry < kept; entry += GROUP_SIZE)
  {
    basins[first + bottoms[entry]] = END + firstBasin + entry;
    springs[firstBasin + entry] = WordOf(starts[first + bottoms[entry]], 0);
  }
}

#define SHORE_PARAMETERS                                                                                               \
  GRAPH_PARAMETERS, global const LEVEL *restrict levels, global const LEVEL *restrict starts,                          \
    global const uint *restrict basins, global ushort *restrict shores, global uint *restrict shoreCounts

#define ROOT_OF(p) (links[basins[p] - END] - END)

// The pixels whose loads an item has in flight at once.
#define BATCH 8

// Lists the pixels that are low enough to be shores.
kernel void listShores(SHORE_PARAMETERS, global const uint * restrict springs)
{
  SHARED uint kept;
  if (get_local_id(0) == 0)
  {
    kept = 0;
  }
  IN_STEP();
  const uint first = GROUP * PLOT;
  const uint count = min(total - first, (uint)PLOT);
  for (uint batch = get_local_id(0); batch < count; batch += BATCH * GROUP_SIZE)
  {
    bool isLow[BATCH];
    UNROLL for (int i = 0; i < BATCH; ++i)
    {
      const uint p = first + min(batch + i * GROUP_SIZE, count - 1);
      const uint basin = basins[p] - END;
      const uint own = WordOf(levels[p], 0);
      isLow[i] = basin != 0 && own <= springs[basin];
    }
    UNROLL for (int i = 0; i < BATCH; ++i)
    {
      if (isLow[i] && batch + i * GROUP_SIZE < count)
      {
        shores[first + NEXT_ENTRY(kept)] = batch + i * GROUP_SIZE;
      }
    }
  }
  IN_STEP();
  if (get_local_id(0) == 0)
  {
    shoreCounts[GROUP] = kept;
  }
}

// Starts a round. In the first, each basin is its own root.
kernel void openBasins(
  global uint * restrict links, global LEVEL * restrict exits, global uint * restrict targets, int count, int isFirst)
{
  FOR_PIXELS(basin, count)
  {
    if (isFirst || links[basin] == END + basin)
    {
      links[basin] = END + basin;
      exits[basin] = basin == 0 ? 0 : LEVEL_HIGHEST;
      targets[basin] = UINT_MAX;
    }
  }
}

// Finds one word of each root's lowest exit, and drops the pixels that are no longer shores.
kernel void findExits(
  SHORE_PARAMETERS, global const uint * restrict links, global uint * springs, global uint * exits, int word)
{
  SHARED uint kept;
  if (get_local_id(0) == 0)
  {
    kept = 0;
  }
  const uint first = GROUP * PLOT;
  const uint count = shoreCounts[GROUP];
  for (uint turn = 0; turn < count; turn += GROUP_SIZE)
  {
    const uint entry = turn + get_local_id(0);
    const uint p = first + (entry < count ? shores[first + entry] : 0);
    IN_STEP();
    const uint root = entry < count ? ROOT_OF(p) : 0;
    // A CPU loses more by a look at all neighbours than it gains by a shorter list.
    if (root != 0 && IS_CPU && WordOf(levels[p], 0) > ATOMIC_LOAD(exits + root * WORDS))
    {
      if (WordOf(levels[p], 0) <= ATOMIC_LOAD(springs + root))
      {
        shores[first + NEXT_ENTRY(kept)] = p - first;
      }
    }
    else if (root != 0)
    {
      const LEVEL own = levels[p];
      const LEVEL start = starts[p];
      LEVEL exit = start;
      FOR_NEIGHBOURS(q, p, GRAPH)
      {
        const LEVEL level = levels[q];
        exit = ((ROOT_OF(q) != root) & (level < exit)) ? level : exit;
      }
      exit = exit > own ? exit : own;
      if (exit != LEVEL_HIGHEST && WordOf(exit, 0) <= ATOMIC_LOAD(springs + root))
      {
        Lessen(springs + root, WordOf(start, 0));
        if (word == 0 || WordOf(exit, 0) == exits[root * WORDS])
        {
          Lessen(exits + root * WORDS + word, WordOf(exit, word));
        }
        shores[first + NEXT_ENTRY(kept)] = p - first;
      }
    }
  }
  IN_STEP();
  if (get_local_id(0) == 0)
  {
    shoreCounts[GROUP] = kept;
  }
}

// Among equal exits the least basin wins, so that the only cycles are pairs.
kernel void chooseTargets(SHORE_PARAMETERS,
                          global const uint * restrict links,
                          global const uint * restrict exits,
                          global uint * targets)
{
  const uint first = GROUP * PLOT;
  const uint count = shoreCounts[GROUP];
  for (uint entry = get_local_id(0); entry < count; entry += GROUP_SIZE)
  {
    const uint p = first + shores[first + entry];
    const uint root = ROOT_OF(p);
    const LEVEL exit = ExitOf(exits, root);
    if (levels[p] <= exit)
    {
      uint target = starts[p] <= exit ? 0 : UINT_MAX;
      FOR_NEIGHBOURS(q, p, GRAPH)
      {
        const uint other = ROOT_OF(q);
        target = ((other != root) & (other < target) & (levels[q] <= exit)) ? other : target;
      }
      Lessen(targets + root, target);
    }
  }
}

// Each root links to its target, but the lesser of a pair stays, and `tally` counts those. Each other basin fills up to
// its root's exit, and links to it. A root without a target has its exit at the highest level, where all are springs.
kernel void linkBasins(global uint * restrict links,
                       global uint * exits,
                       global const uint * restrict targets,
                       global uint * tally,
                       int count)
{
  FOR_PIXELS(basin, count)
  {
    const uint root = links[basin] - END;
    if (root == 0)
    {
      continue;
    }
    if (root != basin)
    {
      const LEVEL exit = max(ExitOf(exits, basin), ExitOf(exits, root));
      UNROLL for (int word = 0; word < WORDS; ++word)
      {
        exits[basin * WORDS + word] = WordOf(exit, word);
      }
      links[basin] = root;
      continue;
    }
    const uint target = targets[basin];
    if (target == 0 || target == UINT_MAX)
    {
      links[basin] = END;
    }
    else if (basin < target && targets[target] == basin)
    {
      atomic_inc(tally);
    }
    else
    {
      links[basin] = target;
    }
  }
}

kernel void fillBasins(global LEVEL * restrict levels,
                       global const uint * restrict basins,
                       global const uint * restrict exits,
                       int total)
{
#if !IS_CPU
  if (IS_WHOLE_RUN(total))
  {
    PACKET(uint, RUN) numbers;
    PACKET(LEVEL, RUN) run;
    LOAD_PACKET(numbers, global, basins + ITEM * RUN)
    LOAD_PACKET(run, global, levels + ITEM * RUN)
    UNROLL for (int i = 0; i < RUN; ++i)
    {
      run.at[i] = max(run.at[i], ExitOf(exits, numbers.at[i] - END));
    }
    STORE_PACKET(run, global, levels + ITEM * RUN)
    return;
  }
#endif
  FOR_RUN(p, total)
  {
    levels[p] = max(levels[p], ExitOf(exits, basins[p] - END));
  }
}
