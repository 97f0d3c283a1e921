// The rate of change of each active pixel, and the time step that the fastest ones allow. Every rounding is ITK's: a
// level that differs in its last bit may leave the active layer an iteration later, and the difference then grows. The
// equation is that of Caselles, Kimmel and Sapiro (1997), with the upwind differences of Osher and Sethian (1988).

#include "LevelSetCurvature.clh"
#include "LevelSetState.clh"

#define VALUE4 VECTOR(VALUE, 4)

// A pixel's position, and the steps to its neighbours, which are zero at the image's edge.
typedef struct
{
  int At[DIMENSION];
  int Length[DIMENSION];
  int Stride[DIMENSION];
  int Back[DIMENSION];
  int Forth[DIMENSION];
} Site;

// The pixels around a point, and its place between them.
typedef struct
{
  bool IsPixel;
  int First;
  int Step[DIMENSION];
  REAL Share[DIMENSION];
} Cell;

INLINE void Locate(int pixel, int4 size, Site * site)
{
  const int4 position = PositionOf(pixel, size);
  const int at[] = { position.x, position.y, position.z, position.w };
  const int length[] = { size.x, size.y, size.z, size.w };
  int stride = 1;
  EACH_AXIS(i)
  {
    site->At[i] = at[i];
    site->Length[i] = length[i];
    site->Stride[i] = stride;
    site->Back[i] = at[i] > 0 ? -stride : 0;
    site->Forth[i] = at[i] + 1 < length[i] ? stride : 0;
    stride *= length[i];
  }
}

INLINE void Differentiate(global const VALUE * level,
                          const Site * site,
                          global const Constants * given,
                          Derivatives * d)
{
  d->SquaredSlope = given->LeastSquaredSlope;
  EACH_AXIS(i)
  {
    global const VALUE * back = level + site->Back[i];
    global const VALUE * forth = level + site->Forth[i];
    const REAL scale = given->Scale[i];
    d->Slope[i] = (REAL)0.5f * (*forth - *back) * scale;
    d->Bend[i][i] = (*forth + *back - (REAL)2 * *level) * (scale * scale);
    d->Ahead[i] = (*forth - *level) * scale;
    d->Behind[i] = (*level - *back) * scale;
    d->SquaredSlope += d->Slope[i] * d->Slope[i];
    UNROLL for (int j = i + 1; j < DIMENSION; ++j)
    {
      const VALUE twist = back[site->Back[j]] - back[site->Forth[j]] - forth[site->Back[j]] + forth[site->Forth[j]];
      d->Bend[i][j] = d->Bend[j][i] = (REAL)0.25f * twist * scale * given->Scale[j];
    }
  }
}

// Where the surface passes the pixel. If that is outside the image, the pixel itself stands for it.
INLINE void FindSurface(global const VALUE * level, const Site * site, global const Constants * given, Cell * cell)
{
  const VALUE own = *level;
  float slope[DIMENSION];
  VALUE squares = 0;
  EACH_AXIS(i)
  {
    const VALUE back = level[site->Back[i]];
    const VALUE forth = level[site->Forth[i]];
    const bool looksAhead = forth * back >= 0 ? fabs(forth - own) > fabs(own - back) : forth * own < 0;
    slope[i] = looksAhead ? forth - own : own - back;
    squares += slope[i] * slope[i];
  }
  const VALUE leastNorm = given->LeastNorm;
  cell->IsPixel = false;
  cell->First = 0;
  EACH_AXIS(i)
  {
    const float shift = -(float)(slope[i] * own / (squares + leastNorm));
    const bool isInside = shift >= -0.5f - site->At[i] && shift < (site->Length[i] - site->At[i]) - 0.5f;
    const float whole = isInside ? floor(shift) : 0;
    const int first = site->At[i] + (int)whole;
    cell->IsPixel |= !isInside;
    cell->First += max(first, 0) * site->Stride[i];
    cell->Step[i] = first >= 0 && first + 1 < site->Length[i] ? site->Stride[i] : 0;
    cell->Share[i] = (REAL)shift - whole;
  }
}

INLINE VALUE Sample(global const VALUE * image, int components, int pixel, const Cell * cell)
{
  if (cell->IsPixel)
  {
    return image[pixel * components];
  }
  REAL corners[1 << DIMENSION];
  UNROLL for (int n = 0; n < 1 << DIMENSION; ++n)
  {
    int corner = cell->First;
    EACH_AXIS(i)
    {
      corner += (n >> i & 1) * cell->Step[i];
    }
    corners[n] = image[corner * components];
  }
  EACH_AXIS(i)
  {
    UNROLL for (int n = 0; n < 1 << (DIMENSION - 1 - i); ++n)
    {
      corners[n] = corners[2 * n] + (corners[2 * n + 1] - corners[2 * n]) * cell->Share[i];
    }
  }
  return corners[0];
}

