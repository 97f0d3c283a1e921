// Keeps the layers around the active pixels, with one pass over the band for each depth, from the nearest outwards.

#include "LevelSetState.clh"

typedef struct
{
  global State * Counts;
  global int * Marks;
  global int * List;
  uint Capacity;
} Band;

INLINE int MarkAt(global int * marks, int pixel)
{
  return pixel != NONE ? ATOMIC_LOAD(marks + pixel) : BORDER;
}

// Brings neighbours into `layer`: those of the next layer on that side, or far ones. Where both sides want a far pixel,
// the inside gets it. One that the list has no room for is still marked, and the host lists the band again.
INLINE void Pull(const Band * band, const int * around, int layer, bool takesFar)
{
  const int arrived = ARRIVED + layer;
  FOR_NEIGHBOURS(n)
  {
    const int mark = MarkAt(band->Marks, around[n]);
    if (!takesFar)
    {
      if (mark == layer + 2)
      {
        ATOMIC_STORE(band->Marks + around[n], arrived);
      }
    }
    else if ((mark == FAR || (mark == arrived + 1 && layer % 2 != 0)) &&
             atomic_min(band->Marks + around[n], arrived) == FAR)
    {
      const uint place = atomic_inc(&band->Counts->Listed);
      if (place < band->Capacity)
      {
        ATOMIC_STORE(band->List + place, around[n]);
      }
    }
  }
}

// Each pixel at this depth takes its level from the layer before, or moves a layer away if it touches none of that.
// Those that have just arrived pull their neighbours along; while the layers are first built, these are far ones.
kernel void updateLayers(global State * state,
                         global const Constants * given,
                         global int * marks,
                         global int * list,
                         uint capacity,
                         global VALUE * levels,
                         int4 size,
                         int depth,
                         int layers,
                         int isStart)
{
  if (ITEM >= capacity || state->Stop != Running || (depth == layers && state->Listed > capacity))
  {
    return;
  }
  const int pixel = ATOMIC_LOAD(list + ITEM);
  const int mark = MarkAt(marks, pixel);
  const int layer = mark < 0 ? 2 - SINKS(mark) : mark & ~ARRIVED;
  if ((layer + 1) / 2 != depth)
  {
    return;
  }
  int around[NEIGHBOURS];
  FindNeighbours(pixel, size, around);
  if (mark > ARRIVED && depth < layers)
  {
    const Band band = { state, marks, list, capacity };
    Pull(&band, around, layer + 2, isStart || depth + 1 == layers);
  }

  const bool isInside = layer % 2 != 0;
  bool touches = false;
  VALUE nearest = 0;
  FOR_NEIGHBOURS(n)
  {
    if (MarkAt(marks, around[n]) == max(layer - 2, ACTIVE))
    {
      const VALUE level = levels[around[n]];
      nearest = !touches || (isInside ? level > nearest : level < nearest) ? level : nearest;
      touches = true;
    }
  }
  if (touches)
  {
    levels[pixel] = nearest + (VALUE)(isInside ? -given->Unit : given->Unit);
  }
  const int next = touches ? layer : depth < layers ? layer + 2 : FAR;
  if (next != mark)
  {
    ATOMIC_STORE(marks + pixel, next);
  }
  if (next == FAR)
  {
    ATOMIC_STORE(list + ITEM, NONE);
  }
}

// One item.
kernel void finishIteration(global State * state,
                            global const Constants * given,
                            global const REAL * errors,
                            uint capacity)
{
  if (ITEM > 0 || state->Stop != Running)
  {
    return;
  }
  if (state->Listed > capacity)
  {
    state->Stop = BandIsFull;
    return;
  }
  state->Stop = given->MaximumError > errors[state->Done++ % BATCH] ? Converged : Running;
  state->Active = state->NextActive;
  state->Pending = state->Blocked = 0;
}
