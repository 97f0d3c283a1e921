// An interpolated value as an OUTPUT. With CLAMPS, an infinity becomes the largest float, as in ITK's resampler.
#if CLAMPS && OUTPUT_IS_REAL && OUTPUT_SIZE == 4
#define TO_OUTPUT(value) ((value) > FLT_MAX ? FLT_MAX : (value) < -FLT_MAX ? -FLT_MAX : (float)(value))
#else
#define TO_OUTPUT(value) CAST(OUTPUT, value)
#endif
