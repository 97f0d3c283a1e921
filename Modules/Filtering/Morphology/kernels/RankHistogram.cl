// RankBisection.cl's result for 8-bit pixels on a CPU, where a histogram that slides along x is much faster: a step
// costs two reads for each of the element's runs. An item computes WIDTH pixels. The method is that of Huang, Yang and
// Tang (1979).

#define BIN(x) (row[x] - (INPUT_LOWEST))
#define TALLY(x, change) (bins[BIN(x)] += (change), entries += (change), below += BIN(x) < level ? (change) : 0)

kernel void rank(global const INPUT * restrict input,
                 global OUTPUT * restrict output,
                 global const int4 * restrict runs,
                 int runCount,
                 float share,
                 int4 size,
                 int4 start,
                 int4 outputSize,
                 int4 grid)
{
  if (ITEM >= VolumeOf(grid))
  {
    return;
  }
  int bins[256] = { 0 };
  int entries = 0;
  int level = 0; // the last result's bin
  int below = 0; // the entries in lower bins
  const int4 position = PositionOf(ITEM, grid) * (int4)(WIDTH, 1, 1, 1);
  global OUTPUT * target = output + IndexOf(position, outputSize);
  for (int step = 0; step < WIDTH && position.x + step < outputSize.x; ++step)
  {
    for (int run = 0; run < runCount; ++run)
    {
      const int4 at = position + start + runs[2 * run];
      if (!IsInside((int4)(0, at.yzw), size))
      {
        continue;
      }
      global const INPUT * row = input + IndexOf((int4)(0, at.yzw), size);
      const int first = at.x + step;
      const int last = first + runs[2 * run + 1].x - 1;
      if (step == 0)
      {
        for (int x = first < 0 ? 0 : first; x <= last && x < size.x; ++x)
        {
          TALLY(x, 1);
        }
        continue;
      }
      if ((uint)(first - 1) < (uint)size.x)
      {
        TALLY(first - 1, -1);
      }
      if ((uint)last < (uint)size.x)
      {
        TALLY(last, 1);
      }
    }
    if (entries == 0)
    {
      target[step] = CAST(OUTPUT, (INPUT)INPUT_HIGHEST);
      continue;
    }
    const int product = (int)(share * (float)(entries - 1));
    const int rank = product < entries ? product : entries - 1;
    while (below > rank)
    {
      below -= bins[--level];
    }
    while (below + bins[level] <= rank)
    {
      below += bins[level++];
    }
    target[step] = CAST(OUTPUT, (INPUT)(level + (INPUT_LOWEST)));
  }
}
