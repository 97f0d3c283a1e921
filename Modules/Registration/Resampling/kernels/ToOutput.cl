// An interpolated value as an OUTPUT. With CLAMPS, an infinity becomes the largest float, as in ITK's resampler.
// An integer is truncated, unless it ROUNDS.

#define CLAMPED(value) ((value) > FLT_MAX ? FLT_MAX : (value) < -FLT_MAX ? -FLT_MAX : (float)(value))

#if CLAMPS && OUTPUT_IS_REAL && OUTPUT_SIZE == 4
#define TO_OUTPUT(value) CLAMPED(value)
#elif ROUNDS
#define TO_OUTPUT(value) CAST(OUTPUT, round(value))
#else
#define TO_OUTPUT(value) CAST(OUTPUT, value)
#endif
