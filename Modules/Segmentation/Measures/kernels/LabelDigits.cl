// One pass of a radix selection of each label's two middle values. A value's rank is an unsigned number that sorts as
// it does, and `prefixes` holds each slot's two ranks as far as they are known: above the digit of `bits` at `shift`.
// A slot has 2^bits counts for the digits under its first prefix, and then as many for the second, if that differs.
//
// A group takes RUN pixels for each item. It first counts in a cache, so that a large label does not queue at a few
// addresses.

#include "Keys.clh"
#include "LabelSlots.clh"

#define CACHE 512

kernel void countLabelDigits(global const INPUT * restrict input,
                             global const LABEL * restrict labels,
                             int count,
                             LABEL_TABLE,
                             global const ulong * restrict prefixes,
                             int shift,
                             int bits,
                             global uint * counts)
{
  // An owner is the place of a count, from 1.
  local uint owners[CACHE];
  local uint cached[CACHE];
  for (int i = get_local_id(0); i < CACHE; i += GROUP_SIZE)
  {
    owners[i] = cached[i] = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  const uint first = GROUP * GROUP_SIZE * RUN;
  for (uint p = first + get_local_id(0); p < min(first + GROUP_SIZE * RUN, (uint)count); p += GROUP_SIZE)
  {
    const ulong rank = (ulong)(long)TO_KEY(input[p]) + (INPUT_IS_SIGNED ? 1UL << (8 * INPUT_SIZE - 1) : 0);
    const ulong prefix = rank >> shift >> bits;
    const uint lower = 2 * SLOT_OF(labels[p]);
    const uint middle = prefix == prefixes[lower] ? lower : lower + 1;
    if (prefix == prefixes[middle])
    {
      const uint place = middle << bits | ((uint)(rank >> shift) & ((1U << bits) - 1));
      const uint entry = (place * 0x9E3779B1U >> 16) % CACHE;
      uint owner = ATOMIC_LOAD(owners + entry);
      owner = owner != 0 ? owner : atomic_cmpxchg(owners + entry, 0, place + 1);
      if (owner == 0 || owner == place + 1)
      {
        atomic_inc(cached + entry);
      }
      else
      {
        atomic_inc(counts + place);
      }
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = get_local_id(0); i < CACHE; i += GROUP_SIZE)
  {
    if (owners[i] != 0)
    {
      atomic_add(counts + owners[i] - 1, cached[i]);
    }
  }
}
