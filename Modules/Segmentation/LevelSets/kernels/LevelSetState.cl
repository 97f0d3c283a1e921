// What the kernels of the sparse field share. VALUE is the level set's type, and REAL the widest real type.
//
// Each pixel has a level and a mark. The active pixels, which the surface crosses, are in a list with the order of
// ITK's own, because where two of them compete, the earlier wins. A pixel's place in it is its rank. The band is a
// second list, in no order and with holes, of all pixels in any layer.
//
// The host queues several iterations at once. After a stop, the kernels that are still queued change nothing.

// The marks. Layer 2d - 1 lies d steps inside the active pixels, and layer 2d as far outside.
#define ACTIVE 0
// Added to the layer of a pixel that has just come a step nearer, and has yet to pull its neighbours after it.
#define ARRIVED 256
#define FAR 1024
// A pixel on the image's edge that has never been in a layer, and never will be.
#define BORDER 2048
// An active pixel whose new level lies outside the active range. These marks are the negative ones.
#define LEAVER(rank, sinks) (~(2 * (int)(rank) + (sinks)))
#define RANK_OF(mark) (~(mark) >> 1)
#define SINKS(mark) (~(mark)&1)

// No pixel: a hole in the band, or a neighbour beyond the image.
#define NONE (-1)

enum
{
  Running,
  Converged,
  ActiveListIsFull,
  BandIsFull
};

// As SparseField::State.
typedef struct
{
  uint Stop;
  uint Done;
  uint Active;
  uint NextActive;
  uint Listed;
  uint Pending;
  uint Blocked;
} State;

// As ConstantsOf() lists them.
typedef struct
{
  REAL Scale[4];
  REAL LargestScale;
  REAL Unit;
  REAL LeastSquaredSlope;
  REAL LeastNorm;
  REAL Curvature;
  REAL Propagation;
  REAL Advection;
  REAL Laplacian;
  REAL CurvatureStep;
  REAL PropagationStep;
  REAL MaximumError;
} Constants;

INLINE uint ActiveCount(global const State * state)
{
  return state->Stop == Running ? state->Active : 0;
}

#define NEIGHBOURS 8
#define FOR_NEIGHBOURS(n) UNROLL for (int n = 0; n < NEIGHBOURS; ++n)
#define BEFORE(axis) (3 - (axis))
#define AFTER(axis) (4 + (axis))

// The pixels that share a face with this one, by rising index.
INLINE void FindNeighbours(int pixel, int4 size, int * around)
{
  const int4 position = PositionOf(pixel, size);
  const int at[] = { position.x, position.y, position.z, position.w };
  const int length[] = { size.x, size.y, size.z, size.w };
  int stride = 1;
  UNROLL for (int axis = 0; axis < 4; ++axis)
  {
    around[BEFORE(axis)] = at[axis] > 0 ? pixel - stride : NONE;
    around[AFTER(axis)] = at[axis] + 1 < length[axis] ? pixel + stride : NONE;
    stride *= length[axis];
  }
}
