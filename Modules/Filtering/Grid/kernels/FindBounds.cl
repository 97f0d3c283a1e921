// The least and the greatest position of the bytes that are not 0, along each axis.
//
// `ends` holds the four least and then the negatives of the four greatest, so that all are minima. An item looks at a
// patch, and a group gathers its items' ends in local memory, so that few atomics reach the global ones.

#include "Patch.clh"

kernel void findBounds(global const uchar * restrict marks, int4 size, global int * ends)
{
  local int shared[8];
  for (int i = get_local_id(0); i < 8; i += GROUP_SIZE)
  {
    shared[i] = INT_MAX;
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  Patch patch;
  if (FindPatch(size, &patch))
  {
    int4 least = (int4)(INT_MAX, INT_MAX, patch.First.zw);
    int2 most = -1;
    for (int y = patch.First.y; y < patch.EndY; ++y)
    {
      global const uchar * const row = marks + IndexOf((int4)(0, y, patch.First.zw), size);
      int first = INT_MAX;
      int last = -1;
      for (int x = patch.First.x; x < patch.EndX; ++x)
      {
        const bool isMarked = row[x] != 0;
        first = min(first, isMarked ? x : INT_MAX);
        last = max(last, isMarked ? x : -1);
      }
      least.xy = min(least.xy, (int2)(first, last >= 0 ? y : INT_MAX));
      most = max(most, (int2)(last, last >= 0 ? y : -1));
    }
    const int own[8] = { least.x, least.y, least.z, least.w, -most.x, -most.y, -least.z, -least.w };
    for (int i = 0; i < 8 && most.x >= 0; ++i)
    {
      atomic_min(shared + i, own[i]);
    }
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  for (int i = get_local_id(0); i < 8; i += GROUP_SIZE)
  {
    if (shared[i] != INT_MAX)
    {
      atomic_min(ends + i, shared[i]);
    }
  }
}
