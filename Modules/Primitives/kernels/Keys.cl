// Integers that sort as the INPUT values do. Reals get a total order, with every NaN above infinity, so that a
// selection never depends on the order of its comparisons. KEY is the type, and TO_KEY and FROM_KEY convert.

#if !INPUT_IS_REAL
#define KEY INPUT
#define TO_KEY(value) (value)
#define FROM_KEY(key) ((INPUT)(key))
#else
#if INPUT_SIZE == 4
#define KEY int
#define KEY_MAGNITUDE INT_MAX
#else
#define KEY long
#define KEY_MAGNITUDE LONG_MAX
#endif
// Negative reals sort in the reverse order of their bits.
INLINE KEY Mirrored(KEY bits)
{
  return bits < 0 ? bits ^ KEY_MAGNITUDE : bits;
}
INLINE KEY KeyOfReal(INPUT value)
{
  return value != value ? KEY_MAGNITUDE : Mirrored(PASTE(as_, KEY)(value));
}
#define TO_KEY(value) KeyOfReal(value)
#define FROM_KEY(key) PASTE(as_, INPUT)(Mirrored(key))
#endif
