// Numbers things in the order of the places that hold them, in two launches and with no array of counts.
//
// A group has a share of the places, and takes one per item at each turn. The first launch gives StoreCount() each
// item's things. The second asks FirstNumber() where its group starts, and TakeNumbers() at each turn. All items of a
// group must make these calls, with the same ROOM.

#define NUMBERING_PARAMETERS int places, int share, global uint *groupCounts

#define FOR_TURNS(place)                                                                                               \
  for (uint turn_ = GROUP * share, place = turn_ + get_local_id(0); turn_ < min(GROUP * share + share, (uint)places);  \
       turn_ += GROUP_SIZE, place += GROUP_SIZE)

// Items add up in teams, and then the teams' totals. GROUP_SIZE is a power of two.
#define TEAM (GROUP_SIZE < 16 ? GROUP_SIZE : 16)
#define ROOM (GROUP_SIZE + GROUP_SIZE / TEAM)

// The number of the first of this item's things. `next` moves past the things of the whole group.
INLINE uint TakeNumbers(uint count, uint * next, local uint * room)
{
  uint first = *next;
#if GROUP_SIZE == 1
  *next += count;
#else
  const uint member = get_local_id(0) % TEAM;
  const uint team = get_local_id(0) / TEAM;
  room[get_local_id(0)] = count;
  barrier(CLK_LOCAL_MEM_FENCE);
  uint before = 0;
  UNROLL for (uint i = 0; i < TEAM; ++i)
  {
    before += i < member ? room[team * TEAM + i] : 0;
  }
  if (member == TEAM - 1)
  {
    room[GROUP_SIZE + team] = before + count;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  first += before;
  UNROLL for (uint i = 0; i < GROUP_SIZE / TEAM; ++i)
  {
    first += i < team ? room[GROUP_SIZE + i] : 0;
    *next += room[GROUP_SIZE + i];
  }
#endif
  return first;
}

INLINE uint GroupTotal(uint count, local uint * room)
{
  uint total = 0;
  TakeNumbers(count, &total, room);
  return total;
}

INLINE void StoreCount(uint count, global uint * groupCounts, local uint * room)
{
  const uint total = GroupTotal(count, room);
  if (get_local_id(0) == 0)
  {
    groupCounts[GROUP] = total;
  }
}

INLINE uint FirstNumber(global const uint * groupCounts, local uint * room)
{
  uint count = 0;
  for (uint group = get_local_id(0); group < GROUP; group += GROUP_SIZE)
  {
    count += groupCounts[group];
  }
  return GroupTotal(count, room);
}
