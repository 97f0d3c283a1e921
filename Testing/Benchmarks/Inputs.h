#ifndef Inputs_h
#define Inputs_h

#include "Picture.h"

namespace test
{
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
  /** 255 from 150 up, and 1 there. */
  Mask,
  Ones,
  /** The mask, with a label for each of 1000 blocks, or 1024 in 2D. */
  Labels,
  /** The distance from a sphere whose radius is a quarter of the shortest edge. */
  Sphere,
  /** A tenth of the volume plus 50, and the same upside down. */
  Grey,
  Other
};

/** For the name of an image in examples. */
Input InputNamed(const std::string & name);

/** Made once, and kept. */
const Picture & InputPicture(Input input, const Size & size, PixelFormat pixel);
} // namespace test

#endif
