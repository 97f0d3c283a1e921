// Counts the pixels of each label in a hash table. An entry names its label by a pixel that has it, counted from 1, so
// that 32-bit atomics serve all types. Labels without gaps land in their order, and need no sorting.
//
// An item first counts by itself: on a CPU two labels at a time, and on a GPU each label in a column of pixels. With
// CACHE entries of local memory, a group then counts there, so that large objects do not queue at one address.

#include "LabelSlots.clh"
#include "Numbering.clh"

#define MOST_PROBES 48

typedef struct
{
  global const LABEL * labels;
  // 2^bits pairs of a pixel and a count, and then a flag that says that the table was too small.
  global volatile uint * entries;
  int bits;
  // Only the labels whose scrambled key has these low bits count.
  ulong partMask;
  ulong part;
} Table;

// One to one, so that enough of its bits tell any two labels apart. It leaves 0 as it is.
INLINE LABEL_KEY Scrambled(LABEL_KEY key)
{
  key = (key ^ key >> (4 * sizeof key)) * (LABEL_KEY)0xD6E8FEB86659FD93UL;
  key = (key ^ key >> (4 * sizeof key)) * (LABEL_KEY)0xD6E8FEB86659FD93UL;
  return key ^ key >> (4 * sizeof key);
}

INLINE bool IsFull(const Table * table)
{
  return ATOMIC_LOAD(table->entries + (2U << table->bits)) != 0;
}

INLINE void AddToTable(const Table * table, LABEL_KEY key, uint pixel, uint count)
{
  if ((Scrambled(key) & table->partMask) != table->part)
  {
    return;
  }
  const LABEL_KEY plain = LABEL_IS_REAL ? key : LABEL_IS_SIGNED ? key ^ LABEL_SIGN : key;
  uint place = (uint)(plain + Scrambled(plain >> table->bits));
  for (int probe = 0; probe < MOST_PROBES && (probe < 2 || !IsFull(table)); ++probe)
  {
    global volatile uint * entry = table->entries + 2 * (place & ((1U << table->bits) - 1));
    uint owner = ATOMIC_LOAD(entry);
    owner = owner != 0 ? owner : atomic_cmpxchg(entry, 0, pixel + 1);
    if (owner == 0 || KeyOfLabel(table->labels[owner - 1]) == key)
    {
      atomic_add(entry + 1, count);
      return;
    }
    place += (uint)Scrambled(~key) | 1;
  }
  ATOMIC_STORE(table->entries + (2U << table->bits), 1);
}

#if CACHE
INLINE void AddToCache(local volatile uint * cache, const Table * table, LABEL_KEY key, uint pixel, uint count)
{
  const uint place = (uint)Scrambled(key);
  for (int probe = 0; probe < 2; ++probe)
  {
    local volatile uint * entry = cache + (place + probe) % CACHE;
    uint owner = ATOMIC_LOAD(entry);
    owner = owner != 0 ? owner : atomic_cmpxchg(entry, 0, pixel + 1);
    if (owner == 0 || KeyOfLabel(table->labels[owner - 1]) == key)
    {
      atomic_add(entry + CACHE, count);
      return;
    }
  }
  AddToTable(table, key, pixel, count);
}
#define ADD(key, pixel, count) AddToCache(cache, &table, key, pixel, count)
#else
#define ADD(key, pixel, count) AddToTable(&table, key, pixel, count)
#endif

#if IS_CPU

typedef struct
{
  LABEL label;
  uint pixel;
  uint count;
} Tally;

#define FLUSH(tally)                                                                                                   \
  if (tally.count != 0)                                                                                                \
  {                                                                                                                    \
    ADD(KeyOfLabel(tally.label), tally.pixel, tally.count);                                                            \
  }

#define RUN 32

