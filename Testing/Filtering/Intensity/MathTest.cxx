#include "IntensityFilters.h"

namespace test
{
namespace
{
template <typename TFilter>
void ExpectRealFunction(const std::vector<Content> & contents)
{
  for (const Content & content : contents)
  {
    ExpectParity<TFilter>("", content);
  }
  ExpectParity<TFilter>("", Of(SpecialReals()).On({ Size(TFilter::InputImageDimension, 11) }));
}

TEST(Math, GivesRealFunctionsAlsoNearTheirZeros)
{
  ExpectRealFunction<itk::OpenCLExpImageFilter<Floats3, Floats3>>({ Values(-100, 80) });
  ExpectRealFunction<itk::OpenCLSqrtImageFilter<Floats3, Floats3>>({ AnyBits() });
  ExpectRealFunction<itk::OpenCLLogImageFilter<Floats3, Floats3>>({ AnyBits(), Values(0.9999, 1.0001) });
  ExpectRealFunction<itk::OpenCLSinImageFilter<Floats3, Floats3>>({ AnyBits(), Values(314.159, 314.16) });
  ExpectRealFunction<itk::OpenCLCosImageFilter<Floats3, Floats3>>({ Values() });
}

TEST(Math, GivesDoublesTheirAccuracy)
{
  ExpectRealFunction<itk::OpenCLLogImageFilter<Doubles2, Doubles2>>({ AnyBits(), Values(0, 1e-310), Values(0.7, 1.5) });
  ExpectRealFunction<itk::OpenCLCosImageFilter<Doubles2, Doubles2>>({ Values(-2e6, 2e6) });
}

TEST(Math, LosesNoBitsOfIntegers)
{
  ExpectParity<itk::OpenCLLog10ImageFilter<Longs2, Shorts2>>(
    "", Of(OneOf({ 1, 9, 10, 100, 999, 1000, 10000, 1000000, 1000000000, 1000000000000000 })).Within(0));
  const Content extremes = OneOf({ -32768, -32767, -1, 0, 3, 32767 });
  ExpectParity<itk::OpenCLAbsImageFilter<Shorts2, Longs2>>("", extremes);
  ExpectParity<itk::OpenCLSquareImageFilter<Shorts2, Longs2>>("", extremes);
  ExpectParity<itk::OpenCLSqrtImageFilter<Shorts2, Bytes2>>(
    "", Of(OneOf({ 0, 1, 3, 4, 24, 25, 32760, 32761, 32767 })).Within(0));
}

TEST(Math, RoundsHalvesUp)
{
  ExpectParity<itk::OpenCLRoundImageFilter<Floats3, Shorts3>>(
    "", OneOf({ -2.5, -1.5, -0.5, -0.50000006, 0.49999997, 0.5, 1.5, 2.5, 4194304.5, 8388609 }));
  EXPECT_EQ(After(RowOf({ NAN, 3e9F, -INFINITY }), "Round Type=int16").Listed(), "0 32767 -32768");
}
} // namespace
} // namespace test
