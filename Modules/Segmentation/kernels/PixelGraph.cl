// The pixels of an image as a graph, for any dimension and connectivity.
//
// A byte per pixel tells which borders it lies on. An offset comes with the borders that it would cross.

// The pixels that an item takes.
#define PIXELS_PER_ITEM (IS_CPU ? 256 : 1)
#define FOR_PIXELS(p, total)                                                                                           \
  for (uint p = (uint)ITEM * PIXELS_PER_ITEM; p < (uint)(total) && p < ((uint)ITEM + 1) * PIXELS_PER_ITEM; ++p)

typedef struct
{
  global const uchar * borders;
  constant int2 * offsets;
  int degree;
} Graph;

// A kernel's first parameters, and the Graph that they make.
#define GRAPH_PARAMETERS global const uchar *restrict borders, constant int2 *offsets, int degree, int total
#define GRAPH ((Graph){ borders, offsets, degree })

// A pixel stands in for the neighbours that it lacks, so that the loads need no branch.
INLINE uint NeighbourOf(Graph graph, uint p, int sides, int number)
{
  const int2 offset = graph.offsets[number];
  return (sides & offset.y) != 0 ? p : p + offset.x;
}

// In raster order.
#define FOR_NEIGHBOURS(q, p, graph)                                                                                    \
  for (uint number_ = 0, sides_ = (graph).borders[p], q;                                                               \
       number_ < (graph).degree && (q = NeighbourOf(graph, p, sides_, number_), true);                                 \
       ++number_)

// A link is the index of another link, or a result with this bit set.
#define END 0x80000000U
