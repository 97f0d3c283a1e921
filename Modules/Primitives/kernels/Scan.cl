// Exclusive prefix sums. Each item owns BLOCK values: it sums them, the sums are scanned in turn, and it scans its
// values from its sum. No local memory and no waiting between groups, so any device and group size will do.

kernel void sumBlocks(global const uint * values, global uint * sums, int count)
{
  if (ITEM >= DivideUp(count, BLOCK))
  {
    return;
  }
  const int first = ITEM * BLOCK;
  uint sum = 0;
  if (first + BLOCK <= count)
  {
    PACKET(uint, BLOCK) block;
    LOAD_PACKET(block, global, values + first)
    UNROLL for (int i = 0; i < BLOCK; ++i)
    {
      sum += block.at[i];
    }
  }
  // The last block's sum comes before no other, so a partial one need not be added up.
  sums[ITEM] = sum;
}

// `sums` is null if there is one block.
kernel void scanBlocks(global uint * values, global const uint * sums, int count)
{
  if (ITEM >= DivideUp(count, BLOCK))
  {
    return;
  }
  const int first = ITEM * BLOCK;
  uint sum = ITEM == 0 ? 0 : sums[ITEM];
  if (first + BLOCK <= count)
  {
    PACKET(uint, BLOCK) block;
    LOAD_PACKET(block, global, values + first)
    UNROLL for (int i = 0; i < BLOCK; ++i)
    {
      const uint value = block.at[i];
      block.at[i] = sum;
      sum += value;
    }
    STORE_PACKET(block, global, values + first)
    return;
  }
  for (int i = first; i < count; ++i)
  {
    const uint value = values[i];
    values[i] = sum;
    sum += value;
  }
}
