// The standard deviation of a box, summed pixel by pixel in ITK's order. An item computes one scalar.

kernel void noiseInOrder(global const INPUT * restrict input,
                         global double * restrict output,
                         int4 size,
                         int4 start,
                         int4 outputSize,
                         int4 radius,
                         int components)
{
  if (ITEM >= VolumeOf(outputSize) * components)
  {
    return;
  }
  const int4 centre = start + PositionOf((uint)ITEM / components, outputSize);
  input += (uint)ITEM % components;
  double sum = 0;
  double squares = 0;
  for (int4 at = centre - radius; at.w <= centre.w + radius.w; ++at.w)
  {
    for (at.z = centre.z - radius.z; at.z <= centre.z + radius.z; ++at.z)
    {
      for (at.y = centre.y - radius.y; at.y <= centre.y + radius.y; ++at.y)
      {
        const int row = IndexOf(ClampedPosition((int4)(0, at.yzw), size), size);
        SEQUENTIAL for (int x = centre.x - radius.x; x <= centre.x + radius.x; ++x)
        {
          const double value = input[(row + Clamped(x, size.x)) * components];
          sum += value;
          squares += value * value;
        }
      }
    }
  }
  const double count = VolumeOf(2 * radius + 1);
  const double variance = (squares - sum * sum / count) / (count - 1);
  output[ITEM] = variance < 0 ? 0 : sqrt(variance);
}
