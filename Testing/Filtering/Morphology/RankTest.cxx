#include "Elements.h"
#include "MorphologyFilters.h"

namespace test
{
namespace
{
using Rank3 = itk::OpenCLRankImageFilter<Bytes3, Bytes3>;
using Rank2 = itk::OpenCLRankImageFilter<Floats2, Floats2>;
const ParityOptions NotThin = Of(AnyBits()).NoAxisUnder(3);

TEST(Rank, EqualsITK)
{
  ExpectParity<Rank3>("| Shape=ball Radius=2,1,2 Rank=0.7", NotThin);
  ExpectParity<Rank2>("Radius=3,1 Rank=0 | Radius=3,1 Rank=0.1 | Radius=3,1 Rank=1", NotThin);
}

TEST(Rank, TakesLargeElementsOfAnyShape)
{
  ExpectParity<Rank2>("Shape=ball Radius=9,7 Rank=0.2 | Radius=8 Rank=1", NotThin);
  ExpectParity<Rank3>("Shape=ball Radius=4,3,3 Rank=0.6", NotThin);
  Flat2 kernel = Lopsided<2>({ 11, 9 });
  kernel[kernel.Size() / 2] = true;
  ExpectParity<Rank2>(With(kernel, "Rank=0.35"), NotThin);
}

TEST(Rank, TakesALopsidedElement)
{
  Flat2 kernel = Lopsided<2>({ 3, 2 });
  kernel[kernel.Size() / 2] = true;
  ExpectParity<Rank2>(With(kernel, "Rank=0.35"), NotThin);
  Flat3 solid = Lopsided<3>({ 4, 1, 1 });
  solid[solid.Size() / 2] = true;
  ExpectParity<Rank3>(With(solid, "Rank=0"), NotThin);
  ExpectParity<Rank3>(With(solid, "Rank=1"), NotThin);
}

TEST(Rank, TakesElementsWiderThanTheImage)
{
  ExpectParity<Rank2>("Radius=300,20 Rank=0.3", Of().On({ { 19, 13 }, { 3, 9 } }));
}

TEST(Rank, EqualsSortingOnLongThinImages)
{
  // ITK's own result is wrong on these.
  for (const Size & size : LongAndThin)
  {
    const Picture input = Sample(size, { ScalarType::UInt8 }, AnyBits());
    Picture expected(input.Info);
    for (std::int64_t i = 0; i < input.Region.Pixels(); ++i)
    {
      const Box pixel{ { i % size[0], i / size[0] % size[1], i / size[0] / size[1], 0 }, { 1, 1, 1, 1 } };
      const std::vector<char> bytes = input.Cropped(pixel.Padded({ 1, 1, 1, 0 }).Intersection(input.Region)).Bytes;
      std::vector<unsigned char> window(bytes.begin(), bytes.end());
      std::sort(window.begin(), window.end());
      expected.Set(i, window[(window.size() - 1) / 2]);
    }
    EXPECT_SAME(After(input, "Rank"), expected);
  }
}

TEST(Rank, GivesTheHighestValueWhereTheElementMissesTheImage)
{
  EXPECT_EQ(Twins<Rank2>(Sample({ 1, 1 }), With(Lopsided<2>({ 1, 1 }))).Ours().At(0),
            std::numeric_limits<float>::max());
}
} // namespace
} // namespace test
