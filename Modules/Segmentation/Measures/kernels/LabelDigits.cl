// One pass of a radix selection of each label's two middle values. A value's rank is an unsigned number that sorts as
// it does, and `prefixes` holds each slot's two ranks as far as they are known: above the digit of `bits` at `shift`.
//
// A pixel's slot and that digit are joined into one number, so that a table of those numbers holds all the counts. The
// digit counts from 0 under the first prefix and from 2^bits under the second; any other pixel gets twice that.

#include "Keys.clh"
#include "LabelSlots.clh"

kernel void joinDigits(global const INPUT * restrict input,
                       global const LABEL * restrict labels,
                       int count,
                       LABEL_TABLE,
                       global const ulong * restrict prefixes,
                       int shift,
                       int bits,
                       global ulong * restrict joined)
{
  if (ITEM >= count)
  {
    return;
  }
  const ulong rank = (ulong)(long)TO_KEY(input[ITEM]) + (INPUT_IS_SIGNED ? 1UL << (8 * INPUT_SIZE - 1) : 0);
  const ulong digits = 1UL << bits;
  const ulong prefix = rank >> shift >> bits;
  const ulong digit = rank >> shift & (digits - 1);
  const ulong slot = SLOT_OF(labels[ITEM]);
  joined[ITEM] = slot << (bits + 2) | (prefix == prefixes[2 * slot]       ? digit
                                       : prefix == prefixes[2 * slot + 1] ? digits + digit
                                                                          : 2 * digits);
}
