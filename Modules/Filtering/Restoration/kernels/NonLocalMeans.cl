// Non-local means (Buades, Coll and Morel, 2005 and 2011), and with IS_RICIAN the correction of Wiest-Daessle and
// others (2008). The input is in units of the noise's deviation, and holds every pixel that is read.
//
// An item takes WIDTH pixels along x, as one vector, in each of RUN rows. Their patches, of the radii PATCH_X, PATCH_Y
// and PATCH_Z, share most of their rows, whose squared differences are summed once.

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
#if PATCH_PIXELS <= 125
#define OVER_PATCH UNROLL
#else
#define OVER_PATCH
#endif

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
  const int4 first = PositionOf(ITEM, blocks) * (int4)(WIDTH, RUN, 1, 1);
  const int row = inputSize.x;
  const int plane = row * inputSize.y;
  global const float * own = input + IndexOf(start + first, inputSize);
  VALUE sums[RUN];
  VALUE totals[RUN];
  UNROLL for (int y = 0; y < RUN; ++y)
  {
    sums[y] = totals[y] = 0;
  }

  for (int dz = -search.z; dz <= search.z; ++dz)
  {
    for (int dy = -search.y; dy <= search.y; ++dy)
    {
      for (int dx = -search.x; dx <= search.x; ++dx)
      {
        global const float * other = own + (dx + dy * row + dz * plane);
        VALUE rows[ROWS];
        UNROLL for (int y = 0; y < ROWS; ++y)
        {
          rows[y] = 0;
          OVER_PATCH for (int z = -PATCH_Z; z <= PATCH_Z; ++z)
          {
            OVER_PATCH for (int x = -PATCH_X; x <= PATCH_X; ++x)
            {
              const int offset = x + (y - PATCH_Y) * row + z * plane;
              const VALUE difference = AT(own + offset) - AT(other + offset);
              rows[y] = MULTIPLY_ADD(difference, difference, rows[y]);
            }
          }
        }
        UNROLL for (int y = 0; y < RUN; ++y)
        {
          VALUE distance = 0;
          UNROLL for (int k = 0; k <= 2 * PATCH_Y; ++k)
          {
            distance += rows[y + k];
          }
          // Noise alone makes a mean square of 2. A patch that is not finite has no weight.
          const VALUE exponent = (2 - distance * (1.0f / PATCH_PIXELS)) * sharpness;
          const VALUE weight = exponent > -30 ? native_exp(exponent < 0 ? exponent : (VALUE)0) : (VALUE)0;
          const VALUE value = weight > 0 ? AT(other + y * row) : (VALUE)0;
          sums[y] += weight * (IS_RICIAN ? value * value : value);
          totals[y] += weight;
        }
      }
    }
  }

  UNROLL for (int y = 0; y < RUN; ++y)
  {
    const VALUE mean = sums[y] / totals[y];
    const VALUE estimate = IS_RICIAN ? sqrt(mean > 2 ? mean - 2 : (VALUE)0) : mean;
    float lanes[WIDTH];
    PUT(totals[y] > 0 ? estimate : AT(own + y * row), lanes);
    for (int x = 0; x < WIDTH && first.x + x < size.x && first.y + y < size.y; ++x)
    {
      output[IndexOf(first + (int4)(x, y, 0, 0), size)] = lanes[x];
    }
  }
}
