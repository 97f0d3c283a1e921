// One axis of a binary median: a running count of the foreground under a line, with the edge pixels repeated.
//
// The first pass has TESTS and compares the pixels; later ones add up counts. The last has VOTES and gives pixels. An
// item computes `stretch` outputs along the axis. `grid` counts the lines side by side, the stretches along them, and
// the blocks of lines. The output begins at `start` on the input's lines.

#if TESTS
#define COUNT_AT(at) (source[(at)*grid.x] == foreground ? 1U : 0U)
#else
#define COUNT_AT(at) ((uint)source[(at)*grid.x])
#endif

kernel void count(global const SOURCE * restrict input,
                  global TARGET * restrict output,
                  int4 grid,
                  int length,
                  int outputLength,
                  int start,
                  int radius,
                  int stretch,
                  SOURCE foreground,
                  uint majority,
                  TARGET winner,
                  TARGET loser)
{
  if (ITEM >= VolumeOf(grid))
  {
    return;
  }
  const int4 item = PositionOf(ITEM, grid);
  global const SOURCE * source = input + (item.z * grid.x * length + item.x);
  global TARGET * target = output + (item.z * grid.x * outputLength + item.x);
  const int first = item.y * stretch;
  const int end = first + stretch < outputLength ? first + stretch : outputLength;

  // All of the first window but its last pixel.
  const int low = start + first - radius;
  const int high = start + first + radius;
  uint count = (low < 0 ? -low * COUNT_AT(0) : 0) + (high > length ? (high - length) * COUNT_AT(length - 1) : 0);
  for (int at = low < 0 ? 0 : low; at < (high < length ? high : length); ++at)
  {
    count += COUNT_AT(at);
  }
  _Pragma("unroll 4") for (int k = first; k < end; ++k)
  {
    count += COUNT_AT(Clamped(start + k + radius, length));
    target[k * grid.x] = VOTES ? (count >= majority ? winner : loser) : (TARGET)count;
    count -= COUNT_AT(Clamped(start + k - radius, length));
  }
}
