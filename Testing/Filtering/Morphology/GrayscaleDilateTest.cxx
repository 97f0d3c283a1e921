#include "Elements.h"
#include "MorphologyFilters.h"

namespace test
{
namespace
{
using Dilate = itk::OpenCLGrayscaleDilateImageFilter<Shorts3, Shorts3, Flat3>;
using Erode = itk::OpenCLGrayscaleErodeImageFilter<Floats2, Floats2, Flat2>;
constexpr Algorithm Basic = Algorithm::BASIC;

TEST(GrayscaleDilate, EqualsITKWithABall)
{
  ExpectParity<Dilate>(By(Basic, "Radius=3,2,1"));
  ExpectParity<Dilate>(By(Basic, "Radius=0 Shape=cross"), AnyBits());
  ExpectParity<Dilate>("", Of().NoAxisUnder(3));
}

TEST(GrayscaleDilate, EqualsITKWithALopsidedElement)
{
  // Its middle and last planes are empty.
  Flat3 kernel = Lopsided<3>({ 2, 1, 2 });
  std::fill_n(kernel.Begin() + kernel.GetStride(2) * 2, kernel.GetStride(2), false);
  std::fill_n(kernel.Begin() + kernel.GetStride(2) * 4, kernel.GetStride(2), false);
  ExpectParity<Dilate>(std::pair(By(Basic, With(kernel)), "Boundary=450"));
}

TEST(GrayscaleDilate, EqualsITKWithALargeBox)
{
  ExpectParity<Dilate>(std::pair(By(Basic, "Shape=box Radius=16,1,2"), "Boundary=450"));
  ExpectParity<Dilate>("Shape=box Radius=0,17,1", Of(AnyBits()).NoAxisUnder(16));
}

TEST(GrayscaleDilate, EqualsITKWhereManyRunsHaveTheSameColumns)
{
  ExpectParity<Dilate>(By(Basic, "Radius=3,16,4"), Of(AnyBits()).On({ { 21, 19, 10 } }));
  ExpectParity<Erode>(By(Basic, "Radius=5,40"), Of(AnyBits()).On({ { 37, 95 } }));
}

TEST(GrayscaleDilate, TakesLongThinImages)
{
  ExpectParity<Dilate>(By(Basic, "Shape=cross Radius=1"), Of().On(LongAndThin));
  ExpectParity<Dilate>(By(Basic, "Shape=box Radius=16,0,0"), Of().On(LongAndThin));
}

TEST(GrayscaleErode, EqualsITKWithSmallElements)
{
  ExpectParity<Erode>(By(Basic, With(Flat2::Annulus({ 4, 3 }, 1))), AnyBits());
  ExpectParity<Erode>(std::pair(By(Basic, "Shape=box Radius=1,2"), "Boundary=450"));
}

TEST(GrayscaleErode, EqualsITKWithLargeElements)
{
  ExpectParity<Erode>(std::pair(By(Basic, "Radius=17,4"), "Boundary=450"));
  ExpectParity<Erode>(By(Basic, With(Lopsided<2>({ 16, 2 }))), AnyBits());
}

TEST(GrayscaleErode, TakesElementsWiderThanTheImage)
{
  ExpectParity<Erode>(By(Algorithm::VHGW, "Shape=box Radius=300,70"), Of().On({ { 128, 128 }, { 7, 5 } }));
  ExpectParity<Erode>(By(Basic, "Shape=cross Radius=300,30"), Of().On({ { 40, 36 }, { 1, 9 } }));
}

TEST(GrayscaleErode, FollowsTheAlgorithm)
{
  // Only two of the algorithms see the pixel that is taken out of the box.
  Flat2 notched = Flat2::Box({ 2, 1 });
  notched[0] = false;
  for (const Algorithm algorithm : { Basic, Algorithm::HISTO, Algorithm::ANCHOR, Algorithm::VHGW })
  {
    ExpectParity<Erode>(By(algorithm, With(notched)), Of().On({ { 33, 21 } }));
  }
}

TEST(GrayscaleErode, TakesAPolygonOnlyByItsPixels)
{
  const auto polygon = With(Flat2::Polygon({ 5, 5 }, 6));
  EXPECT_ERROR(Twins<Erode>(Sample({ 20, 20 }), polygon).Ours(), "HISTO takes any element");
  ExpectParity<Erode>(By(Algorithm::HISTO, polygon), Of().NoAxisUnder(3));
}

TEST(GrayscaleErode, NeedsNeitherGroupsNorLocalMemory)
{
  for (const std::uint64_t localMemory : { 0, 32 << 10 })
  {
    const auto modest = [&](Capabilities & caps)
    {
      ActAsGpu(caps);
      caps.LocalMemory = localMemory;
      caps.MaximumGroupSize = 1;
    };
    Twins<Erode>(Sample({ 70, 45 }), "Shape=box Radius=16").On(NewContext(modest)).ExpectSame();
  }
}

TEST(GrayscaleErode, CountsNaNAsAboveInfinity)
{
  const Picture image =
    Sample({ 9, 9 }, { ScalarType::Float }).With({ { 10, INFINITY }, { 67, INFINITY }, { 61, -INFINITY } });
  EXPECT_SAME(Twins<Erode>(image.With({ { 10, -NAN } })).Ours(), Result(Twins<Erode>(image, By(Basic, "")).Parent));
}
} // namespace
} // namespace test
