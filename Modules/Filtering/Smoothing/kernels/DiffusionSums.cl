// Adds up each RUN values along the middle axis of [outer][length][inner], in order, and divides by RUN.

kernel void sumRuns(global const WORK * restrict input, global WORK * restrict output, int inner, int length, int count)
{
  if (ITEM >= (size_t)count)
  {
    return;
  }
  const int4 at = PositionOf(ITEM, (int4)(inner, DivideUp(length, RUN), count, 1));
  const int first = at.y * RUN;
  const int steps = Clamped(length - first, RUN + 1);
  input += (at.z * length + first) * inner + at.x;
  WORK sum = 0;
  UNROLL for (int step = 0; step < RUN; ++step)
  {
    const WORK value = input[Clamped(step, steps) * inner];
    sum += step < steps ? value * (1.0f / RUN) : 0;
  }
  output[ITEM] = sum;
}
