// A window of 3^DIMENSION values of type PIXEL that walks RUN steps along the last axis, so that a step loads only one
// new layer. An item has WIDTH such windows side by side in vector lanes: 1 on a GPU and 8 on a CPU. In a volume it may
// also have ROWS of them along y, which overlap.

#if WIDTH == 1
#define LANES(T) T
#define UNROLL_ON_GPU UNROLL
#else
#define LANES(T) VECTOR(T, WIDTH)
#define UNROLL_ON_GPU
#endif
#define TO_LANES(T, x) PASTE(convert_, LANES(T))(x)

typedef LANES(PIXEL) Pixels;
typedef LANES(WORK) Reals;

#define STRIDE(axis) ((axis) == 0 ? 1 : (axis) == 1 ? 3 : (axis) == 2 ? 3 * (ROWS + 2) : 27)
#define LAYER STRIDE(DIMENSION - 1)
// With AHEAD a window loads each layer a step before it is needed.
#define LAYERS (3 + AHEAD)
#define CENTRE (LAYER + (DIMENSION == 2 ? 1 : DIMENSION == 3 ? 4 : 13))
#define LAST(v) (DIMENSION == 2 ? (v).y : DIMENSION == 3 ? (v).z : (v).w)
#define WITH_LAST(v, last)                                                                                             \
  (int4)((v).x, DIMENSION == 2 ? (last) : (v).y, DIMENSION == 3 ? (last) : (v).z, DIMENSION == 4 ? (last) : (v).w)
#define EACH_AXIS(axis) UNROLL for (int axis = 0; axis < DIMENSION; ++axis)

typedef struct
{
  // In the output, with the last axis counted in runs.
  int4 Run;
  int Steps;
  int Lanes;
  // In the input.
  int4 First;
  int Rows[LAYER / 3];
} Walk;

// The output, of this size, begins at `start` in the input. False if this item has nothing to do.
INLINE bool FindWalk(int4 inputSize, int4 start, int4 size, Walk * walk)
{
  int4 grid = WITH_LAST(size, DivideUp(LAST(size), RUN));
  grid.x = DivideUp(size.x, WIDTH);
  grid.y = DivideUp(grid.y, ROWS);
  if (ITEM >= (size_t)VolumeOf(grid))
  {
    return false;
  }
  const int4 run = PositionOf(ITEM, grid) * (int4)(WIDTH, ROWS, 1, 1);
  const int4 first = start + WITH_LAST(run, LAST(run) * RUN);
  walk->Run = run;
  walk->Steps = Clamped(LAST(size) - LAST(run) * RUN, RUN + 1);
  walk->Lanes = Clamped(size.x - run.x, WIDTH + 1);
  walk->First = first;
  UNROLL for (int row = 0; row < LAYER / 3; ++row)
  {
    const int y = DIMENSION > 2 ? Clamped(first.y + row % (ROWS + 2) - 1, inputSize.y) : 0;
    const int z = DIMENSION > 3 ? Clamped(first.z + row / 3 - 1, inputSize.z) : 0;
    walk->Rows[row] = (z * inputSize.y + y) * inputSize.x;
  }
  return true;
}

INLINE int LayerSize(int4 size)
{
  return VolumeOf(WITH_LAST(size, 1));
}

// Moves the window's centre to this step of the walk. Steps before the first only fill it.
INLINE void Slide(Pixels * window, global const PIXEL * input, int4 inputSize, const Walk * walk, int step)
{
  UNROLL for (int i = 0; i < (LAYERS - 1) * LAYER; ++i)
  {
    window[i] = window[i + LAYER];
  }
  const int layer = Clamped(LAST(walk->First) + step + 1 + AHEAD, LAST(inputSize)) * LayerSize(inputSize);
  const int x = walk->First.x;
  UNROLL for (int row = 0; row < LAYER / 3; ++row)
  {
    global const PIXEL * line = input + (layer + walk->Rows[row]);
    Pixels * target = window + (LAYERS - 1) * LAYER + 3 * row;
#if WIDTH == 1
    target[0] = line[x - (x > 0)];
    target[1] = line[x];
    target[2] = line[x + (x + 1 < inputSize.x)];
#else
    const PIXEL before = line[Clamped(x - 1, inputSize.x)];
    const PIXEL after = line[Clamped(x + WIDTH, inputSize.x)];
    Pixels middle;
    if (x + WIDTH <= inputSize.x)
    {
      middle = LOAD(WIDTH, line + x);
    }
    else
    {
#define LANE(i) line[Clamped(x + i, inputSize.x)]
      middle = (Pixels)(line[x], LANE(1), LANE(2), LANE(3), LANE(4), LANE(5), LANE(6), after);
    }
    target[0] = (Pixels)(before, middle.s0, middle.s1, middle.s2, middle.s3, middle.s4, middle.s5, middle.s6);
    target[1] = middle;
    target[2] = (Pixels)(middle.s1, middle.s2, middle.s3, middle.s4, middle.s5, middle.s6, middle.s7, after);
#endif
  }
}

// As in ITK, differences are taken in the pixel type and then widened.
INLINE Reals Difference(const Pixels * window, int to, int from)
{
  return TO_LANES(WORK, window[to] - window[from]);
}

// The central derivative along an axis.
INLINE Reals Slope(const Pixels * window, int at, int axis, const WORK * scales)
{
  return Difference(window, at + STRIDE(axis), at - STRIDE(axis)) * (scales[axis] * 0.5f);
}

// Stores the first `count` lanes of a vector of T.
#if WIDTH == 1
#define STORE_LANES(T, values, target, count) *(target) = (values)
#else
#define STORE_LANES(T, values, target, count)                                                                          \
  if ((count) == WIDTH)                                                                                                \
  {                                                                                                                    \
    STORE(WIDTH, values, target);                                                                                      \
  }                                                                                                                    \
  else                                                                                                                 \
  {                                                                                                                    \
    T lanes_[WIDTH];                                                                                                   \
    STORE(WIDTH, values, lanes_);                                                                                      \
    for (int lane_ = 0; lane_ < (count); ++lane_)                                                                      \
    {                                                                                                                  \
      (target)[lane_] = lanes_[lane_];                                                                                 \
    }                                                                                                                  \
  }
#endif
