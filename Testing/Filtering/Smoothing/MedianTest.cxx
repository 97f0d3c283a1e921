#include "Parity.h"
#include "itkOpenCLMedianImageFilter.h"

namespace test
{
namespace
{
template <typename TInput, unsigned int VDimension, typename TOutput = TInput>
using Median = itk::OpenCLMedianImageFilter<itk::Image<TInput, VDimension>, itk::Image<TOutput, VDimension>>;

auto Radius(const Extent & radius)
{
  return [radius](auto & filter)
  {
    auto size = filter.GetRadius();
    std::copy_n(radius.begin(), size.size(), size.begin());
    filter.SetRadius(size);
  };
}

TEST(Median, SmallWindowsEqualITK)
{
  ExpectParity<Median<short, 3>>();
  ExpectParity<Median<short, 3>>(Radius({ 2, 2, 2 }), AnyBits());
  ExpectParity<Median<short, 3>>(Radius({ 3, 0, 0 }));
  ExpectParity<Median<short, 3>>(Radius({ 0, 0, 0 }));
}

TEST(Median, SmallWindowsEqualITKInAPlane)
{
  ExpectParity<Median<unsigned char, 2>>(Radius({ 1, 3 }));
}

TEST(Median, SmallWindowsEqualITKInFourDimensions)
{
  ExpectParity<Median<signed char, 4, float>>(Radius({ 1, 0, 1, 1 }), AnyBits());
}

TEST(Median, LargeWindowsEqualITK)
{
  ExpectParity<Median<short, 3>>(Radius({ 3, 2, 2 }));
  ExpectParity<Median<float, 2>>(Radius({ 6, 7 }));
  ExpectParity<Median<signed char, 4, float>>(Radius({ 2, 1, 1, 1 }), AnyBits());
}

TEST(Median, SelectsAnyValueUnchanged)
{
  for (const std::int64_t radius : { 1, 6 })
  {
    ExpectParity<Median<float, 2>>(Radius({ radius, radius }), AnyBits());
    ExpectParity<Median<double, 2>>(Radius({ radius, radius }), AnyBits());
    ExpectParity<Median<std::uint64_t, 2>>(Radius({ radius, radius }), AnyBits());
  }
}

TEST(Median, TakesWindowsFarWiderThanTheImage)
{
  const auto options = ParityOptions().On({ { 19, 13 }, { 1, 9 } });
  ExpectParity<Median<unsigned char, 2>>(Radius({ 300, 40 }), options);
  ExpectParity<Median<double, 2>>(Radius({ 40, 300 }), options);
}

TEST(Median, TakesLongThinImages)
{
  ExpectParity<Median<short, 3>>([](auto &) {},
                                 ParityOptions().On({ { 1, 2, 65537 }, { 2, 65537, 1 }, { 65537, 1, 2 } }));
}

TEST(Median, EqualsITKAwayFromNaN)
{
  const auto image = MakeImage<itk::Image<float, 2>>({ 9, 9 });
  image->SetPixel({ 1, 1 }, NAN);
  image->SetPixel({ 6, 5 }, INFINITY);
  image->SetPixel({ 7, 6 }, -INFINITY);
  const auto device = Median<float, 2>::New();
  const auto cpu = Median<float, 2>::CPUFilterType::New();
  device->SetInput(image);
  cpu->SetInput(image);
  const Picture first = Result(device);
  const Box clear{ { 3, 0, 0, 0 }, { 6, 9, 1, 1 } };
  EXPECT_SAME(first.Cropped(clear), Result(cpu).Cropped(clear));
  device->Modified();
  EXPECT_SAME(Result(device), first);
}
} // namespace
} // namespace test
