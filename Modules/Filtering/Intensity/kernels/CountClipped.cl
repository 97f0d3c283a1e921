// Adds the pixels marked 1 to totals[0], and those marked 2 to totals[1].
//
// An item counts RUN pixels: a run on a CPU, and on a GPU every items-th one, so that neighbours read together.

kernel void count_clipped(global uint * totals, global const uchar * marks, int count)
{
  const uint items = DivideUp(count, RUN);
  if (ITEM >= items)
  {
    return;
  }
  const uint first = IS_CPU ? ITEM * RUN : ITEM;
  const uint end = IS_CPU && first + RUN < count ? first + RUN : count;
  uint underflows = 0;
  uint overflows = 0;
  for (uint pixel = first; pixel < end; pixel += IS_CPU ? 1 : items)
  {
    underflows += marks[pixel] == 1;
    overflows += marks[pixel] == 2;
  }
  atomic_add(totals, underflows);
  atomic_add(totals + 1, overflows);
}
