// The pieces of a label image: its connected groups of equal pixels other than 0. It is the union-find of JoinRuns.cl,
// on pixels. A piece's root is its first pixel, and `tallies` has a number for each root.
//
// An item takes LINE pixels of a row. Those of one run all begin with the run's first pixel as their parent.

#include "LabelSlots.clh"
#include "Runs.clh"

#define PIECES                                                                                                         \
  global const LABEL *restrict labels, int4 size, int4 grid, global uint *parents, global uint *tallies,               \
    global uint *suspects, uint lastSuspect

#define FOR_LINE(p, position, along)                                                                                   \
  int4 position = PositionOf(ITEM, grid) * (1 + (LINE - 1) * (along));                                                 \
  for (int i = ITEM < VolumeOf(grid) ? 0 : LINE, p = IndexOf(position, size); i < LINE && IsInside(position, size);    \
       ++i, position += (along), p += IndexOf(along, size))
#define ALONG_ROW (int4)(1, 0, 0, 0)

// Where it does not matter, neighbouring items of a GPU take neighbouring columns.
#define ALONG_EITHER (IS_CPU ? ALONG_ROW : (int4)(0, 1, 0, 0))

// Only the labels that occur in the margin can lose pieces to it. Labels may share a flag.
#define FLAG_OF(label) suspects[KeyOfLabel(label) & lastSuspect]
#define TAKES_PART(label) ((label) != 0 && (KEEPS_LARGEST || FLAG_OF(label) != 0))
#define IS_IN_MARGIN(position) any(position < margin | position >= size - margin)

kernel void flagSuspects(PIECES, int4 margin)
{
  FOR_LINE(p, position, ALONG_EITHER)
  {
    if (IS_IN_MARGIN(position))
    {
      ATOMIC_STORE(&FLAG_OF(labels[p]), 1);
    }
  }
}

// An item takes a pixel on a GPU, and a line on a CPU.
kernel void startPieces(PIECES)
{
#if IS_CPU
  uint first = 0;
  FOR_LINE(p, position, ALONG_ROW)
  {
    parents[p] = first = i > 0 && labels[p - 1] == labels[p] ? first : p;
    tallies[p] = 0;
  }
#else
  if (ITEM < VolumeOf(size) && (KEEPS_LARGEST || TAKES_PART(labels[ITEM])))
  {
    int first = ITEM;
    for (int before = labels[ITEM] != 0 ? (uint)ITEM % size.x % LINE : 0;
         before > 0 && labels[first - 1] == labels[ITEM];
         --before)
    {
      --first;
    }
    parents[ITEM] = first;
    tallies[ITEM] = 0;
  }
#endif
}

// `rows` are as JoinRuns.cl takes them. Two runs are joined where the later one starts.
kernel void joinPieces(PIECES, uint rows, int isFullyConnected)
{
  FOR_LINE(p, position, ALONG_EITHER)
  {
    const LABEL label = labels[p];
    if (!TAKES_PART(label))
    {
      continue;
    }
    const bool hasLeft = position.x > 0;
    const bool goesOn = hasLeft && labels[p - 1] == label;
    if (goesOn && position.x % LINE == 0)
    {
      Join(parents, p, p - 1);
    }
    for (uint left = rows; left != 0;)
    {
      const uint row = 31 - clz(left);
      left ^= 1U << row;
      const int4 offset = (int4)(1, row % 3, row / 3 % 3, row / 9) - 1;
      const int q = p + IndexOf(offset, size);
      if (IsInside(position + offset, size))
      {
        const bool isSame = labels[q] == label;
        const bool wasSame = hasLeft && labels[q - 1] == label;
        if (isSame ? !(goesOn && wasSame) : isFullyConnected && wasSame && !goesOn)
        {
          Join(parents, p, isSame ? q : q - 1);
        }
        if (isFullyConnected && !isSame && position.x + 1 < size.x && labels[q + 1] == label && labels[p + 1] != label)
        {
          Join(parents, p, q + 1);
        }
      }
    }
  }
}

// Tallies the pixels of each piece, or with a `margin`, marks the pieces that have a pixel within it.
kernel void tallyPieces(PIECES, int4 margin)
{
  uint root = 0;
  uint count = 0;
  FOR_LINE(p, position, ALONG_EITHER)
  {
    if ((KEEPS_LARGEST || IS_IN_MARGIN(position)) && labels[p] != 0)
    {
      const uint own = RootOf(parents, p);
      if (own != root && count != 0)
      {
        atomic_add(tallies + root, count);
      }
      count = own == root ? count + 1 : 1;
      root = own;
    }
  }
  if (count != 0)
  {
    atomic_add(tallies + root, count);
  }
}

// Each label has two numbers that start as 0: its largest tally, and the inverse of the first root that has it.
kernel void choosePieces(PIECES, LABEL_TABLE, global uint * chosen, int hasLargest)
{
  FOR_LINE(p, position, ALONG_EITHER)
  {
    if (tallies[p] != 0)
    {
      global uint * own = chosen + 2 * SLOT_OF(labels[p]);
      if (hasLargest ? tallies[p] == own[0] : tallies[p] > ATOMIC_LOAD(own))
      {
        atomic_max(own + hasLargest, hasLargest ? ~(uint)p : tallies[p]);
      }
    }
  }
}

kernel void keepPieces(PIECES, LABEL_TABLE, global const uint * restrict chosen, global OUTPUT * restrict output)
{
  FOR_LINE(p, position, ALONG_EITHER)
  {
    const LABEL label = labels[p];
    const bool isKept = label != 0 && (KEEPS_LARGEST ? chosen[2 * SLOT_OF(label) + 1] == ~RootOf(parents, p)
                                                     : !TAKES_PART(label) || tallies[RootOf(parents, p)] == 0);
    output[p] = isKept ? CAST(OUTPUT, label) : 0;
  }
}
