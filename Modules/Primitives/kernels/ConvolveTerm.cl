// One term of an inner product in the type SUM. All the convolution kernels add their terms with this, from the lowest
// offset up, so they give the same bits. Integer outputs need ITK's exact rounding; float ones may fuse.

#if SUM_SIZE == 4 && !defined(ROUNDS_PRODUCTS)
#define ADD_TERM(sum, weight, value) sum = MULTIPLY_ADD(weight, value, sum)
#else
#define ADD_TERM(sum, weight, value) sum += (weight) * (value)
#endif
