#include "Pointwise.h"
#include "itkOpenCLAbsImageFilter.h"
#include "itkOpenCLCosImageFilter.h"
#include "itkOpenCLExpImageFilter.h"
#include "itkOpenCLLog10ImageFilter.h"
#include "itkOpenCLLogImageFilter.h"
#include "itkOpenCLRoundImageFilter.h"
#include "itkOpenCLSinImageFilter.h"
#include "itkOpenCLSqrtImageFilter.h"
#include "itkOpenCLSquareImageFilter.h"

namespace test
{
namespace
{
template <typename TFilter>
void ExpectRealFunction(const Content & content)
{
  ExpectParity<TFilter>(AsItIs, content);
  ExpectParity<TFilter>(AsItIs, ParityOptions(SpecialReals()).On({ { 40, 30 } }));
}

TEST(Math, GivesRealFunctions)
{
  ExpectRealFunction<itk::OpenCLExpImageFilter<Floats, Floats>>(Values(-100, 80));
  ExpectRealFunction<itk::OpenCLSqrtImageFilter<Floats, Floats>>(AnyBits());
  ExpectRealFunction<itk::OpenCLLogImageFilter<Floats, Floats>>(AnyBits());
  ExpectRealFunction<itk::OpenCLSinImageFilter<Floats, Floats>>(AnyBits());
  ExpectRealFunction<itk::OpenCLCosImageFilter<Floats, Floats>>(Values());
}

TEST(Math, GivesDoublesTheirAccuracy)
{
  ExpectRealFunction<itk::OpenCLLogImageFilter<Doubles, Doubles>>(AnyBits());
  ExpectParity<itk::OpenCLLogImageFilter<Doubles, Doubles>>(AsItIs, Values(0, 1e-310));
  ExpectParity<itk::OpenCLLogImageFilter<Doubles, Doubles>>(AsItIs, Values(0.7, 1.5));
  ExpectRealFunction<itk::OpenCLCosImageFilter<Doubles, Doubles>>(Values(-2e6, 2e6));
}

TEST(Math, KeepsRelativeAccuracyNearAZero)
{
  ExpectParity<itk::OpenCLLogImageFilter<Floats, Floats>>(AsItIs, Values(0.9999, 1.0001));
  ExpectParity<itk::OpenCLSinImageFilter<Floats, Floats>>(AsItIs, Values(314.159, 314.16));
}

TEST(Math, GivesWholeLogarithmsExactly)
{
  ParityOptions exactly(OneOf({ 1, 9, 10, 100, 999, 1000, 10000, 1000000, 1000000000, 1000000000000000 }));
  exactly.Bound = Tolerance();
  ExpectParity<itk::OpenCLLog10ImageFilter<Longs, Shorts>>(AsItIs, exactly);
}

TEST(Math, LosesNoBitsOfSmallIntegers)
{
  const Content extremes = OneOf({ -32768, -32767, -1, 0, 3, 32767 });
  ExpectParity<itk::OpenCLAbsImageFilter<Shorts, Longs>>(AsItIs, extremes);
  ExpectParity<itk::OpenCLSquareImageFilter<Shorts, Longs>>(AsItIs, extremes);
  ParityOptions exactly(OneOf({ 0, 1, 3, 4, 24, 25, 32760, 32761, 32767 }));
  exactly.Bound = Tolerance();
  ExpectParity<itk::OpenCLSqrtImageFilter<Shorts, Bytes>>(AsItIs, exactly);
}

TEST(Math, RoundsHalvesUp)
{
  using Round = itk::OpenCLRoundImageFilter<Floats, Shorts>;
  ExpectParity<Round>();
  ExpectParity<Round>(AsItIs, OneOf({ -2.5, -1.5, -0.5, -0.50000006, 0.49999997, 0.5, 1.5, 2.5, 4194304.5, 8388609 }));

  const auto filter = Round::New();
  filter->SetInput(RowOf<Floats>({ NAN, 3e9F, -INFINITY }));
  EXPECT_EQ(PixelsOf(filter), (std::vector<short>{ 0, 32767, -32768 }));
}
} // namespace
} // namespace test
