// Joins each pixel's slot and its bin into one number, so that a table of those numbers holds all labels' histograms.
// Bin i starts at starts[i]. A pixel in no bin gets `bins`.

#include "LabelSlots.clh"

kernel void joinBins(global const INPUT * restrict input,
                     global const LABEL * restrict labels,
                     int count,
                     LABEL_TABLE,
                     global const INPUT * restrict starts,
                     INPUT last,
                     int bins,
                     global ulong * restrict joined)
{
  if (ITEM >= count)
  {
    return;
  }
  const INPUT value = input[ITEM];
  int bin = 0;
  for (int left = bins; left > 1; left -= left / 2)
  {
    bin += value >= starts[bin + left / 2] ? left / 2 : 0;
  }
  joined[ITEM] = (ulong)SLOT_OF(labels[ITEM]) * (bins + 1) + (value >= starts[0] && value <= last ? bin : bins);
}
