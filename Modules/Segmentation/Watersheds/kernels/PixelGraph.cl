// The pixels of an image as a graph, for any dimension and connectivity.
//
// A byte per pixel tells which borders it lies on. An offset comes with the borders that it would cross.

#define FOR_SHARE(p, total, share)                                                                                     \
  for (uint p = (uint)ITEM * (share); p < (uint)(total) && p < ((uint)ITEM + 1) * (share); ++p)

// The pixels that an item takes.
#define FOR_PIXELS(p, total) FOR_SHARE(p, total, IS_CPU ? 256 : 1)

// Those that it takes where there is little to do for each: on a GPU, a packet.
#define RUN (IS_CPU ? 256 : 4)
#define FOR_RUN(p, total) FOR_SHARE(p, total, RUN)
#define IS_WHOLE_RUN(total) (ITEM < (uint)(total) / RUN)

typedef struct
{
  global const uchar * borders;
  constant int2 * offsets;
  int degree;
} Graph;

// A kernel's first parameters, and the Graph that they make. With FACES, that is the degree, and the compiler can
// unroll a visit of the neighbours.
#define GRAPH_PARAMETERS global const uchar *restrict borders, constant int2 *offsets, int degree, int total
#define GRAPH ((Graph){ borders, offsets, FACES ? FACES : degree })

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
