// Lists the faces between two labels other than 0, each as a number that joins their two slots and the face's axis. An
// item takes LINE pixels, along y on a GPU and along x on a CPU, and the faces before each.

#include "LabelSlots.clh"

#define ALONG (IS_CPU ? (int4)(1, 0, 0, 0) : (int4)(0, 1, 0, 0))

kernel void listContacts(int items,
                         global uint * places,
                         global ulong * contacts,
                         global const LABEL * restrict labels,
                         int4 size,
                         int4 start,
                         int4 core,
                         int4 grid,
                         LABEL_TABLE)
{
  if (ITEM >= items || (contacts != 0 && places[ITEM] == places[ITEM + 1]))
  {
    return;
  }
  const int pitches[4] = { 1, size.x, size.x * size.y, size.x * size.y * size.z };
  int4 position = PositionOf(ITEM, grid) * (1 + (LINE - 1) * ALONG);
  uint place = contacts != 0 ? places[ITEM] : 0;
  for (int i = 0; i < LINE && IsInside(position, core); ++i, position += ALONG)
  {
    const int4 at = start + position;
    const int indices[4] = { at.x, at.y, at.z, at.w };
    global const LABEL * pixel = labels + IndexOf(at, size);
    UNROLL for (int axis = 0; axis < 4; ++axis)
    {
      const LABEL other = indices[axis] > 0 && *pixel != 0 ? pixel[-pitches[axis]] : 0;
      if (other != 0 && other != *pixel)
      {
        if (contacts != 0)
        {
          const ulong lower = SLOT_OF(other < *pixel ? other : *pixel);
          contacts[place] = (lower * labelCount + SLOT_OF(other < *pixel ? *pixel : other)) * 4 + axis;
        }
        ++place;
      }
    }
  }
  if (contacts == 0)
  {
    places[ITEM] = place;
  }
}
