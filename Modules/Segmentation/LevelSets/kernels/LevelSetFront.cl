// Takes a time step on the active pixels, and makes their next list.
//
// A pixel whose level rises or sinks out of the active range leaves, and its neighbours in the first layer on the other
// side, its heirs, become active. ITK visits the list in order; these kernels reach the same result in parallel:
// - Two neighbours may not leave in opposite directions, so a leaver is blocked if an earlier such neighbour does
// leave.
// - An heir of several leavers belongs to the last.
// - The next list holds the heirs of those that sink, then of those that rise, both from the last leaver to the first,
//   and then the pixels that remain. Each group numbers its own, and one scan of three counts per group gives the rest.

#include "LevelSetLayers.cl"
#include "Numbering.clh"

enum
{
  Stays,
  Undecided,
  Leaves,
  Blocked
};

// Replaces each change by the new level.
kernel void proposeLevels(global const State * state,
                          global const Constants * given,
                          global const REAL * timeStep,
                          global const int * active,
                          global const VALUE * levels,
                          global VALUE * proposals,
                          global int * marks,
                          global int * fates)
{
  const uint rank = ITEM;
  if (rank < ActiveCount(state))
  {
    const int pixel = active[rank];
    const VALUE level = levels[pixel] + *timeStep * proposals[rank];
    const VALUE limit = given->Unit / 2;
    const bool isOutOfRange = level >= limit || level < -limit;
    proposals[rank] = level;
    fates[rank] = isOutOfRange ? Undecided : Stays;
    if (isOutOfRange)
    {
      marks[pixel] = LEAVER(rank, level < 0);
    }
  }
}

// False while the fate depends on one that is undecided. No fate depends on the order of these calls.
INLINE bool Decide(global State * state,
                   global const int * active,
                   global const int * marks,
                   volatile global int * fates,
                   int4 size,
                   int rank)
{
  if (ATOMIC_LOAD(fates + rank) != Undecided)
  {
    return true;
  }
  int around[NEIGHBOURS];
  FindNeighbours(active[rank], size, around);
  const int sinks = SINKS(marks[active[rank]]);
  bool isBlocked = false;
  bool waits = false;
  FOR_NEIGHBOURS(n)
  {
    const int mark = around[n] != NONE ? marks[around[n]] : BORDER;
    if (mark < 0 && SINKS(mark) != sinks && RANK_OF(mark) < rank)
    {
      const int fate = ATOMIC_LOAD(fates + RANK_OF(mark));
      isBlocked |= fate == Leaves;
      waits |= fate == Undecided;
    }
  }
  if (isBlocked)
  {
    atomic_inc(&state->Blocked);
  }
  else if (waits)
  {
    return false;
  }
  ATOMIC_STORE(fates + rank, isBlocked ? Blocked : Leaves);
  return true;
}

// With `lists`, it notes the pixels that are still undecided.
kernel void decideFates(global State * state,
                        global const int * active,
                        global const int * marks,
                        volatile global int * fates,
                        global int * pending,
                        int4 size,
                        int lists)
{
  if (ITEM < ActiveCount(state) && !Decide(state, active, marks, fates, size, ITEM) && lists)
  {
    pending[atomic_inc(&state->Pending)] = ITEM;
  }
}

