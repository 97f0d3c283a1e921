// Lists the runs of equal labels other than 0 along x. An item takes LINE pixels of a row, where a run also ends. It
// first counts its runs, and after a scan of those counts writes them.

#include "LabelSlots.clh"

typedef struct
{
  ulong key;
  int first;
  int length;
} Run;

// Without `runs`, `places` gets the counts, and a last value for the total.
kernel void listRuns(
  global const LABEL * restrict labels, int width, int items, global uint * places, global Run * runs)
{
  if (ITEM >= items)
  {
    if (ITEM == items && runs == 0)
    {
      places[ITEM] = 0;
    }
    return;
  }
  const uint lines = DivideUp(width, LINE);
  const int x = (uint)ITEM % lines * LINE;
  int first = (uint)ITEM / lines * width + x;
  const int end = first + min(width - x, LINE);
  uint place = runs != 0 ? places[ITEM] : 0;
  for (int next = first + 1; next <= end; ++next)
  {
    if (next == end || labels[next] != labels[first])
    {
      if (labels[first] != 0 && runs != 0)
      {
        const Run run = { KeyOfLabel(labels[first]), first, next - first };
        runs[place] = run;
      }
      place += labels[first] != 0 ? 1 : 0;
      first = next;
    }
  }
  if (runs == 0)
  {
    places[ITEM] = place;
  }
}
