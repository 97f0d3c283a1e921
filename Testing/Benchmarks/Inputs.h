#ifndef Inputs_h
#define Inputs_h

#include "Picture.h"

namespace test
{
using Size = std::vector<std::int64_t>;

/** The benchmark's volume: white noise smoothed with sigma 4 and scaled to deviation 300, plus noise of deviation 20,
 * rounded to int16. */
const Picture & Volume(const Size & size);

/** What a row can take. All come from the volume. */
enum class Input
{
  /** As uint8 it is a quarter of the value plus 112, which leaves 150 about where it was. */
  Volume,
  /** The volume, with its origin a few pixels off. */
  Shifted,
  /** Each value's rank, so that there are no ties. */
  Ranks,
  /** 255 from 150 up, and from 200 up. */
  Mask,
  NarrowMask,
  /** The mask, with a label for each of 1000 blocks, or 1024 in 2D. */
  Labels,
  /** The distance from a sphere whose radius is a quarter of the shortest edge. */
  Sphere,
  /** 1 up to 150, falling to 0 at 450. */
  Speed
};

/** Made once, and kept. */
const Picture & InputPicture(Input input, const Size & size, ScalarType type);
} // namespace test

#endif
