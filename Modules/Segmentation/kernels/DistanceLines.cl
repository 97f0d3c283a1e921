// A further pass of a distance map: each pixel gets the least of |input| plus the squared distance along its line.
//
// The pixel that gives that least value never moves back as one goes along the line. So it is first found for a few
// evenly spaced marks, then for FAN marks between each two of those, and at last for the RUN pixels between two marks,
// each time searching only between the neighbours' answers. Every level reads a line about once, whatever the
// distances, and needs no stack. An item tries each candidate on all of its marks, which are in registers.
//
// The input is shape.z blocks of shape.y positions along the line, of shape.x lines side by side. Marks lie likewise.

#include "Distances.cl"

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

// Lowers least[k] for each of the item's `count` places at[k]. TRY sees each candidate `j` and its `square` first.
#define SEARCH(count, TRY)                                                                                             \
  OUTPUT next = line[range.x * shape.x];                                                                               \
  for (int j = range.x; j <= range.y; ++j)                                                                             \
  {                                                                                                                    \
    const OUTPUT height = fabs(next);                                                                                  \
    const OUTPUT from = (OUTPUT)j * spacing;                                                                           \
    next = line[min(j + 1, range.y) * shape.x];                                                                        \
    if (height != FAR)                                                                                                 \
    {                                                                                                                  \
      UNROLL for (int k = 0; k < count; ++k)                                                                           \
      {                                                                                                                \
        const OUTPUT square = height + Squared(from - at[k]);                                                          \
        TRY;                                                                                                           \
        least[k] = NEARER(least[k], square);                                                                           \
      }                                                                                                                \
    }                                                                                                                  \
  }

#define LINE_PARAMETERS                                                                                                \
  global const OUTPUT *restrict input, int4 shape, global const OUTPUT *restrict positions, OUTPUT spacing,            \
    global const int *restrict coarse, int coarseMarks

// Finds the nearest candidate of each of `marks` pixels that are `stride` apart.
kernel void markLines(LINE_PARAMETERS, global int * restrict fine, int marks, int stride)
{
  const int4 grid = (int4)(shape.x, coarseMarks, shape.z, 1);
  if (ITEM >= VolumeOf(grid))
  {
    return;
  }
  const int4 place = PositionOf(ITEM, grid);
  const int2 range = CandidatesOf(coarse, coarseMarks, place, shape);
  global const OUTPUT * line = input + place.x + shape.x * shape.y * place.z;
  OUTPUT at[FAN];
  OUTPUT least[FAN];
  int nearest[FAN];
  UNROLL for (int k = 0; k < FAN; ++k)
  {
    at[k] = positions[min(place.y * FAN + k, marks - 1) * stride];
    least[k] = FAR;
    nearest[k] = range.x;
  }
#define NOTE_NEAREST nearest[k] = square < least[k] ? j : nearest[k]
  if (marks <= FAN / 2)
  {
    SEARCH(FAN / 2, NOTE_NEAREST)
  }
  else
  {
    SEARCH(FAN, NOTE_NEAREST)
  }
  UNROLL for (int k = 0; k < FAN; ++k)
  {
    if (place.y * FAN + k < marks)
    {
      fine[place.x + shape.x * (place.y * FAN + k + marks * place.z)] = nearest[k];
    }
  }
}

// The output has `length` pixels of each line, from `start`.
kernel void measureLines(LINE_PARAMETERS, global OUTPUT * restrict output, int start, int length, int finish)
{
  const int4 grid = (int4)(shape.x, DivideUp(start + length, RUN) - start / RUN, shape.z, 1);
  if (ITEM >= VolumeOf(grid))
  {
    return;
  }
  const int4 place = PositionOf(ITEM, grid) + (int4)(0, start / RUN, 0, 0);
  const int2 range = CandidatesOf(coarse, coarseMarks, place, shape);
  global const OUTPUT * line = input + place.x + shape.x * shape.y * place.z;
  OUTPUT at[RUN];
  OUTPUT least[RUN];
  uint inside = 0;
  UNROLL for (int k = 0; k < RUN; ++k)
  {
    const int i = min(place.y * RUN + k, shape.y - 1);
    at[k] = positions[i];
    least[k] = FAR;
    inside |= signbit(line[i * shape.x]) ? 1U << k : 0;
  }
  SEARCH(RUN, (void)0)
  UNROLL for (int k = 0; k < RUN; ++k)
  {
    const int i = place.y * RUN + k - start;
    if ((uint)i < (uint)length)
    {
      output[place.x + shape.x * (i + length * place.z)] = Finished(least[k], (inside >> k & 1) != 0, finish);
    }
  }
}
