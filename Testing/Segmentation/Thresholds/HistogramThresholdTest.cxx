#include "ThresholdsFilters.h"

namespace test
{
namespace
{
using Otsu = itk::OpenCLOtsuThresholdImageFilter<Shorts3, Labels3>;
using Multiple = itk::OpenCLOtsuMultipleThresholdsImageFilter<Floats3, Labels3>;

template <typename TFilter>
void ExpectThresholdParity()
{
  // On one pixel, some of ITK's calculators read past their histogram.
  ExpectParity<TFilter>("| MaskImage=@other MaskValue=2 NumberOfHistogramBins=61 InsideValue=3 OutsideValue=200",
                        Of(Values(), Mask(2, 0.4, 7)).NoAxisUnder(2));
  const Twins<TFilter> twins(Sample({ 31, 20, 9 }));
  twins.ExpectSame();
  const typename TFilter::CPUFilterType & asParent = *twins.Device;
  EXPECT_EQ(asParent.GetThreshold(), twins.Parent->GetThreshold());
  EXPECT_EQ(asParent.GetCalculator()->GetInput(), nullptr);
}

TEST(HistogramThreshold, EachMethodEqualsITK)
{
  ExpectThresholdParity<Otsu>();
  ExpectThresholdParity<itk::OpenCLLiThresholdImageFilter<Shorts3, Labels3>>();
  ExpectThresholdParity<itk::OpenCLTriangleThresholdImageFilter<Shorts3, Labels3>>();
  ExpectThresholdParity<itk::OpenCLYenThresholdImageFilter<Shorts3, Labels3>>();
  ExpectThresholdParity<itk::OpenCLHuangThresholdImageFilter<Shorts3, Labels3>>();
  ExpectThresholdParity<itk::OpenCLIsoDataThresholdImageFilter<Shorts3, Labels3>>();
}

template <typename TFilter>
void ExpectAThresholdBetweenTheClasses()
{
  for (const double scale : { 1e-6, 1.0, 1e12 })
  {
    const Content classes = [=](double level, Random & random, ScalarType)
    { return Scalar(scale * (random() % 4 == 0 ? 0.6 + 0.2 * level : 0.05 + 0.1 * level)); };
    const auto filter = TFilter::New();
    filter->SetInput(MakeImage<Floats3>({ 31, 20, 9 }, classes));
    filter->Update();
    EXPECT_GT(filter->GetThreshold() / scale, 0.13);
    EXPECT_LT(filter->GetThreshold() / scale, 0.6);
  }
}

TEST(HistogramThreshold, LiAndHuangScaleWithTheirData)
{
  ExpectAThresholdBetweenTheClasses<itk::OpenCLLiThresholdImageFilter<Floats3, Labels3>>();
  ExpectAThresholdBetweenTheClasses<itk::OpenCLHuangThresholdImageFilter<Floats3, Labels3>>();
}

TEST(HistogramThreshold, FollowsTheFlags)
{
  ExpectParity<Otsu>(
    "| ReturnBinMidpoint=true | AutoMinimumMaximum=false | MaskImage=@mask MaskValue=1 MaskOutput=false");
}

TEST(HistogramThreshold, CallsTheUsersCalculator)
{
  using Li = itk::OpenCLLiThresholdImageFilter<Shorts3, Labels3>;
  ExpectParity<Li>([](auto & filter)
                   { filter.SetCalculator(itk::YenThresholdCalculator<Li::HistogramType, short>::New()); });
}

TEST(HistogramThreshold, UploadsImageAndMaskOnce)
{
  Twins<Otsu> twins(Sample({ 31, 20, 9 }), "MaskImage=@mask MaskValue=1");
  const Traffic traffic(twins.On(Copying()).Device->GetContext());
  twins.Ours();
  EXPECT_EQ(traffic().Uploads, 2U);
  twins.Device->SetMaskImage(MakeImage<Labels3>({ 31, 20, 8 }, Mask(1)));
  EXPECT_ERROR(twins.Ours(), "MaskImage does not cover the input");
}

TEST(HistogramThreshold, TakesAUniformImage)
{
  const Picture uniform = Sample({ 9, 8, 7 }, { ScalarType::Int16 }, Values(-40, -40));
  for (const std::string method : { "Otsu", "Li", "Triangle", "Yen", "Huang", "IsoData" })
  {
    const Chain chain(uniform, method + "Threshold");
    EXPECT_EQ(chain.Result().At(0), 255) << method;
    EXPECT_EQ(chain.Last().GetResults().Number("Threshold"), -40) << method;
  }
}

TEST(HistogramThreshold, CountsOnlyFinitePixels)
{
  const Picture finite = Sample({ 40, 30 }, { ScalarType::Float });
  Picture wild(Plain({ 40, 31 }, { ScalarType::Float }));
  for (std::size_t i = 0; i < wild.Scalars(); ++i)
  {
    wild.Set(i, i < finite.Scalars() ? finite.At(i) : Scalar(std::array{ NAN, HUGE_VALF, -HUGE_VALF }[i % 3]));
  }
  for (const char * step : { "OtsuThreshold", "OtsuMultipleThresholds NumberOfThresholds=2" })
  {
    EXPECT_EQ(After(wild, step).Cropped(finite.Region).Bytes, After(finite, step).Bytes);
  }
}

TEST(HistogramThreshold, NamesWhatIsWrong)
{
  const Picture input = Sample({ 9, 8, 7 }, { ScalarType::Int16 });
  EXPECT_ERROR(After(input, "OtsuThreshold MaskImage=@input MaskValue=32767"),
               "where MaskImage equals MaskValue=32767");
  EXPECT_ERROR(After(input, "OtsuThreshold MaskImage=@input MaskValue=0.5"), "the mask is int16");
  EXPECT_ERROR(After(input, "OtsuThreshold NumberOfHistogramBins=1"), "NumberOfHistogramBins=1");
  EXPECT_ERROR(After(input.CastTo(ScalarType::Float), "OtsuThreshold AutoMinimumMaximum=false"),
               "leave AutoMinimumMaximum on");
  EXPECT_ERROR(After(input, "OtsuMultipleThresholds NumberOfThresholds=128"), "must be below");
}

TEST(OtsuMultipleThresholds, EqualsITK)
{
  ExpectParity<Multiple>();
  const char * const words =
    "NumberOfThresholds=3 NumberOfHistogramBins=23 LabelOffset=5 ValleyEmphasis=true ReturnBinMidpoint=true";
  ExpectParity<Multiple>(words, Values(-0.3, 0.9));
  const Twins<Multiple> twins(Sample({ 31, 20, 9 }, { ScalarType::Float }), words);
  twins.ExpectSame();
  EXPECT_EQ(twins.Device->GetThresholds(), twins.Parent->GetThresholds());
}

TEST(OtsuMultipleThresholds, ComparesWideIntegersAsITKDoes)
{
  // Each double stands for 2048 of these.
  const Content nearTop = [](double level, Random &, ScalarType)
  { return Scalar((std::uint64_t{ 3 } << 62) + static_cast<std::uint64_t>(level * 1e6)); };
  ExpectParity<itk::OpenCLOtsuMultipleThresholdsImageFilter<itk::Image<std::uint64_t, 3>, Labels3>>(
    "NumberOfThresholds=2 NumberOfHistogramBins=20", nearTop);
}
} // namespace
} // namespace test
