// Non-local means (Buades, Coll and Morel, 2005 and 2011), and with IS_RICIAN the correction of Wiest-Daessle and
// others (2008). The input is in units of the noise's deviation, and holds every pixel that is read.
//
// An item takes WIDTH pixels along x, as one vector, in each of RUN rows of DEPTH slices. Their patches, of the radii
// PATCH_X, PATCH_Y and PATCH_Z, share most of their rows and slices, whose squared differences are summed once.

#if WIDTH > 1
#define VALUE VECTOR(float, WIDTH)
#define AT(pointer) LOAD(WIDTH, pointer)
#define PUT(value, pointer) STORE(WIDTH, value, pointer)
#else
#define VALUE float
#define AT(pointer) (*(pointer))
#define PUT(value, pointer) (*(pointer) = (value))
#endif
#define PATCH_PIXELS ((2 * PATCH_X + 1) * (2 * PATCH_Y + 1) * (2 * PATCH_Z + 1))
#define ROWS (RUN + 2 * PATCH_Y)
#if DEPTH == 1
#define OVER_SLICES UNROLL
#else
#define OVER_SLICES _Pragma("unroll 1")
#endif
// Unrolling keeps a GPU's sums in registers. A CPU has too few, and would only take longer to compile.
#if IS_CPU
#define OVER_BLOCK _Pragma("unroll 1")
#else
#define OVER_BLOCK UNROLL
#endif

// For an exponent from -30 to 0, within 4e-6. PoCL's own would take most of the filter's time.
INLINE VALUE Exponential(VALUE exponent)
{
#if WIDTH > 1
  const VALUE twos = exponent * M_LOG2E_F;
  const VECTOR(int, WIDTH) whole = CONVERT(int, WIDTH)(twos - 0.5f);
  const VALUE rest = (twos - CONVERT(float, WIDTH)(whole)) * M_LN2_F;
  const VALUE series = 1 + rest * (1 + rest * (0.5f + rest * (1.0f / 6 + rest * (1.0f / 24 + rest * (1.0f / 120)))));
  return series * PASTE(as_, VALUE)((whole + 127) << 23);
#else
  return native_exp(exponent);
#endif
}

// The squared differences of one slice of the patches, for each of RUN rows.
INLINE void SumPatchesInSlice(global const float * own, global const float * other, int row, VALUE * sums)
{
  VALUE rows[ROWS];
  UNROLL for (int y = 0; y < ROWS; ++y)
  {
    rows[y] = 0;
    UNROLL for (int x = -PATCH_X; x <= PATCH_X; ++x)
    {
      const VALUE difference = AT(own + (y - PATCH_Y) * row + x) - AT(other + (y - PATCH_Y) * row + x);
      rows[y] = MULTIPLY_ADD(difference, difference, rows[y]);
    }
  }
  UNROLL for (int y = 0; y < RUN; ++y)
  {
    sums[y] = rows[y];
    UNROLL for (int k = 1; k <= 2 * PATCH_Y; ++k)
    {
      sums[y] += rows[y + k];
    }
  }
}

// `sharpness` is one over the square of the strength.
kernel void nonLocalMeans(global const float * restrict input,
                          int4 inputSize,
                          int4 start,
                          global float * restrict output,
                          int4 size,
                          int4 blocks,
                          int4 search,
                          float sharpness)
{
  if (ITEM >= VolumeOf(blocks))
  {
    return;
  }
  const int4 first = PositionOf(ITEM, blocks) * (int4)(WIDTH, RUN, DEPTH, 1);
  const int row = inputSize.x;
  const int plane = row * inputSize.y;
  const int depth = DEPTH == 1 ? 1 : min(DEPTH, size.z - first.z);
  global const float * own = input + IndexOf(start + first, inputSize);
  VALUE sums[DEPTH * RUN];
  VALUE totals[DEPTH * RUN];
  UNROLL for (int k = 0; k < DEPTH * RUN; ++k)
  {
    sums[k] = totals[k] = 0;
  }

  for (int dz = -search.z; dz <= search.z; ++dz)
  {
    for (int dy = -search.y; dy <= search.y; ++dy)
    {
      for (int dx = -search.x; dx <= search.x; ++dx)
      {
        global const float * other = own + (dx + dy * row + dz * plane);
        VALUE distances[DEPTH * RUN];
        UNROLL for (int k = 0; k < DEPTH * RUN; ++k)
        {
          distances[k] = 0;
        }
        OVER_SLICES for (int z = -PATCH_Z; z < depth + PATCH_Z; ++z)
        {
          VALUE inSlice[RUN];
          SumPatchesInSlice(own + z * plane, other + z * plane, row, inSlice);
          UNROLL for (int k = 0; k < DEPTH * RUN; ++k)
          {
            distances[k] += abs(z - k / RUN) <= PATCH_Z ? inSlice[k % RUN] : (VALUE)0;
          }
        }
        OVER_BLOCK for (int k = 0; k < DEPTH * RUN; ++k)
        {
          // Noise alone makes a mean square of 2. A patch that is not finite has no weight.
          const VALUE exponent = (2 - distances[k] * (1.0f / PATCH_PIXELS)) * sharpness;
          const VALUE weight = exponent > -30 ? Exponential(exponent < 0 ? exponent : (VALUE)0) : (VALUE)0;
          const VALUE value = weight > 0 ? AT(other + k % RUN * row + min(k / RUN, depth - 1) * plane) : (VALUE)0;
          sums[k] += weight * (IS_RICIAN ? value * value : value);
          totals[k] += weight;
        }
      }
    }
  }

  OVER_BLOCK for (int k = 0; k < DEPTH * RUN; ++k)
  {
    const int4 pixel = first + (int4)(0, k % RUN, k / RUN, 0);
    if (IsInside(pixel, size))
    {
      const VALUE mean = sums[k] / totals[k];
      const VALUE estimate = IS_RICIAN ? sqrt(mean > 2 ? mean - 2 : (VALUE)0) : mean;
      float lanes[WIDTH];
      PUT(totals[k] > 0 ? estimate : AT(own + k % RUN * row + k / RUN * plane), lanes);
      for (int x = 0; x < WIDTH && first.x + x < size.x; ++x)
      {
        output[IndexOf(pixel, size) + x] = lanes[x];
      }
    }
  }
}
