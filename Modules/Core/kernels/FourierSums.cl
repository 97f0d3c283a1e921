// The discrete Fourier transform by its definition, for small images, and the conversions that let a complex transform
// stand in for a real one. An item computes one value of the output, whose type is WORK. `way` is a
// FourierLines::Direction.

typedef VECTOR(WORK, 2) Complex;

#define BACKWARD 1
#define REAL_TO_HALF 2
#define HALF_TO_REAL 3

// A value of the whole complex line that the input stands for.
INLINE Complex Take(global const WORK * input, int way, int line, int place, int length)
{
  if (way == REAL_TO_HALF)
  {
    return (Complex)(input[line * length + place], 0);
  }
  const int held = length / 2 + 1;
  const Complex value = vload2(line * held + (place < held ? place : length - place), input);
  return (Complex)(value.x, place < held ? value.y : -value.y);
}

INLINE void Put(global WORK * output, int way, Complex value)
{
  if (way == HALF_TO_REAL)
  {
    output[ITEM] = value.x;
  }
  else
  {
    vstore2(value, ITEM, output);
  }
}

kernel void fourierSums(global const WORK * restrict input,
                        global WORK * restrict output,
                        global const Complex * restrict turns,
                        int way,
                        int stride,
                        int length,
                        int count)
{
  if (ITEM >= count)
  {
    return;
  }
  const int item = ITEM;
  const int kept = way == REAL_TO_HALF ? length / 2 + 1 : length;
  const int frequency = item / stride % kept;
  const int line = item / stride / kept;
  const int first = line * length * stride + item % stride;
  const bool isBackward = way == BACKWARD || way == HALF_TO_REAL;

  // Short partial sums keep the rounding errors of a long line small.
  Complex sum = 0;
  uint turn = 0;
  for (int start = 0; start < length; start += 16)
  {
    Complex part = 0;
    for (int place = start; place < min(start + 16, length); ++place)
    {
      const Complex value =
        way <= BACKWARD ? vload2(first + place * stride, input) : Take(input, way, line, place, length);
      const WORK sine = isBackward ? turns[turn].y : -turns[turn].y;
      part += value * turns[turn].x + (Complex)(-value.y, value.x) * sine;
      turn += frequency;
      turn -= turn >= length ? length : 0;
    }
    sum += part;
  }
  Put(output, way, isBackward ? sum / (WORK)length : sum);
}

kernel void toWholeLines(
  global const WORK * restrict input, global Complex * restrict output, int way, int length, int count)
{
  if (ITEM < count)
  {
    output[ITEM] = Take(input, way, (uint)ITEM / length, (uint)ITEM % length, length);
  }
}

kernel void fromWholeLines(
  global const Complex * restrict input, global WORK * restrict output, int way, int length, int count)
{
  if (ITEM < count)
  {
    const uint kept = way == REAL_TO_HALF ? length / 2 + 1 : length;
    Put(output, way, input[(uint)ITEM / kept * length + (uint)ITEM % kept]);
  }
}
