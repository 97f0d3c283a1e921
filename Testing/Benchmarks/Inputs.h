#ifndef Inputs_h
#define Inputs_h

#include "Picture.h"

namespace test
{
/** The benchmark's volume: white noise smoothed with sigma 4 and scaled to deviation 300, plus noise of deviation 20,
 * rounded to int16. */
const Picture & Volume(const std::vector<std::int64_t> & size);

/** What a row takes: the volume in its own pixel type, or 255 where the volume is at least 150. */
enum class Input
{
  Volume,
  Mask
};

Picture InputPicture(Input input, const std::vector<std::int64_t> & size, ScalarType type);
} // namespace test

#endif
