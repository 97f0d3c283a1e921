// Stark's adaptive contrast enhancement (2000). With the image scaled to [-1/2, 1/2], a pixel u becomes beta u plus the
// mean, over the pixels v of its box that lie in the image, of sign(d) |2 d|^alpha / 2 - beta d, where d is u - v.
// These kernels give that mean.

#define BOX_PARAMETERS                                                                                                 \
  global const INPUT *restrict input, int4 size, int4 start, global float *restrict output, int4 outputSize,           \
    int4 radius, int4 items

#ifndef LEVELS
#define FOR_EACH_ROW(row, low, high)                                                                                   \
  for (int w = (low).w; w <= (high).w; ++w)                                                                            \
    for (int z = (low).z; z <= (high).z; ++z)                                                                          \
      for (int y = (low).y, row = IndexOf((int4)(0, y, z, w), size); y <= (high).y; ++y, row += size.x)

#if WIDTH > 1
#define VALUE VECTOR(float, WIDTH)
#define AT(pointer) LOAD(WIDTH, pointer)
#define PUT(value, pointer) STORE(WIDTH, value, pointer)
#else
#define VALUE float
#define AT(pointer) (*(pointer))
#define PUT(value, pointer) (*(pointer) = (value))
#endif

// Where the row has no pixel, a lane takes its own, which adds nothing.
INLINE VALUE PixelsAt(global const float * row, int x, int length, VALUE own)
{
  if (WIDTH == 1 || (x >= 0 && x + WIDTH <= length))
  {
    return AT(row + x);
  }
  float lanes[WIDTH];
  PUT(own, lanes);
  for (int k = max(-x, 0); k < min(WIDTH, length - x); ++k)
  {
    lanes[k] = row[x + k];
  }
  return AT(lanes);
}

// The input is the scaled image. An item takes WIDTH pixels of a row, as one vector.
kernel void equalizeByPixels(BOX_PARAMETERS, float alpha, float beta)
{
  if (ITEM >= VolumeOf(items))
  {
    return;
  }
  const int4 first = PositionOf(ITEM, items) * (int4)(WIDTH, 1, 1, 1);
  const int4 at = start + first;
  const int4 low = max(at - radius, (int4)(1 - WIDTH, 0, 0, 0));
  const int4 high = min(at + radius, size - 1);
  const VALUE own = PixelsAt(input + IndexOf((int4)(0, at.yzw), size), at.x, size.x, 0);
  VALUE total = 0;
  VALUE lost = 0;
  FOR_EACH_ROW(row, low, high)
  {
    VALUE sum = 0;
    for (int x = low.x; x <= high.x; ++x)
    {
      const VALUE difference = own - PixelsAt(input + row, x, size.x, own);
      const VALUE power = native_exp2(alpha * native_log2(difference != 0 ? 2 * fabs(difference) : (VALUE)1));
      sum += (difference > 0 ? (VALUE)0.5f : difference < 0 ? (VALUE)-0.5f : (VALUE)0) * power - beta * difference;
    }
    // Kahan's summation keeps a large box as accurate as a small one.
    const VALUE before = total;
    total += sum - lost;
    lost = (total - before) - (sum - lost);
  }
  float lanes[WIDTH];
  PUT(total, lanes);
  for (int k = 0; k < WIDTH && first.x + k < outputSize.x; ++k)
  {
    const float columns = min(at.x + k + radius.x, size.x - 1) - max(at.x + k - radius.x, 0) + 1;
    output[IndexOf(first, outputSize) + k] = lanes[k] / (columns * VolumeOf((int4)(1, high.yzw - low.yzw + 1)));
  }
}
#else
// Counts the box's pixels in the row `entering`, and takes back those in `leaving`. A row of -1 is none.
INLINE void SlideBox(
  local int * counts, global const INPUT * input, int4 size, int4 low, int4 high, int entering, int leaving)
{
  const int across = low.z < high.z && GROUP_SIZE % 16 == 0 ? 16 : GROUP_SIZE;
  const int lane = get_local_id(0);
  for (int w = low.w; w <= high.w; ++w)
  {
    for (int z = low.z + lane / across; z <= high.z; z += GROUP_SIZE / across)
    {
      global const INPUT * slice = input + IndexOf((int4)(0, 0, z, w), size);
      for (int x = low.x + lane % across; x <= high.x; x += across)
      {
        // The place after the levels stands for none.
        const int in = entering >= 0 ? slice[entering * size.x + x] : LEVELS;
        const int out = leaving >= 0 ? slice[leaving * size.x + x] : LEVELS;
#if GROUP_SIZE == 1
        ++counts[in];
        --counts[out];
#else
        // In a flat region all items would queue at one count.
        if (in != out && entering >= 0)
        {
          atomic_inc(counts + in);
        }
        if (in != out && leaving >= 0)
        {
          atomic_dec(counts + out);
        }
#endif
      }
    }
  }
}

// The input holds levels under `levels`, a multiple of 8 up to LEVELS. A group slides a histogram down `run` rows.
// terms[levels + v - u] is the term of the levels u and v.
kernel void equalizeByHistogram(BOX_PARAMETERS, int run, int levels, global const float * restrict terms)
{
  local int counts[LEVELS + 1];
  local float parts[GROUP_SIZE];
  const int lane = get_local_id(0);
  for (int v = lane; v <= LEVELS; v += GROUP_SIZE)
  {
    counts[v] = 0;
  }
  barrier(CLK_LOCAL_MEM_FENCE);
  const int4 first = PositionOf(GROUP, items) * (int4)(1, run, 1, 1);
  const int4 low = max(start + first - radius, (int4)0);
  const int4 high = min(start + first + radius, size - 1);
  for (int y = low.y; y < min(start.y + first.y + radius.y, size.y); ++y)
  {
    SlideBox(counts, input, size, low, high, y, -1);
  }
  for (int step = 0; step < min(run, outputSize.y - first.y); ++step)
  {
    const int4 place = first + (int4)(0, step, 0, 0);
    const int top = start.y + place.y - radius.y;
    const int bottom = start.y + place.y + radius.y;
    SlideBox(counts, input, size, low, high, bottom < size.y ? bottom : -1, top > low.y ? top - 1 : -1);
    barrier(CLK_LOCAL_MEM_FENCE);
    global const float * own = terms + levels - input[IndexOf(start + place, size)];
#if GROUP_SIZE == 1
    float8 sums = 0;
    for (int v = 0; v < levels; v += 8)
    {
      sums += convert_float8(LOAD(8, counts + v)) * LOAD(8, own + v);
    }
    parts[0] = ((sums.s0 + sums.s1) + (sums.s2 + sums.s3)) + ((sums.s4 + sums.s5) + (sums.s6 + sums.s7));
#else
    float part = 0;
    for (int v = lane; v < levels; v += GROUP_SIZE)
    {
      part += counts[v] * own[v];
    }
    parts[lane] = part;
#endif
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lane == 0)
    {
      float sum = 0;
      for (int k = 0; k < GROUP_SIZE; ++k)
      {
        sum += parts[k];
      }
      const int rows = min(bottom, size.y - 1) - max(top, 0) + 1;
      output[IndexOf(place, outputSize)] = sum / VolumeOf((int4)(high.x - low.x + 1, rows, high.zw - low.zw + 1));
    }
  }
}
#endif
