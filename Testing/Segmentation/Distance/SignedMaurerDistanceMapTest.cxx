#include "Parity.h"
#include "itkOpenCLSignedMaurerDistanceMapImageFilter.h"

namespace test
{
namespace
{
using Bytes = itk::Image<unsigned char, 3>;
using Map = itk::OpenCLSignedMaurerDistanceMapImageFilter<Bytes, itk::Image<float, 3>>;

/** One pixel in so many is the object. */
Content Specks(unsigned int rarity)
{
  return [rarity](double, Random & random, ScalarType type)
  { return Scalar(int{ random() % rarity == 0 }).CastTo(type); };
}

TEST(SignedMaurerDistanceMap, EqualsITK)
{
  ExpectParity<Map>([](auto &) {}, Mask(1));
  ExpectParity<Map>([](auto & filter) { filter.SetBackgroundValue(7); }, Mask(7, 0.3, 2));
  ExpectParity<Map>([](auto & filter) { filter.InsideIsPositiveOn(); }, Mask(255, 0.7));
  ExpectParity<Map>([](auto & filter) { filter.SquaredDistanceOn(); }, Specks(500));
}

TEST(SignedMaurerDistanceMap, EqualsITKInFourDimensionsAndDouble)
{
  using Filter = itk::OpenCLSignedMaurerDistanceMapImageFilter<itk::Image<short, 4>, itk::Image<double, 4>>;
  ExpectParity<Filter>([](auto &) {}, Mask(-3, 0.4));
}

TEST(SignedMaurerDistanceMap, IsIdenticalInPixelUnits)
{
  for (const Content & content : { Mask(1), Specks(2), Specks(3000) })
  {
    ParityOptions options(content);
    options.Bound = Tolerance();
    ExpectParity<Map>([](auto & filter) { filter.UseImageSpacingOff(); }, options.On({ { 37, 150, 140 } }));
  }
}

TEST(SignedMaurerDistanceMap, TakesAxesOfAnyLength)
{
  for (const unsigned int rarity : { 3, 20000 })
  {
    ExpectParity<Map>(
      [](auto &) {},
      ParityOptions(Specks(rarity)).On({ { 2, 4099, 3 }, { 70001, 2, 1 }, { 2, 70001, 1 }, { 1, 2, 70001 } }));
  }
}

TEST(SignedMaurerDistanceMap, EqualsITKWithoutAContour)
{
  for (const int value : { 0, 1 })
  {
    for (const int flags : { 0, 1, 2, 3 })
    {
      const auto setup = [flags](auto & filter)
      {
        filter.SetSquaredDistance((flags & 1) != 0);
        filter.SetInsideIsPositive((flags & 2) != 0);
      };
      ExpectParity<Map>(setup, ParityOptions(Values(value, value)).On({ { 9, 20, 3 }, { 9, 1, 1 } }));
    }
  }
}

TEST(SignedMaurerDistanceMap, TilesACheckerboardUnderASmallBudget)
{
  Picture board(Awkward({ 65, 63, 41 }, FormatOf<Bytes>()));
  for (std::size_t i = 0; i < board.Scalars(); ++i)
  {
    board.Set(i, i % 2);
  }
  const auto cpu = Map::CPUFilterType::New();
  cpu->SetInput(ToImage<Bytes>(board));
  const auto device = Map::New();
  device->SetInput(cpu->GetInput());
  device->SetContext(NewContext());
  device->GetContext()->SetMemoryBudget(40000);
  EXPECT_SAME(Result(device), Result(cpu), Tolerance::ForRealArithmetic(ScalarType::Float));
  EXPECT_GT(device->GetNumberOfTiles(), 20U);
}
} // namespace
} // namespace test
