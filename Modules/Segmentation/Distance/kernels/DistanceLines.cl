// A further pass of a distance map: each pixel gets the least of |input| plus the squared distance along its line. The
// separation into axes is that of Saito and Toriwaki (1994), and the result that of Maurer, Qi and Raghavan (2003).
//
// The pixel that gives that least value never moves back as one goes along the line. So it is first found for a few
// evenly spaced marks, then for FAN marks between each two of those, and at last for the RUN pixels between two marks,
// each time searching only between the neighbours' answers. A level reads a line at most FAN times, whatever the
// distances, and needs no stack. A mark has an item, which looks no farther than the nearest contour. An item of the
// last level tries each candidate on all of its pixels, which are in registers.
//
// The input is shape.z blocks of shape.y positions along the line, of shape.x lines side by side. Marks lie likewise.

#include "Distances.clh"

// The candidates for the part of a line that begins at a mark. A single mark needs no search of its own.
INLINE int2 CandidatesOf(global const int * restrict coarse, int marks, int4 place, int4 shape)
{
  if (marks == 1)
  {
    return (int2)(0, shape.y - 1);
  }
  coarse += place.x + shape.x * (place.y + marks * place.z);
  const int first = coarse[0];
  const int last = place.y + 1 < marks ? coarse[shape.x] : shape.y - 1;
  // Rounding may swap two that are equally near.
  return (int2)(min(first, last), max(first, last));
}

// The loads of so many candidates are in flight at once. The last of a range fills its batch.
#define BATCH (IS_CPU ? 1 : 4)
#define OUTWARD_BATCH 8

INLINE OUTPUT SquareAt(OUTPUT at, OUTPUT from, OUTPUT height)
{
  return MULTIPLY_ADD(from - at, from - at, height);
}

#define LINE_PARAMETERS                                                                                                \
  global const OUTPUT *restrict input, int4 shape, global const OUTPUT *restrict positions, OUTPUT spacing,            \
    global const int *restrict coarse, int coarseMarks

typedef struct
{
  global const OUTPUT * line;
  int pitch;
  OUTPUT spacing;
  OUTPUT at;
  OUTPUT least;
  int nearest;
} Search;

// Of equal squares, the first along the line wins.
INLINE bool Wins(const Search * search, OUTPUT square, int direction)
{
  return direction < 0 ? square <= search->least : square < search->least;
}

// Whether a candidate from `next` on may win if it has this height.
INLINE bool MayWin(const Search * search, int next, OUTPUT height, int direction)
{
  const OUTPUT from = (OUTPUT)next * search->spacing;
  return Wins(
    search, SquareAt(search->at, (direction < 0) == (from < search->at) ? from : search->at, height), direction);
}

// Tries the next candidates on the way to `last`. False if no further ones can win.
INLINE bool TryBatch(Search * search, int * next, int last, int direction)
{
#define CANDIDATE(b) (direction < 0 ? max(*next - (b), last) : min(*next + (b), last))
  OUTPUT heights[OUTWARD_BATCH];
  OUTPUT lowest = FAR;
  UNROLL for (int b = 0; b < OUTWARD_BATCH; ++b)
  {
    heights[b] = fabs(search->line[CANDIDATE(b) * search->pitch]);
    lowest = NEARER(lowest, heights[b]);
  }
  if (lowest != FAR && MayWin(search, *next, lowest, direction))
  {
    UNROLL for (int b = 0; b < OUTWARD_BATCH; ++b)
    {
      const OUTPUT square = SquareAt(search->at, (OUTPUT)CANDIDATE(b) * search->spacing, heights[b]);
      search->nearest = Wins(search, square, direction) ? CANDIDATE(b) : search->nearest;
      search->least = NEARER(search->least, square);
    }
  }
  *next += direction * OUTWARD_BATCH;
  return (last - *next) * direction >= 0 && MayWin(search, *next, 0, direction);
}

