#include "IntensityFilters.h"

namespace test
{
namespace
{
using ThresholdFloats = itk::OpenCLBinaryThresholdImageFilter<Floats3, Bytes3>;

TEST(BinaryThreshold, ComparesAnyValues)
{
  ExpectParity<itk::OpenCLBinaryThresholdImageFilter<itk::Image<unsigned short, 4>, itk::Image<double, 4>>>(
    "LowerThreshold=300 UpperThreshold=600 InsideValue=7 OutsideValue=3");
  ExpectParity<ThresholdFloats>("", SpecialReals());
  constexpr std::int64_t large = std::int64_t{ 1 } << 62;
  ExpectParity<itk::OpenCLBinaryThresholdImageFilter<Longs2, itk::Image<std::uint64_t, 2>>>(
    Text("LowerThreshold=", large + 2), OneOf({ large, large + 1, large + 2, large + 3 }));
}

TEST(BinaryThreshold, FollowsAThresholdFromThePipeline)
{
  const auto lower = itk::SimpleDataObjectDecorator<float>::New();
  Twins<ThresholdFloats> twins(Sample({ 2, 2, 2 }, {}, Values(5, 5)));
  twins.Device->SetLowerThresholdInput(lower);
  lower->Set(4);
  EXPECT_EQ(twins.Ours().At(0), 255);
  lower->Set(6);
  EXPECT_EQ(twins.Ours().At(0), 0);
  EXPECT_ERROR(twins.Set("UpperThreshold=2").Ours(), "LowerThreshold=6 is above UpperThreshold=2");
}

TEST(Cast, TruncatesRealsAndWrapsIntegers)
{
  ExpectParity<itk::OpenCLCastImageFilter<Floats3, Shorts3>>();
  ExpectParity<itk::OpenCLCastImageFilter<itk::Image<int, 2>, Bytes2>>("", AnyBits());
  ExpectParity<itk::OpenCLCastImageFilter<itk::Image<std::uint64_t, 2>, Longs2>>("", AnyBits());
}

TEST(Cast, ConvertsEachComponent)
{
  ExpectParity<itk::OpenCLCastImageFilter<Colours3, Field3>>();
  ExpectParity<itk::OpenCLCastImageFilter<Stacks2, itk::VectorImage<short, 2>>>();
}

TEST(Cast, SaturatesWhereITKIsUndefined)
{
  EXPECT_EQ(After(RowOf({ NAN, INFINITY, -INFINITY, 32768, -40000, 32767, -1.9 }), "Cast Type=int16").Listed(),
            "0 32767 -32768 32767 -32768 32767 -1");
}

TEST(Mapping, NegatesAndThresholds)
{
  ExpectParity<itk::OpenCLThresholdImageFilter<Floats2>>("", SpecialReals());
  ExpectParity<itk::OpenCLNotImageFilter<Shorts2, Bytes2>>(
    [](auto & filter)
    {
      // ITK's own setter for this prints.
      filter.GetFunctor().SetForegroundValue(9);
      filter.SetBackgroundValue(4);
    },
    Mask(256));
}

TEST(Mapping, ClampsAndInverts)
{
  ExpectParity<itk::OpenCLClampImageFilter<Floats2, Bytes2>>("| LowerBound=20 UpperBound=200");
  ExpectParity<itk::OpenCLClampImageFilter<Longs2, Longs2>>(Text("LowerBound=-5 UpperBound=", 1LL << 62), AnyBits());
  ExpectParity<itk::OpenCLInvertIntensityImageFilter<Shorts2, Floats2>>("| Maximum=255", AnyBits());
}

TEST(Mapping, AppliesAWindow)
{
  using Windowing = itk::OpenCLIntensityWindowingImageFilter<Shorts2, Bytes2>;
  const char * const window = "WindowMinimum=250 WindowMaximum=650 OutputMinimum=10 OutputMaximum=210";
  ExpectParity<Windowing>("", AnyBits());
  ExpectParity<Windowing>(window);
  const Twins<Windowing> twins(RowOf({ 0 }), window);
  twins.ExpectSame();
  EXPECT_EQ(twins.Device->GetScale(), 0.5);
  EXPECT_EQ(twins.Device->GetShift(), -115);
}

TEST(Mapping, AppliesASigmoid)
{
  using Sigmoid = itk::OpenCLSigmoidImageFilter<Floats2, Floats2>;
  ExpectParity<Sigmoid>("| Alpha=-80 Beta=400.1 OutputMinimum=0 OutputMaximum=255");
  ExpectParity<Sigmoid>("OutputMinimum=0 OutputMaximum=1", SpecialReals());
  ExpectParity<itk::OpenCLSigmoidImageFilter<Shorts2, Bytes2>>("Alpha=9 Beta=400 OutputMinimum=10 OutputMaximum=250");
  // All pixels in the far tail, and all where the two terms cancel.
  ExpectParity<Sigmoid>("Alpha=1.1 Beta=1070.3 OutputMinimum=0 OutputMaximum=1", Values(990, 1000));
  ExpectParity<Sigmoid>("Alpha=1e6 Beta=450 OutputMinimum=-1 OutputMaximum=1");
}

TEST(Mask, ComparesIntegersThatADoubleCannotHold)
{
  constexpr std::int64_t large = (std::int64_t{ 1 } << 62) + 1;
  const std::string words = Text("MaskImage=@other OutsideValue=-7 MaskingValue=", large);
  ExpectParity<itk::OpenCLMaskImageFilter<Shorts2, Longs2, Floats2>>(words, { Values(), Mask(large, 0.5, large - 1) });
  ExpectParity<itk::OpenCLMaskImageFilter<Shorts2, Longs2, Floats2>>([](auto & filter) { filter.SetConstant2(1); });
  ExpectParity<itk::OpenCLMaskNegatedImageFilter<Longs2, Longs2>>(words, { AnyBits(), Mask(large, 0.5, large - 1) });
}
} // namespace
} // namespace test
