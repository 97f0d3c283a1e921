#include "Parity.h"
#include "itkOpenCLBinaryMedianImageFilter.h"

namespace test
{
namespace
{
using Volume = itk::Image<unsigned char, 3>;
using Median3 = itk::OpenCLBinaryMedianImageFilter<Volume, Volume>;
using Median2 = itk::OpenCLBinaryMedianImageFilter<itk::Image<short, 2>, itk::Image<float, 2>>;

auto With(const itk::Size<2> & radius)
{
  return [radius](auto & filter)
  {
    filter.SetRadius(radius);
    filter.SetForegroundValue(9);
    filter.SetBackgroundValue(-4);
  };
}

TEST(BinaryMedian, EqualsITK)
{
  ExpectParity<Median3>([](auto &) {}, Mask(255, 0.5, 3));
  ExpectParity<Median2>(With({ 3, 2 }), Mask(9, 0.5, 3));
  ExpectParity<Median2>(With({ 0, 2 }), Mask(9, 0.5, 3));
  ExpectParity<Median2>(With({ 0, 0 }), Mask(9, 0.5, 3));
}

TEST(BinaryMedian, CountsPastEightAndSixteenBits)
{
  ExpectParity<Median2>(With({ 300, 20 }), ParityOptions(Mask(9)).On({ { 19, 13 }, { 1, 9 } }));
  ExpectParity<Median3>(
    [](auto & filter) {
      filter.SetRadius({ 150, 150, 1 });
    },
    ParityOptions(Mask(255, 0.4)).On({ { 4, 3, 5 } }));
}

TEST(BinaryMedian, TakesLongThinImages)
{
  ExpectParity<Median3>([](auto &) {},
                        ParityOptions(Mask(255)).On({ { 1, 2, 65537 }, { 2, 65537, 1 }, { 65537, 1, 2 } }));
}
} // namespace
} // namespace test