// One group decides the ends of long chains. Each round decides at least the earliest pixel that is left.
kernel void settleFates(global State * state,
                        global const int * active,
                        global const int * marks,
                        volatile global int * fates,
                        global const int * pending,
                        int4 size)
{
  local int lastOpenRound;
  const int count = state->Stop == Running ? state->Pending : 0;
  int rounds = 0;
  if (ITEM == 0)
  {
    lastOpenRound = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  bool isOpen;
  do
  {
    ++rounds;
    for (int i = ITEM; i < count; i += GROUP_SIZE)
    {
      if (!Decide(state, active, marks, fates, size, pending[i]))
      {
        atomic_max(&lastOpenRound, rounds);
      }
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    isOpen = lastOpenRound == rounds;
    barrier(CLK_LOCAL_MEM_FENCE);
  } while (isOpen);
}

// The ranks of the neighbours that leave in one direction, and NONE for the others.
INLINE void FindLeavers(global int * marks, global const int * fates, const int * around, int sinks, int * ranks)
{
  FOR_NEIGHBOURS(n)
  {
    const int mark = MarkAt(marks, around[n]);
    ranks[n] = mark < 0 && SINKS(mark) == sinks && fates[RANK_OF(mark)] == Leaves ? RANK_OF(mark) : NONE;
  }
}

// Where among the scanned counts those of this group's heirs, and of its remaining pixels, are.
#define HEIRS_AT(sinks, groups) ((2 - (sinks)) * (groups)-1 - GROUP)
#define REMAINING_AT(groups) (2 * (groups) + GROUP)

// Within a group of up to 256, one word holds all three counts.
#define HEIRS_SHIFT(sinks) (12 * (sinks))
#define HEIRS_IN(word, sinks) ((word) >> HEIRS_SHIFT(sinks) & 0xFFF)
#define REMAINING_SHIFT 24

// Only the group's first item gets the result.
INLINE REAL GroupSum(local REAL * shared, REAL own)
{
  shared[get_local_id(0)] = own;
  barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  REAL sum = 0;
  for (int i = 0; i < GROUP_SIZE && get_local_id(0) == 0; ++i)
  {
    sum += shared[i];
  }
  return sum;
}

// Gives each leaver's heirs as a bit per neighbour, and their place in the group, or that of a remaining pixel. Also
// gives each group's counts, and its sum of squared changes.
kernel void countHeirs(global const State * state,
                       global const int * active,
                       global int * marks,
                       global const int * fates,
                       global const VALUE * levels,
                       global const VALUE * proposals,
                       global uchar * heirs,
                       global uint * places,
                       global uint * counts,
                       global REAL * sums,
                       int4 size)
{
  local REAL shared[GROUP_SIZE];
  local uint room[ROOM];
  const int groups = DivideUp(ActiveCount(state), GROUP_SIZE);
  if (GROUP >= groups)
  {
    return;
  }
  const int rank = ITEM;
  VALUE change = 0;
  uint own = 0;
  int sinks = 0;
  bool remains = false;
  if (rank < ActiveCount(state))
  {
    const int pixel = active[rank];
    change = fates[rank] != Blocked ? proposals[rank] - levels[pixel] : 0;
    remains = fates[rank] != Leaves;
    if (!remains)
    {
      int around[NEIGHBOURS];
      FindNeighbours(pixel, size, around);
      sinks = proposals[rank] < 0;
      for (int heir = 0; heir < NEIGHBOURS; ++heir)
      {
        if (MarkAt(marks, around[heir]) == 1 + sinks)
        {
          int beyond[NEIGHBOURS], ranks[NEIGHBOURS];
          FindNeighbours(around[heir], size, beyond);
          FindLeavers(marks, fates, beyond, sinks, ranks);
          bool isLast = true;
          FOR_NEIGHBOURS(n)
          {
            isLast &= ranks[n] <= rank;
          }
          own |= (uint)isLast << heir;
        }
      }
      heirs[rank] = own;
    }
  }
  const uint added = remains ? 1U << REMAINING_SHIFT : popcount(own) << HEIRS_SHIFT(sinks);
  uint all = 0;
  const uint before = TakeNumbers(added, &all, room);
  if (rank < ActiveCount(state))
  {
    places[rank] = remains ? before >> REMAINING_SHIFT : HEIRS_IN(all - before - added, sinks);
  }
  if (get_local_id(0) == GROUP_SIZE - 1)
  {
    counts[HEIRS_AT(0, groups)] = HEIRS_IN(all, 0);
    counts[HEIRS_AT(1, groups)] = HEIRS_IN(all, 1);
    counts[REMAINING_AT(groups)] = (before >> REMAINING_SHIFT) + remains;
  }
  const REAL sum = GroupSum(shared, change * change);
  if (get_local_id(0) == 0)
  {
    sums[GROUP] = sum;
  }
}

// One group scans the counts, gives the root mean square of the changes, and checks that the next list fits.
kernel void sumChanges(
  global State * state, global uint * counts, global const REAL * sums, global REAL * errors, int capacity)
{
  local REAL shared[GROUP_SIZE];
  local uint room[ROOM];
  const int groups = DivideUp(ActiveCount(state), GROUP_SIZE);
  const int share = DivideUp(3 * groups, GROUP_SIZE);
  const int first = ITEM * share;
  const int end = min(first + share, 3 * groups);
  uint own = 0;
  for (int i = first; i < end; ++i)
  {
    own += counts[i];
  }
  uint total = 0;
  uint place = TakeNumbers(own, &total, room);
  for (int i = first; i < end; ++i)
  {
    const uint count = counts[i];
    counts[i] = place;
    place += count;
  }

  REAL sum = 0;
  for (int i = ITEM; i < groups; i += GROUP_SIZE)
  {
    sum += sums[i];
  }
  sum = GroupSum(shared, sum);
  if (ITEM == 0 && state->Stop == Running)
  {
    const uint changed = state->Active - state->Blocked;
    errors[state->Done % BATCH] = changed > 0 ? sqrt(sum / changed) : 0;
    state->NextActive = total;
    state->Stop = state->NextActive > capacity ? ActiveListIsFull : Running;
  }
}

// The leavers offer their levels in turn. An heir takes one that is nearer to zero, or any while it is out of range.
INLINE VALUE Inherit(VALUE level, const int * ranks, global const VALUE * proposals, int sinks, REAL unit)
{
  const VALUE limit = unit / 2;
  for (int last = NONE;;)
  {
    int next = INT_MAX;
    FOR_NEIGHBOURS(n)
    {
      next = ranks[n] > last ? min(next, ranks[n]) : next;
    }
    if (next == INT_MAX)
    {
      return level;
    }
    const VALUE offer = proposals[next] + (sinks ? unit : -unit);
    level = (sinks ? level >= limit : level < -limit) || fabs(offer) < fabs(level) ? offer : level;
    last = next;
  }
}

// The leavers keep their marks, which other leavers' heirs read, until the first layer is updated.
kernel void moveFront(global State * state,
                      global const Constants * given,
                      global int * marks,
                      global int * list,
                      uint bandCapacity,
                      global VALUE * levels,
                      int4 size,
                      global const int * active,
                      global const int * fates,
                      global const VALUE * proposals,
                      global const uchar * heirs,
                      global const uint * places,
                      global const uint * groupPlaces,
                      global int * nextActive,
                      int layers)
{
  const int rank = ITEM;
  if (rank >= ActiveCount(state))
  {
    return;
  }
  const int pixel = active[rank];
  const int groups = DivideUp(ActiveCount(state), GROUP_SIZE);
  if (fates[rank] != Leaves)
  {
    nextActive[groupPlaces[REMAINING_AT(groups)] + places[rank]] = pixel;
    if (fates[rank] == Stays)
    {
      levels[pixel] = proposals[rank];
    }
    else
    {
      ATOMIC_STORE(marks + pixel, ACTIVE);
    }
    return;
  }
  const Band band = { state, marks, list, bandCapacity };
  const int sinks = proposals[rank] < 0;
  uint place = groupPlaces[HEIRS_AT(sinks, groups)] + places[rank];
  int around[NEIGHBOURS];
  FindNeighbours(pixel, size, around);
  for (uint left = heirs[rank]; left != 0; left &= left - 1)
  {
    const int heir = around[popcount(~left & (left - 1))];
    int beyond[NEIGHBOURS], ranks[NEIGHBOURS];
    FindNeighbours(heir, size, beyond);
    FindLeavers(marks, fates, beyond, sinks, ranks);
    levels[heir] = Inherit(levels[heir], ranks, proposals, sinks, given->Unit);
    ATOMIC_STORE(marks + heir, ACTIVE);
    nextActive[place++] = heir;
    Pull(&band, beyond, 1 + sinks, layers == 1);
  }
}
