// Four dimensions and the rarer pixel types, against the definition, because ITK's filters take long to compile.

#include "Elements.h"

namespace test
{
namespace
{
Picture Eroded(const Picture & input, const Extent & radius, bool isBox)
{
  Picture output(input.Info);
  const Extent & size = input.Region.Size;
  for (std::int64_t i = 0; i < input.Region.Pixels(); ++i)
  {
    const Box pixel{
      { i % size[0], i / size[0] % size[1], i / size[0] / size[1] % size[2], i / size[0] / size[1] / size[2] },
      { 1, 1, 1, 1 }
    };
    const Box window = pixel.Padded(radius).Intersection(input.Region);
    Scalar least = input.At(i);
    for (unsigned int axis = 0; axis < (isBox ? 1 : Axes); ++axis)
    {
      const Picture part = input.Cropped(isBox ? window : pixel.WithAxisOf(window, axis));
      for (std::size_t j = 0; j < part.Scalars(); ++j)
      {
        least = std::min(least, part.At(j));
      }
    }
    output.Set(i, least);
  }
  return output;
}

TEST(GrayscaleErode, SelectsAnyValueUnchangedInFourDimensions)
{
  for (const ScalarType type : AllScalarTypes)
  {
    if (!IsFullRun() && type != ScalarType::Int8 && type != ScalarType::UInt64)
    {
      continue;
    }
    const Picture input = Generate(Plain({ 11, 8, 6, 5 }, { type }), AnyBits());
    for (const bool isBox : { false, true })
    {
      const Extent radius{ isBox ? 4 : 2, 1, 1, 2 };
      const Picture expected = Eroded(input, radius, isBox);
      for (const auto & context : BothContexts())
      {
        const char * const step =
          isBox ? "GrayscaleErode Shape=box Radius=4,1,1,2" : "GrayscaleErode Shape=cross Radius=2,1,1,2";
        EXPECT_SAME(After(input, step, context), expected) << step << " on " << UserName(type);
      }
    }
  }
}
} // namespace
} // namespace test