// The gradient's length, from the side that the front comes from.
INLINE VALUE UpwindSlope(const Derivatives * d, bool grows)
{
  VALUE squares = 0;
  EACH_AXIS(i)
  {
    const VALUE behind = (grows ? d->Behind[i] < 0 : d->Behind[i] > 0) ? 0 : d->Behind[i];
    const VALUE ahead = (grows ? d->Ahead[i] > 0 : d->Ahead[i] < 0) ? 0 : d->Ahead[i];
    squares += behind * behind + ahead * ahead;
  }
  return sqrt(squares);
}

// Only the group's first item gets the result.
INLINE VALUE4 GroupMaximum(local VALUE4 * shared, VALUE4 own)
{
  shared[get_local_id(0)] = own;
  barrier(CLK_LOCAL_MEM_FENCE);
  VALUE4 most = 0;
  for (int i = 0; i < GROUP_SIZE && get_local_id(0) == 0; ++i)
  {
    most = fmax(most, shared[i]);
  }
  return most;
}

// Each group also gives its largest curvature, advection and propagation terms.
kernel void measureChange(global const State * state,
                          global const Constants * given,
                          global const int * active,
                          global const VALUE * levels,
                          global const VALUE * speeds,
                          global const VALUE * flows,
                          global VALUE * changes,
                          global VALUE4 * maxima,
                          int4 size,
                          int interpolates,
                          int speedScalesCurvature)
{
  local VALUE4 shared[GROUP_SIZE];
  VALUE4 most = 0;
  if (ITEM < ActiveCount(state))
  {
    const int pixel = active[ITEM];
    Site site;
    Locate(pixel, size, &site);
    global const VALUE * level = levels + pixel;
    Derivatives d;
    Differentiate(level, &site, given, &d);
    Cell cell = { true };
    if (interpolates && *level != 0)
    {
      FindSurface(level, &site, given, &cell);
    }
    const VALUE speed = given->Propagation != 0 || speedScalesCurvature ? Sample(speeds, 1, pixel, &cell) : 1;

    VALUE change = 0;
    if (given->Curvature != 0)
    {
      change = ChosenCurvature(&d) * (VALUE)given->Curvature * (speedScalesCurvature ? speed : 1);
      most.x = fabs(change);
    }
    if (given->Propagation != 0)
    {
      const VALUE push = (VALUE)given->Propagation * speed;
      change -= push * UpwindSlope(&d, push > 0);
      most.z = fabs(push);
    }
    if (given->Advection != 0)
    {
      VALUE carried = 0;
      EACH_AXIS(i)
      {
        const VALUE flow = Sample(flows + i, DIMENSION, pixel, &cell);
        const VALUE push = (VALUE)given->Advection * flow;
        carried += flow * (push > 0 ? d.Behind[i] : d.Ahead[i]);
        most.y = fmax(most.y, fabs(push));
      }
      change -= carried * (VALUE)given->Advection;
    }
    if (given->Laplacian != 0)
    {
      VALUE trace = 0;
      EACH_AXIS(i)
      {
        trace += d.Bend[i][i];
      }
      change -= trace * (VALUE)given->Laplacian;
    }
    changes[ITEM] = change;
  }
  most = GroupMaximum(shared, most);
  if (get_local_id(0) == 0)
  {
    maxima[GROUP] = most;
  }
}

// One group.
kernel void chooseTimeStep(global const State * state,
                           global const Constants * given,
                           global const VALUE4 * maxima,
                           global REAL * timeStep)
{
  local VALUE4 shared[GROUP_SIZE];
  VALUE4 most = 0;
  for (int i = ITEM; i < DivideUp(ActiveCount(state), GROUP_SIZE); i += GROUP_SIZE)
  {
    most = fmax(most, maxima[i]);
  }
  most = GroupMaximum(shared, most);
  if (ITEM == 0)
  {
    const VALUE wave = most.y + most.z;
    const REAL byWave = wave > 0 ? given->PropagationStep / wave : INFINITY;
    const REAL byCurvature = most.x > 0 ? given->CurvatureStep / most.x : INFINITY;
    *timeStep = wave > 0 || most.x > 0 ? fmin(byWave, byCurvature) / given->LargestScale : 0;
  }
}
