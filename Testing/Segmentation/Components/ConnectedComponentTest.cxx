#include "ComponentsFilters.h"
#include "Shapes.h"

namespace test
{
namespace
{
using Labeller = itk::OpenCLConnectedComponentImageFilter<Bytes3, Labels3>;

std::uint64_t CountAsITK(const Picture & image, const std::string & words = {})
{
  const Twins<Labeller> twins(image, words);
  twins.ExpectSame();
  EXPECT_EQ(twins.Device->GetObjectCount(), twins.Parent->GetObjectCount());
  return twins.Device->GetObjectCount();
}

TEST(ConnectedComponent, NumbersAsITKDoes)
{
  using Series = itk::OpenCLConnectedComponentImageFilter<Floats4, Longs4>;
  for (const double threshold : { 0.5, 0.7 })
  {
    ExpectParity<Labeller>("| FullyConnected=true", Mask(1, threshold));
    ExpectParity<Series>("", Mask(-0.5, threshold));
    ExpectParity<Series>("FullyConnected=true", Mask(-0.5, threshold + 0.15));
  }
}

TEST(ConnectedComponent, FollowsMaskAndBackgroundValue)
{
  ExpectParity<itk::OpenCLConnectedComponentImageFilter<itk::Image<int, 2>, Shorts2, Bytes2>>(
    "MaskImage=@other | MaskImage=@other BackgroundValue=5 FullyConnected=true | MaskImage=@other BackgroundValue=-3",
    { Mask(1 << 16), Mask(2, 0.4) });
}

TEST(ConnectedComponent, NumbersAMillionRows)
{
  ExpectParity<Labeller>("", Of(Mask(1, 0.6)).On({ { 37, 9, 5 }, { 2, 1031, 1033 } }));
}

TEST(ConnectedComponent, TakesLongThinUniformAndEmptyMasks)
{
  ExpectParity<Labeller>("FullyConnected=true", Of(Mask(1)).On(LongAndThin));
  EXPECT_EQ(CountAsITK(Sample({ 70, 9, 5 }, {}, Values(0, 0))), 0U);
  EXPECT_EQ(CountAsITK(Sample({ 70, 9, 5 }, {}, Values(1, 1))), 1U);
}

TEST(ConnectedComponent, JoinsADiagonalOnlyWhenFullyConnected)
{
  const Picture diagonal = Picture(Plain({ 3, 3, 3 })).With({ { 0, 1 }, { 13, 1 }, { 26, 1 } });
  EXPECT_EQ(CountAsITK(diagonal), 3U);
  EXPECT_EQ(CountAsITK(diagonal, "FullyConnected=true"), 1U);
}

TEST(ConnectedComponent, FollowsASnakeThatFillsTheVolume)
{
  EXPECT_EQ(CountAsITK(Snake({ 103, 67, 35 }, ScalarType::UInt8, 1, 0)), 1U);
}

TEST(ConnectedComponent, CountsMoreObjectsThanFloatHolds)
{
  const auto filter = Twins<Labeller>(Checkerboard({ 325, 325, 321 }, ScalarType::UInt8, 1, 0)).Device;
  filter->Update();
  const std::uint64_t count = (325 * 325 * 321 + 1) / 2;
  EXPECT_EQ(filter->GetObjectCount(), count);
  EXPECT_EQ(filter->GetOutput()->GetPixel({ 324, 324, 320 }), count);
  EXPECT_EQ(filter->GetOutput()->GetPixel({ 322, 324, 320 }), count - 1);
}

TEST(ConnectedComponent, RefusesMoreObjectsThanTheOutputHolds)
{
  const Picture dots = Checkerboard({ 512, 1, 1 }, ScalarType::UInt8, 1, 0);
  EXPECT_ERROR(After(dots, "ConnectedComponent Type=uint8"),
               "there are 256 objects, but the output type uint8 holds at most 255");
  EXPECT_EQ(After(dots.With({ { 0, 0 } }), "ConnectedComponent Type=uint8").At(510), 255);
}
} // namespace
} // namespace test
