// The B-spline prefilter along one axis, as ITK computes it: for each of the POLES a recursion up and one down the
// line, in the type WORK. An item has a whole line. `work` has the input's shape, and may be the output's buffer.
//
// A line's values lie `stride` apart. The output holds `kept` of them, after the first `skipped`.

// Values are loaded in blocks, so that the recursion does not wait for each.
#define BLOCK 8
#define EACH_IN_BLOCK(k) UNROLL for (int k = 0; k < BLOCK; ++k)

// A pole's record in the table. The sum that starts the upward recursion has a weight for each of its terms.
#define POLE 0
#define END_FACTOR 1
#define LAST_WEIGHT 2
#define DIVISOR 3
#define TERMS 4
#define WEIGHTS 5

kernel void SplineLines(global const INPUT * input,
                        global WORK * work,
                        global OUTPUT * output,
                        int lines,
                        int stride,
                        int length,
                        int skipped,
                        int kept,
                        global const WORK * table)
{
  if (ITEM >= (size_t)lines)
  {
    return;
  }
  const int inner = (int)ITEM % stride;
  const int outer = (int)ITEM / stride;
  input += outer * length * stride + inner;
  work += outer * length * stride + inner;
  output += outer * kept * stride + inner;
  const WORK gain = *table++;

  UNROLL for (int pole = 0; pole < POLES; ++pole)
  {
#define SOURCE(n) (pole == 0 ? (WORK)CAST(OUTPUT, input[(n)*stride]) * gain : work[(n)*stride])
#define RESULT(n, value)                                                                                               \
  if (pole + 1 < POLES)                                                                                                \
  {                                                                                                                    \
    work[(n)*stride] = value;                                                                                          \
  }                                                                                                                    \
  else if ((uint)((n)-skipped) < (uint)kept)                                                                           \
  {                                                                                                                    \
    output[((n)-skipped) * stride] = CAST(OUTPUT, value);                                                              \
  }

    const WORK z = table[POLE];
    const int terms = (int)table[TERMS];
    WORK value = SOURCE(0);
    if (table[LAST_WEIGHT] != 0)
    {
      value += table[LAST_WEIGHT] * SOURCE(length - 1);
    }
    for (int n = 1; n <= terms; ++n)
    {
      value += table[WEIGHTS + n - 1] * SOURCE(n);
    }
    value /= table[DIVISOR];
    work[0] = value;

    WORK block[BLOCK];
    WORK previous = value;
    for (int n = 1; n < length; n += BLOCK)
    {
      EACH_IN_BLOCK(k)
      {
        block[k] = SOURCE(min(n + k, length - 1));
      }
      EACH_IN_BLOCK(k)
      {
        if (n + k < length)
        {
          previous = value;
          value = block[k] + z * value;
          work[(n + k) * stride] = value;
        }
      }
    }

    value = table[END_FACTOR] * (z * previous + value);
    RESULT(length - 1, value)
    for (int n = length - 2; n >= 0; n -= BLOCK)
    {
      EACH_IN_BLOCK(k)
      {
        block[k] = work[max(n - k, 0) * stride];
      }
      EACH_IN_BLOCK(k)
      {
        value = z * (value - block[k]);
        if (n - k >= 0)
        {
          RESULT(n - k, value)
        }
      }
    }
    table += WEIGHTS + terms;
  }
}
