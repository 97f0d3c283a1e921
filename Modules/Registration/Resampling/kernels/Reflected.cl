// The position inside a line that is continued by reflections in its first and last pixel.
INLINE int Reflected(int position, int length)
{
  if ((uint)position < (uint)length || length == 1)
  {
    return length == 1 ? 0 : position;
  }
  const uint period = 2 * (uint)(length - 1);
  const uint phase = abs(position) % period;
  return phase < (uint)length ? phase : period - phase;
}
