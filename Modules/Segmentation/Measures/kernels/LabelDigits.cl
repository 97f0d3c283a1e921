// One pass of a radix selection of each label's two middle values. A value's rank is an unsigned number that sorts as
// it does, and `prefixes` holds each slot's two ranks as far as they are known: above the byte at `shift`.
//
// A pixel's slot and that byte are joined into one number, so that a table of those numbers holds all the counts. The
// byte counts from 0 under the first prefix and from 256 under the second; any other pixel gets 512.

#include "Keys.clh"
#include "LabelSlots.clh"

kernel void joinDigits(global const INPUT * restrict input,
                       global const LABEL * restrict labels,
                       int count,
                       LABEL_TABLE,
                       global const ulong * restrict prefixes,
                       int shift,
                       global ulong * restrict joined)
{
  if (ITEM >= count)
  {
    return;
  }
  const ulong rank = (ulong)(long)TO_KEY(input[ITEM]) + (INPUT_IS_SIGNED ? 1UL << (8 * INPUT_SIZE - 1) : 0);
  const ulong prefix = rank >> shift >> 8;
  const ulong digit = rank >> shift & 255;
  const ulong slot = SLOT_OF(labels[ITEM]);
  joined[ITEM] = slot << 10 | (prefix == prefixes[2 * slot]       ? digit
                               : prefix == prefixes[2 * slot + 1] ? 256 + digit
                                                                  : 512);
}
