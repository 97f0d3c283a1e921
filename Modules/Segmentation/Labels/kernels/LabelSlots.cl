// Looks up the slot of a value of type LABEL in a LabelTable. A kernel takes LABEL_TABLE among its parameters, which
// are the table's Upload() and its Size() as an int, and calls SLOT_OF(label).

#if LABEL_SIZE == 8
#define LABEL_KEY ulong
#else
#define LABEL_KEY uint
#endif
#define LABEL_SIGN ((LABEL_KEY)1 << (8 * LABEL_SIZE - 1))

// An unsigned number that sorts as the label does.
INLINE LABEL_KEY KeyOfLabel(LABEL label)
{
#if LABEL_IS_REAL
  const LABEL_KEY bits = PASTE(as_, LABEL_KEY)(label);
  return label != label ? ~(LABEL_KEY)0 : bits <= LABEL_SIGN ? bits | LABEL_SIGN : ~bits;
#else
  return (LABEL_KEY)label + (LABEL_IS_SIGNED ? LABEL_SIGN : 0);
#endif
}

// -1 if the table lacks the key. Keys are distinct integers, so the two ends bound its slot: labels without gaps need
// no search.
INLINE int SlotOfKey(LABEL_KEY key, global const LABEL_KEY * restrict keys, int count)
{
  if (count == 0 || key < keys[0] || key > keys[count - 1])
  {
    return -1;
  }
  const LABEL_KEY last = count - 1;
  int low = (int)(last - min(last, keys[count - 1] - key));
  int high = (int)min(last, key - keys[0]);
  while (low < high)
  {
    const int middle = low + (high - low) / 2;
    const bool isAbove = keys[middle] < key;
    low = isAbove ? middle + 1 : low;
    high = isAbove ? high : middle;
  }
  return keys[low] == key ? low : -1;
}

#define LABEL_TABLE global const LABEL_KEY *restrict labelKeys, int labelCount
#define SLOT_OF(label) SlotOfKey(KeyOfLabel(label), labelKeys, labelCount)
