// Counts the pixels of each label in a hash table. An entry names its label by a pixel that has it, counted from 1, so
// that 32-bit atomics serve all types. Labels without gaps land in their order, and need no sorting.
//
// An item counts two labels by itself, mostly an object and its background. With CACHE entries of local memory, a group
// then counts there, so that large objects do not queue at one address.

#include "LabelSlots.cl"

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

#define RUN (IS_CPU ? 32 : 16 / LABEL_SIZE)

// A group takes `share` pixels, a multiple of GROUP_SIZE * RUN.
kernel void countLabels(global const LABEL * restrict labels,
                        int count,
                        int share,
                        global uint * entries,
                        int bits,
                        ulong partMask,
                        ulong part)
{
  const Table table = { labels, entries, bits, partMask, part };
#if CACHE
  local uint cache[2 * CACHE];
  for (int i = get_local_id(0); i < 2 * CACHE; i += GROUP_SIZE)
  {
    cache[i] = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
#endif

  const uint end = min(GROUP * share + share, (uint)count);
  uint first = GROUP * share + get_local_id(0) * RUN;
  if (first < end && !IsFull(&table))
  {
    // The second tally counts only while its label is not the first's.
    Tally kept = { labels[first], first, 0 };
    Tally recent = kept;
    for (; first < end; first += GROUP_SIZE * RUN)
    {
      if (first + RUN <= end)
      {
#if IS_CPU
        global const LABEL * values = labels + first;
#else
        PACKET(LABEL, RUN) packet;
        LOAD_PACKET(packet, global, labels + first)
        const LABEL * values = packet.at;
#endif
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
        const LABEL label = labels[pixel];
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

// `places` has one more value than the table has entries. After a scan, that one exceeds their number if it was full.
kernel void markEntries(global const uint * restrict entries, int capacity, global uint * restrict places)
{
  if (ITEM <= capacity)
  {
    const uint isUsed = ITEM < capacity && entries[2 * ITEM] != 0;
    places[ITEM] = ITEM == 0 && entries[2 * capacity] != 0 ? capacity + 1 : isUsed;
  }
}

kernel void gatherEntries(global const LABEL * restrict labels,
                          global const uint * restrict entries,
                          int capacity,
                          global const uint * restrict places,
                          global ulong * restrict keys,
                          global ulong * restrict counts)
{
  if (ITEM < capacity && entries[2 * ITEM] != 0)
  {
    keys[places[ITEM]] = KeyOfLabel(labels[entries[2 * ITEM] - 1]);
    counts[places[ITEM]] = entries[2 * ITEM + 1];
  }
}