// An item takes `pitch` consecutive pixels.
INLINE void CountOwn(Table table, uint count, uint pitch, local uint * cache)
{
  uint first = ITEM * pitch;
  const uint end = min(first + pitch, count);
  // The second tally counts only while its label is not the first's.
  Tally kept = { table.labels[first], first, 0 };
  Tally recent = kept;
  for (; first < end; first += RUN)
  {
    if (first + RUN <= end)
    {
      global const LABEL * values = table.labels + first;
      uint ofKept = 0;
      uint ofEither = 0;
      UNROLL for (int i = 0; i < RUN; ++i)
      {
        ofKept += values[i] == kept.label;
        ofEither += (values[i] == kept.label) | (values[i] == recent.label);
      }
      if (ofEither == RUN)
      {
        kept.count += ofKept;
        recent.count += RUN - ofKept;
        continue;
      }
    }
    for (uint pixel = first; pixel < min(first + RUN, end); ++pixel)
    {
      const LABEL label = table.labels[pixel];
      if (label == kept.label)
      {
        ++kept.count;
      }
      else if (label == recent.label)
      {
        ++recent.count;
      }
      else
      {
        const Tally fresh = { label, pixel, 1 };
        const Tally rarer = recent.count > kept.count ? kept : recent;
        kept = recent.count > kept.count ? recent : kept;
        recent = fresh;
        FLUSH(rarer)
      }
    }
  }
  FLUSH(kept)
  FLUSH(recent)
}

#else

// An item takes 32 pixels that are `pitch` apart.
INLINE void CountOwn(Table table, uint count, uint pitch, local uint * cache)
{
  const uint first = (uint)ITEM / pitch * 32 * pitch + (uint)ITEM % pitch;
  LABEL column[32];
  uint left = 0;
  UNROLL for (int i = 0; i < 32; ++i)
  {
    column[i] = table.labels[min(first + i * pitch, count - 1)];
    left |= first + i * pitch < count ? 1U << i : 0;
  }
  while (left != 0)
  {
    // The last one is taken even if it is NaN, and so unequal to itself.
    const int last = 31 - clz(left);
    const LABEL label = table.labels[first + last * pitch];
    uint bits = 1U << last;
    UNROLL for (int i = 0; i < 32; ++i)
    {
      bits |= column[i] == label ? 1U << i : 0;
    }
    ADD(KeyOfLabel(label), first + last * pitch, popcount(bits & left));
    left &= ~bits;
  }
}

#endif

kernel void countLabels(global const LABEL * restrict labels,
                        int count,
                        int pitch,
                        global uint * entries,
                        int bits,
                        ulong partMask,
                        ulong part)
{
  const Table table = { labels, entries, bits, partMask, part };
  local uint cache[CACHE ? 2 * CACHE : 1];
#if CACHE
  for (int i = get_local_id(0); i < 2 * CACHE; i += GROUP_SIZE)
  {
    cache[i] = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
#endif
  if (!IsFull(&table))
  {
    CountOwn(table, count, pitch, cache);
  }
#if CACHE
  barrier(CLK_LOCAL_MEM_FENCE);
  for (int i = get_local_id(0); i < CACHE; i += GROUP_SIZE)
  {
    if (cache[i] != 0)
    {
      AddToTable(&table, KeyOfLabel(labels[cache[i] - 1]), cache[i] - 1, cache[CACHE + i]);
    }
  }
#endif
}

// A table that was too small counts more entries than it has.
kernel void countEntries(NUMBERING_PARAMETERS, global const uint * restrict entries)
{
  local uint room[ROOM];
  uint count = ITEM == 0 && entries[2 * places] != 0 ? places + 1 : 0;
  FOR_TURNS(place)
  {
    count += place < places && entries[2 * place] != 0;
  }
  StoreCount(count, groupCounts, room);
}

// Lists pairs of a key and a count.
kernel void gatherEntries(NUMBERING_PARAMETERS,
                          global const uint * restrict entries,
                          global const LABEL * restrict labels,
                          global ulong2 * restrict pairs)
{
  local uint room[ROOM];
  uint next = FirstNumber(groupCounts, room);
  FOR_TURNS(place)
  {
    const uint owner = place < places ? entries[2 * place] : 0;
    const uint number = TakeNumbers(owner != 0, &next, room);
    if (owner != 0)
    {
      pairs[number] = (ulong2)((ulong)KeyOfLabel(labels[owner - 1]), (ulong)entries[2 * place + 1]);
    }
  }
}
