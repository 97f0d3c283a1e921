// The watershed from markers, without a queue.
//
// Minimax.cl gives each pixel's level, and a breadth-first search of the flooded areas its steps. Each pixel then links
// to its earliest neighbour, and pointer jumping finds its marker. Without lines that is all.
//
// Lines hold water back, so they delay what lies behind them, which moves other lines. The two rules of FloodTimes.clh
// take turns on the pixels concerned until both hold everywhere. Each turn puts the earliest wrong pixel right, and in
// practice most others too.

#include "FloodTimes.clh"

// With lines, ITK starts all markers at once. Without, each waits for its own level. With HAS_WALLS, the
// pixels outside the mask alone have the highest level, and no markers.
kernel void startAtMarkers(global const OUTPUT * restrict markers,
                           global LEVEL * restrict heights,
                           global LEVEL * restrict levels,
                           global LEVEL * restrict starts,
                           global const uchar * restrict mask,
                           int marksLines,
                           int total)
{
  FOR_PIXELS(p, total)
  {
    const bool isMarker = markers[p] != 0;
    const LEVEL ground = !HAS_WALLS     ? heights[p]
                         : mask[p] != 0 ? min(heights[p], (LEVEL)(LEVEL_HIGHEST - 1))
                                        : LEVEL_HIGHEST;
    const LEVEL height = isMarker && marksLines ? 0 : ground;
    heights[p] = levels[p] = height;
    starts[p] = isMarker ? height : LEVEL_HIGHEST;
  }
}

// Starts the search for the steps.
kernel void findRims(FLOOD_PARAMETERS)
{
  const Flood flood = FLOOD(round);
  global const LEVEL * water = (global const LEVEL *)levels;
  FOR_PIXELS(p, total)
  {
    const LEVEL own = water[p];
    bool hasLower = false;
    bool hasEqual = false;
    FOR_NEIGHBOURS(q, p, flood.graph)
    {
      hasLower |= water[q] < own;
      hasEqual |= (water[q] == own) & (q != p);
    }
    const uint count = markers[p] != 0 ? 0 : hasLower && !IS_WALL(own) ? 1 : NEVER;
    steps[p] = count;
    if (count != NEVER && hasEqual)
    {
      FOR_NEIGHBOURS(q, p, flood.graph)
      {
        if (water[q] == own && q != p)
        {
          Insert(flood.due, q);
        }
      }
    }
  }
}

kernel void linkToEarliest(FLOOD_PARAMETERS)
{
  const Flood flood = FLOOD(round);
  FOR_PIXELS(p, total)
  {
    const Time own = TimeOf(flood, p, LABELS_PHASE);
    Time first = own;
    uint link = p;
    FOR_NEIGHBOURS(q, p, flood.graph)
    {
      const Time time = TimeOf(flood, q, LABELS_PHASE);
      if (IsBefore(time, first))
      {
        first = time;
        link = q;
      }
    }
    labels[p] = own.steps == 0 ? END + p : own.steps == NEVER ? DRY : link;
  }
}

kernel void findLines(FLOOD_PARAMETERS)
{
  FOR_PIXELS(p, total)
  {
    Relabel(FLOOD(round), p);
  }
}

// Makes the `count` touched words due. The first phase of a turn takes the dry pixels' times away, and the last one
// starts a new collection.
kernel void startPhase(FLOOD_PARAMETERS, int phase, int count)
{
  const Flood flood = FLOOD(round);
  if (ITEM == 0)
  {
    *flood.due.count = count;
    *flood.touched.count = phase == LABELS_PHASE ? 0 : count;
  }
  FOR_PIXELS(entry, count)
  {
    const uint word = flood.touched.list[entry];
    uint bits = flood.touched.bits[word];
    flood.due.list[entry] = word;
    flood.due.bits[word] = bits;
    flood.touched.bits[word] = phase == LABELS_PHASE ? 0 : bits;
    while (phase == 0 && bits != 0)
    {
      const uint p = 32 * word + TakeLowest(&bits);
      if (labels[p] == DRY)
      {
        Forget(flood, p, 0);
      }
    }
  }
}

// Visits the pixels that are due, for up to `rounds` rounds of at most `most` words. Only a launch of one group may
// take more than one round; that is how a thin front travels far without a launch per pixel.
kernel void visitDue(FLOOD_PARAMETERS, int phase, uint rounds, uint most, uint items)
{
  const uint batch = IS_CPU ? 64 : 1;
  uint now = round;
  uint count = counts[now % 3];
  if (ITEM == 0)
  {
    counts[(now + 2) % 3] = 0;
    if (!lists)
    {
      counts[COLLECTED] = 0;
    }
  }
  while (now < round + rounds && count != 0 && count <= most)
  {
    const Set set = DUE_IN(now);
    const Flood flood = FLOOD(now + 1);
    for (uint first = (uint)ITEM / LANES * batch; first < count; first += items / LANES * batch)
    {
      for (uint entry = first; entry < first + batch && entry < count; ++entry)
      {
        const uint word = set.list[entry];
        for (uint bits = TakeShare(set, word, (uint)ITEM % LANES); bits != 0;)
        {
          const uint p = 32 * word + TakeLowest(&bits);
          if (phase == LABELS_PHASE)
          {
            Relabel(flood, p);
          }
          else
          {
            Hasten(flood, p, phase);
          }
        }
      }
    }
#if GROUP_SIZE > 1
    barrier(CLK_GLOBAL_MEM_FENCE);
#endif
    ++now;
    // Other groups may still be at work in a launch of one round.
    if (rounds > 1)
    {
      count = counts[now % 3];
      if (ITEM == 0)
      {
        counts[(now + 2) % 3] = 0;
      }
    }
  }
  if (ITEM == 0)
  {
    counts[NEXT_ROUND] = now;
  }
}

// Follows a launch without `lists`.
kernel void listSets(FLOOD_PARAMETERS)
{
  local uint room[ROOM];
  local uint start;
  ListWords(DUE_IN(round), DivideUp(total, 32), room, &start);
  ListWords(COLLECTION, DivideUp(total, 32), room, &start);
}

kernel void paintLabels(global const uint * restrict labels,
                        global const OUTPUT * restrict markers,
                        global OUTPUT * restrict output,
                        int total)
{
  FOR_PIXELS(p, total)
  {
    output[p] = labels[p] < LINE ? markers[labels[p] - END] : 0;
  }
}