// Finds the nearest candidate of each of `marks` pixels that are `stride` apart. An item goes outwards from its
// mark, until the way along the line alone is too long.
kernel void markLines(LINE_PARAMETERS, global int * restrict fine, int marks, int stride)
{
  const int4 grid = (int4)(shape.x, marks, shape.z, 1);
  if (ITEM >= VolumeOf(grid))
  {
    return;
  }
  const int4 place = PositionOf(ITEM, grid);
  const int2 range = CandidatesOf(coarse, coarseMarks, (int4)(place.x, place.y / FAN, place.zw), shape);
  global const OUTPUT * line = input + place.x + shape.x * shape.y * place.z;
  Search search = { line, shape.x, spacing, positions[place.y * stride], FAR, range.x };
  int down = clamp(place.y * stride, range.x, range.y);
  int up = down + 1;
  bool goesDown = true;
  bool goesUp = up <= range.y;
  while (goesDown || goesUp)
  {
    if (goesDown)
    {
      goesDown = TryBatch(&search, &down, range.x, -1);
    }
    if (goesUp)
    {
      goesUp = TryBatch(&search, &up, range.y, 1);
    }
  }
  fine[ITEM] = search.nearest;
}

#ifdef WANTED
#define SKIPS 1
#else
#define SKIPS 0
#define WANTED OUTPUT
#endif

// The output has `length` pixels of each line, from `start`. If `wanted` has a type of its own, only the pixels outside
// the object where it is not 0 need to be right.
kernel void measureLines(
  LINE_PARAMETERS, global OUTPUT * restrict output, int start, int length, int finish, global const WANTED * wanted)
{
  const int4 grid = (int4)(shape.x, DivideUp(start + length, RUN) - start / RUN, shape.z, 1);
  if (ITEM >= VolumeOf(grid))
  {
    return;
  }
  const int4 place = PositionOf(ITEM, grid) + (int4)(0, start / RUN, 0, 0);
  int2 range = CandidatesOf(coarse, coarseMarks, place, shape);
  global const OUTPUT * line = input + place.x + shape.x * shape.y * place.z;
  OUTPUT at[RUN];
  OUTPUT least[RUN];
  uint inside = 0;
  bool isWanted = !SKIPS;
  UNROLL for (int k = 0; k < RUN; ++k)
  {
    const int i = min(place.y * RUN + k, shape.y - 1);
    at[k] = positions[i];
    least[k] = FAR;
    inside |= signbit(line[i * shape.x]) ? 1U << k : 0;
    if (SKIPS)
    {
      isWanted |= (wanted[place.x + shape.x * (i + shape.y * place.z)] != 0) & ((inside >> k & 1) == 0);
    }
  }
  range.y = isWanted ? range.y : range.x;
  // The next batch loads while this one is tried.
  OUTPUT next[BATCH];
  UNROLL for (int b = 0; b < BATCH; ++b)
  {
    next[b] = line[min(range.x + b, range.y) * shape.x];
  }
  for (int first = range.x; first <= range.y; first += BATCH)
  {
    OUTPUT heights[BATCH];
    OUTPUT lowest = FAR;
    UNROLL for (int b = 0; b < BATCH; ++b)
    {
      heights[b] = fabs(next[b]);
      lowest = NEARER(lowest, heights[b]);
      next[b] = line[min(first + BATCH + b, range.y) * shape.x];
    }
    if (lowest != FAR)
    {
      UNROLL for (int b = 0; b < BATCH; ++b)
      {
        const OUTPUT from = (OUTPUT)min(first + b, range.y) * spacing;
        UNROLL for (int k = 0; k < RUN; ++k)
        {
          const OUTPUT square = SquareAt(at[k], from, heights[b]);
          least[k] = NEARER(least[k], square);
        }
      }
    }
  }
  UNROLL for (int k = 0; k < RUN; ++k)
  {
    const int i = place.y * RUN + k - start;
    if ((uint)i < (uint)length)
    {
      output[place.x + shape.x * (i + length * place.z)] = Finished(least[k], (inside >> k & 1) != 0, finish);
    }
  }
}
