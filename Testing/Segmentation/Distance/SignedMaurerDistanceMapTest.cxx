#include "DistanceFilters.h"
#include "Shapes.h"

namespace test
{
namespace
{
using Map = itk::OpenCLSignedMaurerDistanceMapImageFilter<Shorts3, Floats3>;

/** One pixel in so many is the object. */
Content Specks(unsigned int rarity)
{
  return [rarity](double, Random & random, ScalarType type)
  { return Scalar(int{ random() % rarity == 0 }).CastTo(type); };
}

TEST(SignedMaurerDistanceMap, EqualsITK)
{
  ExpectParity<Map>("BackgroundValue=7", Mask(7, 0.3, 2));
  ExpectParity<Map>("InsideIsPositive=true", Mask(255, 0.7));
  ExpectParity<Map>("SquaredDistance=true", Specks(500));
}

TEST(SignedMaurerDistanceMap, EqualsITKInFourDimensionsAndDouble)
{
  ExpectParity<itk::OpenCLSignedMaurerDistanceMapImageFilter<itk::Image<signed char, 4>, itk::Image<double, 4>>>(
    "", Mask(-3, 0.4));
}

TEST(SignedMaurerDistanceMap, IsIdenticalInPixelUnits)
{
  for (const Content & content : { Mask(1), Specks(2), Specks(3000) })
  {
    ExpectParity<Map>("UseImageSpacing=false", Of(content).Within(0).On({ { 37, 150, 140 } }));
  }
}

TEST(SignedMaurerDistanceMap, TakesAxesOfAnyLength)
{
  for (const unsigned int rarity : { 3, 20000 })
  {
    ExpectParity<Map>("", Of(Specks(rarity)).On({ { 2, 4099, 3 }, { 70001, 2, 1 }, { 2, 70001, 1 }, { 1, 2, 70001 } }));
  }
}

TEST(SignedMaurerDistanceMap, EqualsITKWithoutAContour)
{
  for (int i = 0; i < 8; ++i)
  {
    ExpectParity<Map>(Text("SquaredDistance=", i % 2, " InsideIsPositive=", i / 2 % 2),
                      Of(OneOf({ i / 4 })).On({ { 9, 20, 3 }, { 9, 1, 1 } }));
  }
}

TEST(SignedMaurerDistanceMap, TilesACheckerboardUnderASmallBudget)
{
  Twins<Map> twins(Checkerboard({ 65, 63, 41 }, ScalarType::Int16, 0, 1));
  twins.Image->SetSpacing(std::array{ 0.7, 1.1, 2.5 }.data());
  twins.On(WithBudget(40000)).ExpectSame();
  EXPECT_GT(twins.Device->GetNumberOfTiles(), 20U);
}
} // namespace
} // namespace test
