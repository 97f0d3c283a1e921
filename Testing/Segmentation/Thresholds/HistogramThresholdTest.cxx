#include "Chain.h"
#include "Parity.h"
#include "itkOpenCLHuangThresholdImageFilter.h"
#include "itkOpenCLIsoDataThresholdImageFilter.h"
#include "itkOpenCLLiThresholdImageFilter.h"
#include "itkOpenCLOtsuMultipleThresholdsImageFilter.h"
#include "itkOpenCLOtsuThresholdImageFilter.h"
#include "itkOpenCLTriangleThresholdImageFilter.h"
#include "itkOpenCLYenThresholdImageFilter.h"

namespace test
{
namespace
{
using Shorts = itk::Image<short, 3>;
using Bytes = itk::Image<unsigned char, 3>;
using Floats = itk::Image<float, 3>;
using Otsu = itk::OpenCLOtsuThresholdImageFilter<Shorts, Bytes>;
using Multiple = itk::OpenCLOtsuMultipleThresholdsImageFilter<Floats, Bytes>;

/** Gives the device filter as ITK's class, after it has given what ITK's gives. */
template <typename TFilter, typename TSetup>
auto RunBoth(const TSetup & setup)
{
  const typename TFilter::CPUFilterType::Pointer device = TFilter::New();
  const auto cpu = TFilter::CPUFilterType::New();
  setup(*device);
  setup(*cpu);
  EXPECT_SAME(Result(device), Result(cpu));
  return std::pair(device, cpu);
}

template <typename TFilter>
void ExpectThresholdParity()
{
  // On one pixel, some of ITK's calculators read past their histogram.
  ParityOptions options;
  options.ShortestAxis = 2;
  ExpectParity<TFilter>([](auto &) {}, options);
  ExpectParity<TFilter>(
    [](auto & filter, Scene & scene)
    {
      filter.SetMaskImage(scene.Image<Bytes>(Mask(2, 0.4, 7)));
      filter.SetMaskValue(2);
      filter.SetNumberOfHistogramBins(61);
      filter.SetInsideValue(3);
      filter.SetOutsideValue(200);
    },
    options);
  const auto [device, cpu] = RunBoth<TFilter>([](auto & filter) { filter.SetInput(MakeImage<Shorts>({ 31, 20, 9 })); });
  EXPECT_EQ(device->GetThreshold(), cpu->GetThreshold());
  EXPECT_EQ(device->GetCalculator()->GetInput(), nullptr);
}

TEST(HistogramThreshold, EachMethodEqualsITK)
{
  ExpectThresholdParity<Otsu>();
  ExpectThresholdParity<itk::OpenCLLiThresholdImageFilter<Shorts, Bytes>>();
  ExpectThresholdParity<itk::OpenCLTriangleThresholdImageFilter<Shorts, Bytes>>();
  ExpectThresholdParity<itk::OpenCLYenThresholdImageFilter<Shorts, Bytes>>();
  ExpectThresholdParity<itk::OpenCLHuangThresholdImageFilter<Shorts, Bytes>>();
  ExpectThresholdParity<itk::OpenCLIsoDataThresholdImageFilter<Shorts, Bytes>>();
}

template <typename TFilter>
void ExpectAThresholdBetweenTheClasses()
{
  for (const double scale : { 1e-6, 1.0, 1e12 })
  {
    const Content classes = [=](double level, Random & random, ScalarType)
    { return Scalar(scale * (random() % 4 == 0 ? 0.6 + 0.2 * level : 0.05 + 0.1 * level)); };
    const auto filter = TFilter::New();
    filter->SetInput(MakeImage<Floats>({ 31, 20, 9 }, classes));
    filter->Update();
    EXPECT_GT(filter->GetThreshold() / scale, 0.13);
    EXPECT_LT(filter->GetThreshold() / scale, 0.6);
  }
}

TEST(HistogramThreshold, LiAndHuangScaleWithTheirData)
{
  ExpectAThresholdBetweenTheClasses<itk::OpenCLLiThresholdImageFilter<Floats, Bytes>>();
  ExpectAThresholdBetweenTheClasses<itk::OpenCLHuangThresholdImageFilter<Floats, Bytes>>();
}

TEST(HistogramThreshold, FollowsTheFlags)
{
  ExpectParity<Otsu>();
  ExpectParity<Otsu>([](auto & filter) { filter.ReturnBinMidpointOn(); });
  ExpectParity<Otsu>([](auto & filter) { filter.AutoMinimumMaximumOff(); });
  ExpectParity<Otsu>(
    [](auto & filter, Scene & scene)
    {
      filter.SetMaskImage(scene.Image<Bytes>(Mask(255)));
      filter.MaskOutputOff();
    });
}

TEST(HistogramThreshold, CallsTheUsersCalculator)
{
  using Li = itk::OpenCLLiThresholdImageFilter<Shorts, Bytes>;
  ExpectParity<Li>([](auto & filter)
                   { filter.SetCalculator(itk::YenThresholdCalculator<Li::HistogramType, short>::New()); });
}

TEST(HistogramThreshold, UploadsImageAndMaskOnce)
{
  const auto filter = Otsu::New();
  filter->SetContext(NewContext([](Capabilities & can) { can.SharesHostMemory = false; }));
  filter->SetInput(MakeImage<Shorts>({ 31, 20, 9 }));
  filter->SetMaskImage(MakeImage<Bytes>({ 31, 20, 9 }, Mask(255)));
  const Traffic traffic(filter->GetContext());
  filter->Update();
  EXPECT_EQ(traffic().Uploads, 2U);

  filter->SetMaskImage(MakeImage<Bytes>({ 31, 20, 8 }, Mask(255)));
  EXPECT_ERROR(filter->Update(), "MaskImage does not cover the input");
}

TEST(HistogramThreshold, TakesAUniformImage)
{
  const Picture uniform = Generate(Plain({ 9, 8, 7 }, { ScalarType::Int16 }), Values(-40, -40));
  for (const std::string method : { "Otsu", "Li", "Triangle", "Yen", "Huang", "IsoData" })
  {
    const Chain chain(uniform, method + "Threshold");
    EXPECT_EQ(chain.Result().At(0), 255) << method;
    EXPECT_EQ(chain.Last().GetResults().Number("Threshold"), -40) << method;
  }
}

TEST(HistogramThreshold, CountsOnlyFinitePixels)
{
  const Picture finite = Generate(Plain({ 40, 30 }, { ScalarType::Float }));
  Picture wild(Plain({ 40, 31 }, { ScalarType::Float }));
  for (std::size_t i = 0; i < wild.Scalars(); ++i)
  {
    wild.Set(i, i < finite.Scalars() ? finite.At(i) : Scalar(std::array{ NAN, HUGE_VALF, -HUGE_VALF }[i % 3]));
  }
  for (const char * step : { "OtsuThreshold", "OtsuMultipleThresholds NumberOfThresholds=2" })
  {
    EXPECT_EQ(Chain(wild, step).Result().Cropped(finite.Region).Bytes, Chain(finite, step).Result().Bytes);
  }
}

TEST(HistogramThreshold, NamesWhatIsWrong)
{
  const Picture input = Generate(Plain({ 9, 8, 7 }, { ScalarType::Int16 }));
  EXPECT_ERROR(Chain(input, "OtsuThreshold MaskImage=input MaskValue=32767").Result(),
               "where MaskImage equals MaskValue=32767");
  EXPECT_ERROR(Chain(input, "OtsuThreshold MaskImage=input MaskValue=0.5").Result(), "the mask is int16");
  EXPECT_ERROR(Chain(input, "OtsuThreshold NumberOfHistogramBins=1").Result(), "NumberOfHistogramBins=1");
  EXPECT_ERROR(Chain(input.CastTo(ScalarType::Float), "OtsuThreshold AutoMinimumMaximum=false").Result(),
               "leave AutoMinimumMaximum on");
  EXPECT_ERROR(Chain(input, "OtsuMultipleThresholds NumberOfThresholds=128").Result(), "must be below");
}

TEST(OtsuMultipleThresholds, EqualsITK)
{
  ExpectParity<Multiple>();
  const auto setup = [](auto & filter)
  {
    filter.SetNumberOfThresholds(3);
    filter.SetNumberOfHistogramBins(23);
    filter.SetLabelOffset(5);
    filter.ValleyEmphasisOn();
    filter.ReturnBinMidpointOn();
  };
  ExpectParity<Multiple>(setup, Values(-0.3, 0.9));
  const auto [device, cpu] = RunBoth<Multiple>(
    [&](auto & filter)
    {
      setup(filter);
      filter.SetInput(MakeImage<Floats>({ 31, 20, 9 }));
    });
  EXPECT_EQ(device->GetThresholds(), cpu->GetThresholds());
}

TEST(OtsuMultipleThresholds, ComparesWideIntegersAsITKDoes)
{
  // Each double stands for 2048 of these.
  const Content nearTop = [](double level, Random &, ScalarType)
  { return Scalar((std::uint64_t{ 3 } << 62) + static_cast<std::uint64_t>(level * 1e6)); };
  ExpectParity<itk::OpenCLOtsuMultipleThresholdsImageFilter<itk::Image<std::uint64_t, 3>, Bytes>>(
    [](auto & filter)
    {
      filter.SetNumberOfThresholds(2);
      filter.SetNumberOfHistogramBins(20);
    },
    nearTop);
}
} // namespace
} // namespace test
