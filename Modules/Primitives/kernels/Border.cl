// What lies outside an image. BORDER is 0 to repeat the edge, 1 for a constant, and 2 to wrap around.

// The position inside that stands for one along an axis.
INLINE int Folded(int position, int size)
{
#if BORDER == 2
  const int rest = (uint)position < (uint)size ? position : position % size;
  return rest < 0 ? rest + size : rest;
#elif IS_CPU
  return Clamped(position, size);
#else
  return max(min(position, size - 1), 0);
#endif
}

INLINE bool IsConstant(int position, int size)
{
  return BORDER == 1 && (uint)position >= (uint)size;
}
