#include "SmoothingFilters.h"

namespace test
{
namespace
{
using Median3 = itk::OpenCLMedianImageFilter<Shorts3, Shorts3>;
using Median4 = itk::OpenCLMedianImageFilter<itk::Image<signed char, 4>, Floats4>;

TEST(Median, SmallWindowsEqualITK)
{
  ExpectParity<Median3>("| Radius=2 | Radius=3,0,0 | Radius=0", AnyBits());
}

TEST(Median, SmallWindowsEqualITKInAPlane)
{
  ExpectParity<itk::OpenCLMedianImageFilter<Bytes2, Bytes2>>("Radius=1,3");
}

TEST(Median, EqualsITKInFourDimensions)
{
  ExpectParity<Median4>("Radius=1,0,1,1 | Radius=2,1,1,1", AnyBits());
}

TEST(Median, LargeWindowsEqualITK)
{
  ExpectParity<Median3>("Radius=3,2,2");
  ExpectParity<Median3>("Radius=0,1,30", Of(AnyBits()).On({ { 5, 9, 150 } }));
}

TEST(Median, TakesBlocksTooLargeForLocalMemory)
{
  ExpectParity<itk::OpenCLMedianImageFilter<Floats2, Floats2>>("Radius=33,35", Of().On({ { 101, 90 } }));
}

TEST(Median, SelectsAnyValueUnchanged)
{
  using Wide = itk::Image<std::uint64_t, 2>;
  ExpectParity<itk::OpenCLMedianImageFilter<Floats2, Floats2>>("Radius=1 | Radius=6,7", AnyBits());
  ExpectParity<itk::OpenCLMedianImageFilter<Doubles2, Doubles2>>("Radius=1 | Radius=6", AnyBits());
  ExpectParity<itk::OpenCLMedianImageFilter<Wide, Wide>>("Radius=1 | Radius=6", AnyBits());
}

TEST(Median, TakesWindowsFarWiderThanTheImage)
{
  ExpectParity<itk::OpenCLMedianImageFilter<Bytes2, Bytes2>>("Radius=300,40", Of().On({ { 19, 13 }, { 1, 9 } }));
  ExpectParity<itk::OpenCLMedianImageFilter<Doubles2, Doubles2>>("Radius=40,300", Of().On({ { 19, 13 }, { 1, 9 } }));
}

TEST(Median, TakesLongThinImages)
{
  ExpectParity<Median3>("", Of().On(LongAndThin));
}

TEST(Median, EqualsITKAwayFromNaN)
{
  const Picture image =
    Sample({ 9, 9 }, { ScalarType::Float }).With({ { 10, NAN }, { 51, INFINITY }, { 61, -INFINITY } });
  const Twins<itk::OpenCLMedianImageFilter<Floats2, Floats2>> twins(image);
  const Box clear{ { 3, 0, 0, 0 }, { 6, 9, 1, 1 } };
  EXPECT_SAME(twins.Ours().Cropped(clear), Result(twins.Parent).Cropped(clear));
  EXPECT_SAME(After(image, "Median"), twins.Ours());
}
} // namespace
} // namespace test
