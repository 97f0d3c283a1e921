// Chambolle's projection algorithm (2004) for the model of Rudin, Osher and Fatemi. The estimate is the image less the
// weight times the divergence of a field, which has an image for each of AXES axes and is nowhere longer than 1.
//
// LANES items share a segment of SEGMENT pixels of a row.

#define FIELD_PARAMETERS                                                                                               \
  int4 size, float weight, global float *restrict alongX, global float *restrict alongY, global float *restrict alongZ

#define FOR_OWN_PIXELS                                                                                                 \
  const int4 segments = (int4)(DivideUp(size.x, SEGMENT), size.yzw);                                                   \
  if (ITEM / LANES >= VolumeOf(segments))                                                                              \
  {                                                                                                                    \
    return;                                                                                                            \
  }                                                                                                                    \
  const int4 at = PositionOf(ITEM / LANES, segments) * (int4)(SEGMENT, 1, 1, 1);                                       \
  const int row = IndexOf((int4)(0, at.yzw), size);                                                                    \
  const int end = min(at.x + SEGMENT, size.x);                                                                         \
  for (int x = at.x + ITEM % LANES; x < end; x += LANES)

// An energy is in units of the squared weight. Sums of it are whole numbers, and so do not depend on the tiles: they
// count 2^-18, in SLOTS pairs of a lower and an upper word. Only the pixels of the box at `start` count.
#define ENERGY_PARAMETERS int4 start, int4 extent, global uint *restrict sums

INLINE void Tally(float energy, bool counts, int * wholes, int * fractions)
{
  energy = !counts ? 0 : energy < 0x1p20f ? energy : 0x1p20f;
  *wholes += (int)energy;
  *fractions += (int)((energy - (int)energy) * 0x1p18f + 0.5f);
}

INLINE void Report(int wholes, int fractions, int4 at, ENERGY_PARAMETERS)
{
  const ulong sum = ((ulong)wholes << 18) + fractions;
  if (sum != 0 && IsInside((int4)(0, at.yzw - start.yzw), extent))
  {
    sums += 2 * (ITEM % SLOTS);
    const uint upper = (uint)(sum >> 32) + (atomic_add(sums, (uint)sum) > ~(uint)sum ? 1 : 0);
    if (upper != 0)
    {
      atomic_add(sums + 1, upper);
    }
  }
}

kernel void estimateImage(FIELD_PARAMETERS,
                          global float * restrict estimate,
                          ENERGY_PARAMETERS,
                          global const float * restrict image)
{
  int wholes = 0;
  int fractions = 0;
  FOR_OWN_PIXELS
  {
    const int i = row + x;
    float divergence = alongX[i] - (x > 0 ? alongX[i - 1] : 0);
    divergence += AXES > 1 ? alongY[i] - (at.y > 0 ? alongY[i - size.x] : 0) : 0;
    divergence += AXES > 2 ? alongZ[i] - (at.z > 0 ? alongZ[i - size.x * size.y] : 0) : 0;
    estimate[i] = image[i] - weight * divergence;
    Tally(divergence * divergence, (uint)(x - start.x) < (uint)extent.x, &wholes, &fractions);
  }
  Report(wholes, fractions, at, start, extent, sums);
}

// A pixel that is not finite is like the border: nothing flows to it.
INLINE float Slope(float difference, float perWeight)
{
  const float slope = difference * perWeight;
  return fabs(slope) < 1e18f ? slope : 0;
}

kernel void projectField(FIELD_PARAMETERS, global const float * restrict estimate, ENERGY_PARAMETERS)
{
  const float step = 0.5f / AXES;
  const float perWeight = 1 / weight;
  int wholes = 0;
  int fractions = 0;
  FOR_OWN_PIXELS
  {
    const int i = row + x;
    const float own = estimate[i];
    const float dx = Slope(x + 1 < size.x ? estimate[i + 1] - own : 0, perWeight);
    const float dy = Slope(AXES > 1 && at.y + 1 < size.y ? estimate[i + size.x] - own : 0, perWeight);
    const float dz = Slope(AXES > 2 && at.z + 1 < size.z ? estimate[i + size.x * size.y] - own : 0, perWeight);
    const float length = sqrt(dx * dx + dy * dy + dz * dz);
    const float scale = 1 / (1 + step * length);
    alongX[i] = (alongX[i] - step * dx) * scale;
#if AXES > 1
    alongY[i] = (alongY[i] - step * dy) * scale;
#endif
#if AXES > 2
    alongZ[i] = (alongZ[i] - step * dz) * scale;
#endif
    Tally(length, (uint)(x - start.x) < (uint)extent.x, &wholes, &fractions);
  }
  Report(wholes, fractions, at, start, extent, sums);
}
