// Lists the patches of all labels other than 0. An item takes a brick.

#include "LabelSlots.clh"
#include "Patches.clh"

// `reach` is 1 on the axes that have neighbours.
INLINE bool IsOnSurface(global const LABEL * pixel, int4 position, int4 size, int4 reach)
{
  bool isEnclosed = IsInside(position - reach, size) && IsInside(position + reach, size);
  const int4 pitch = (isEnclosed ? reach : (int4)0) * (int4)(1, size.x, size.x * size.y, size.x * size.y * size.z);
#define ENCLOSES(step) ((pixel[-(step)] == *pixel) & (pixel[step] == *pixel))
  return !(isEnclosed & ENCLOSES(pitch.x) & ENCLOSES(pitch.y) & ENCLOSES(pitch.z) &&
           (reach.w == 0 || ENCLOSES(pitch.w)));
}

// The `core` begins at `start` in the labels, and at `origin` in the image. `agreement` is null without another image.
kernel void listPatches(int items,
                        global uint * places,
                        global Patch * patches,
                        global const LABEL * restrict labels,
                        global const uchar * restrict agreement,
                        int4 size,
                        int4 start,
                        int4 core,
                        int4 origin,
                        int4 grid,
                        int4 reach)
{
  if (ITEM >= items || (patches != 0 && places[ITEM] == places[ITEM + 1]))
  {
    return;
  }
  const int4 corner = PositionOf(ITEM, grid) * (int4)(4, 4, 4, 1);
  ulong surface = 0;
  ulong astray = 0;
  for (int bit = 0; bit < min(core.z - corner.z, 4) * 16; ++bit)
  {
    const int4 position = start + corner + PLACE_OF(bit);
    if (IsInside(corner + PLACE_OF(bit), core) && labels[IndexOf(position, size)] != 0)
    {
      surface |= IsOnSurface(labels + IndexOf(position, size), position, size, reach) ? 1UL << bit : 0;
      astray |= agreement != 0 && agreement[IndexOf(position, size)] == 0 ? 1UL << bit : 0;
    }
  }
  labels += IndexOf(start + corner, size);
  uint place = patches != 0 ? places[ITEM] : 0;
  for (ulong left = surface | astray; left != 0; ++place)
  {
    const LABEL label = labels[IndexOf(PLACE_OF(63 - clz(left)), size)];
    ulong own = 0;
    FOR_BITS(bit, left)
    {
      own |= labels[IndexOf(PLACE_OF(bit), size)] == label ? 1UL << bit : 0;
    }
    left ^= own;
    if (patches != 0)
    {
      const int4 at = origin + corner;
      const Patch patch = { own & surface, own & astray, KeyOfLabel(label), { at.x, at.y, at.z, at.w } };
      patches[place] = patch;
    }
  }
  if (patches == 0)
  {
    places[ITEM] = place;
  }
}
