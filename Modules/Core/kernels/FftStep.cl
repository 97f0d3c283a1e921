// One of the kernels that VkFFT writes (Tolmachev, 2023), launched in one dimension as all others here are. Its groups
// have ITEMS_X * ITEMS_Y * ITEMS_Z items, and its grid is GROUPS_X by GROUPS_Y groups and any number deep.

#pragma OPENCL FP_CONTRACT ON

INLINE uint ItemsAlong(int axis)
{
  return axis == 0 ? ITEMS_X : axis == 1 ? ITEMS_Y : ITEMS_Z;
}

INLINE uint ItemAlong(int axis)
{
  const uint item = get_local_id(0);
  return (axis == 0 ? item : axis == 1 ? item / ITEMS_X : item / (ITEMS_X * ITEMS_Y)) % ItemsAlong(axis);
}

INLINE uint GroupAlong(int axis)
{
  const uint group = get_group_id(0) + get_global_offset(0) / GROUP_SIZE;
  return axis == 0 ? group % GROUPS_X : axis == 1 ? group / GROUPS_X % GROUPS_Y : group / GROUPS_X / GROUPS_Y;
}

#define get_local_size ItemsAlong
#define get_local_id ItemAlong
#define get_group_id GroupAlong
#define get_global_id(axis) (GroupAlong(axis) * ItemsAlong(axis) + ItemAlong(axis))

#include "Generated.clh"
