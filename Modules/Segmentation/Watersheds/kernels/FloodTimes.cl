// When ITK's flooding takes each pixel from its queue, and which label the pixel then gets.
//
// A pixel's time is the water's level, and then its steps from where the water entered at that level: 0 for a marker,
// 1 for a pixel that has waited in the queue for its own level, and 2 more for each step from either. Equal times go in
// raster order. Both rules below have one solution, which any order of visits reaches.

#include "PixelGraph.cl"
#include "Worklist.cl"

// A time is lowered one word at a time, from the top, so that racing reads see whole values. Phase k lowers word k.
#define STEPS_PHASE (LEVEL_SIZE / 4)
#define LABELS_PHASE (STEPS_PHASE + 1)

#ifdef __ENDIAN_LITTLE__
#define TOP_WORD 1
#else
#define TOP_WORD 0
#endif

#define NEVER UINT_MAX

// A label is END plus the index of a marker pixel, or one of these. Water passes through all but lines.
#define LINE 0xFFFFFFFEU
#define DRY 0xFFFFFFFFU

typedef struct
{
  LEVEL level;
  uint steps;
} Time;

typedef struct
{
  Graph graph;
  global const LEVEL * heights;
  global const OUTPUT * markers;
  global uint * levels;
  global uint * steps;
  global uint * labels; // null until there are any
  Set due;              // the pixels to visit in the next round
  Set touched;          // the pixels to visit in the next phases
} Flood;

#define FLOOD_PARAMETERS                                                                                               \
  GRAPH_PARAMETERS, global const LEVEL *restrict heights, global const OUTPUT *restrict markers, global uint *levels,  \
    global uint *steps, global uint *labels, WORKLIST_PARAMETERS
#define FLOOD(dueRound) ((Flood){ GRAPH, heights, markers, levels, steps, labels, DUE_IN(dueRound), COLLECTION })

INLINE global uint * WordOf(Flood flood, uint p, int word)
{
  return word == STEPS_PHASE ? flood.steps + p : flood.levels + (STEPS_PHASE == 1 ? p : 2 * p + (word ^ TOP_WORD));
}

// The words after the phase's own count as 0.
INLINE Time TimeOf(Flood flood, uint p, int phase)
{
  Time time = { ATOMIC_LOAD(WordOf(flood, p, 0)), phase >= STEPS_PHASE ? ATOMIC_LOAD(flood.steps + p) : 0 };
#if LEVEL_SIZE == 8
  time.level = time.level << 32 | (phase > 0 ? ATOMIC_LOAD(WordOf(flood, p, 1)) : 0);
#endif
  return time;
}

INLINE bool IsBefore(Time a, Time b)
{
  return (a.level < b.level) | ((a.level == b.level) & (a.steps < b.steps));
}

INLINE bool Precedes(Time a, uint p, Time b, uint q)
{
  return p < q ? !IsBefore(b, a) : IsBefore(a, b);
}

// The time of a pixel that enters the queue at `time`.
INLINE Time Arrival(Flood flood, uint p, Time time, int phase)
{
  const LEVEL height = flood.heights[p] & (LEVEL_SIZE == 8 && phase == 0 ? ~(LEVEL)UINT_MAX : LEVEL_HIGHEST);
  const uint steps = height > time.level ? 1 : add_sat(time.steps, 2U);
  const Time arrival = { height > time.level ? height : time.level, phase >= STEPS_PHASE ? steps : 0 };
  return arrival;
}

INLINE void Forget(Flood flood, uint p, int firstWord)
{
  for (int word = firstWord; word <= STEPS_PHASE; ++word)
  {
    *WordOf(flood, p, word) = NEVER;
  }
}

INLINE bool LetsWaterPass(Flood flood, uint p)
{
  return flood.labels == 0 || flood.labels[p] != LINE;
}

// The first rule: a pixel enters the queue when its first neighbour that is no line leaves it.
INLINE void Hasten(Flood flood, uint p, int phase)
{
  Time first = { LEVEL_HIGHEST, NEVER };
  FOR_NEIGHBOURS(q, p, flood.graph)
  {
    const Time time = TimeOf(flood, q, phase);
    if (LetsWaterPass(flood, q) & IsBefore(time, first))
    {
      first = time;
    }
  }
  const Time own = Arrival(flood, p, first, phase);
  if (!IsBefore(own, TimeOf(flood, p, phase)))
  {
    return;
  }
  ATOMIC_STORE(WordOf(flood, p, phase),
               phase == STEPS_PHASE ? own.steps : (uint)(own.level >> 32 * (STEPS_PHASE - 1 - phase)));
  Forget(flood, p, phase + 1);
  if (flood.labels != 0)
  {
    Insert(flood.touched, p);
  }
  if (LetsWaterPass(flood, p))
  {
    FOR_NEIGHBOURS(q, p, flood.graph)
    {
      const Time time = TimeOf(flood, q, phase);
      if (!IsBefore(time, own))
      {
        if (flood.labels != 0)
        {
          Insert(flood.touched, q);
        }
        if (IsBefore(Arrival(flood, q, own, phase), time))
        {
          Insert(flood.due, q);
        }
      }
    }
  }
}

INLINE bool IsSameLabel(Flood flood, uint a, uint b)
{
  return a == b || (a < LINE && b < LINE && flood.markers[a - END] == flood.markers[b - END]);
}

// The second rule: a pixel takes the label of its earlier neighbours, or is a line if they have several. If lines have
// cut off the water that its time rests on, it falls dry, and waits for a new time.
INLINE void Relabel(Flood flood, uint p)
{
  const Time own = TimeOf(flood, p, LABELS_PHASE);
  if (own.steps == 0)
  {
    return;
  }
  Time first = { LEVEL_HIGHEST, NEVER };
  uint label = DRY;
  FOR_NEIGHBOURS(q, p, flood.graph)
  {
    const Time time = TimeOf(flood, q, LABELS_PHASE);
    const uint other = ATOMIC_LOAD(flood.labels + q);
    if ((other < LINE) & Precedes(time, q, own, p))
    {
      label = label == DRY || IsSameLabel(flood, label, other) ? other : LINE;
      if (IsBefore(time, first))
      {
        first = time;
      }
    }
  }
  const Time arrival = Arrival(flood, p, first, LABELS_PHASE);
  label = IsBefore(own, arrival) || own.steps == NEVER ? DRY : label;
  if (arrival.level != own.level || arrival.steps != own.steps)
  {
    Insert(flood.touched, p);
  }
  const uint before = ATOMIC_LOAD(flood.labels + p);
  if (IsSameLabel(flood, label, before))
  {
    return;
  }
  ATOMIC_STORE(flood.labels + p, label);
  if (label < LINE || before < LINE)
  {
    FOR_NEIGHBOURS(q, p, flood.graph)
    {
      if (Precedes(own, p, TimeOf(flood, q, LABELS_PHASE), q))
      {
        Insert(flood.due, q);
      }
    }
  }
}
