#ifndef Shapes_h
#define Shapes_h

#include "Picture.h"

namespace test
{
/** A picture of up to three dimensions, from `valueAt(x, y, z)`. */
template <typename TFunction>
Picture Drawn(const std::vector<std::int64_t> & size, ScalarType type, const TFunction & valueAt)
{
  Picture picture(Plain(size, { type }));
  for (std::int64_t i = 0; i < picture.Region.Pixels(); ++i)
  {
    picture.Set(i, valueAt(i % size[0], i / size[0] % size[1], i / size[0] / size[1]));
  }
  return picture;
}

/** One path of `on` that winds through a volume from (0, 1, 1), which is its only pixel on the border. Each size must
 * be one less than a multiple of 4. */
inline Picture Snake(const std::vector<std::int64_t> & size, ScalarType type, const Scalar & on, const Scalar & off)
{
  return Drawn(size,
               type,
               [&](std::int64_t x, std::int64_t y, std::int64_t z)
               {
                 const std::int64_t right = size[0] - 2;
                 const std::int64_t top = size[1] - 2;
                 const bool isInner = x >= 1 && x <= right && y >= 1 && y <= top && z >= 1 && z <= size[2] - 2;
                 const bool isInPlane = x % 2 == 1 || y == (x % 4 == 2 ? top : 1);
                 const bool isBetweenPlanes = z % 4 == 2 ? x == right && y == top : x == 1 && y == 1;
                 return (x == 0 && y == 1 && z == 1) || (isInner && (z % 2 == 1 ? isInPlane : isBetweenPlanes)) ? on
                                                                                                                : off;
               });
}

inline Picture Checkerboard(const std::vector<std::int64_t> & size,
                            ScalarType type,
                            const Scalar & even,
                            const Scalar & odd)
{
  return Drawn(size, type, [&](auto x, auto y, auto z) { return (x + y + z) % 2 == 0 ? even : odd; });
}
} // namespace test

#endif
