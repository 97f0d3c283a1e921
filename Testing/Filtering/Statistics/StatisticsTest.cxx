#include "StatisticsFilters.h"
#include "itkOpenCLCastImageFilter.h"

namespace test
{
namespace
{

template <typename TFilter>
Picture NumbersOf(const TFilter & filter)
{
  filter->Update();
  return NumbersIn({ static_cast<double>(filter->GetMinimum()),
                     static_cast<double>(filter->GetMaximum()),
                     filter->GetMean(),
                     filter->GetSigma(),
                     filter->GetVariance(),
                     filter->GetSum(),
                     filter->GetSumOfSquares() });
}

template <typename TImage>
void ExpectStatistics(const Picture & picture)
{
  using Filter = itk::OpenCLStatisticsImageFilter<TImage>;
  SCOPED_TRACE(SizeText(picture.Region, TImage::ImageDimension));
  const Twins<Filter> twins(picture);
  const auto & [device, cpu] = std::tie(twins.Device, twins.Parent);
  ExpectDefaults(*device);
  const Picture numbers = NumbersOf(device);
  const Picture reference = NumbersOf(cpu);
  ExpectItksResult(*device, numbers, reference);
  for (std::int64_t i = 0; i < numbers.Region.Size[0]; ++i)
  {
    const Box one{ { i, 0, 0, 0 }, { 1, 1, 1, 1 } };
    EXPECT_SAME(numbers.Cropped(one), reference.Cropped(one), Tolerance::ForRealArithmetic(ScalarType::Double));
  }

  const auto source = Source<TImage>::New(picture);
  device->SetInput(source->GetOutput());
  device->SetNumberOfStreamDivisions(7);
  device->SetContext(GpuLikeContext());
  EXPECT_SAME(NumbersOf(device), numbers);
  EXPECT_EQ(source->Requests.size() > 1, picture.Region.Pixels() > 1);
}

TEST(Statistics, EqualsITKInOnePieceAndStreamed)
{
  for (const auto & size : { Size{ 133, 131, 9 }, { 64, 64, 2 }, { 1, 1, 40 }, { 1, 1, 1 } })
  {
    ExpectStatistics<Floats3>(Generate(Awkward(size, FormatOf<Floats3>())));
  }
  ExpectStatistics<Floats3>(Sample({ 65, 33, 9 }, FormatOf<Floats3>(), Values(-1e-30, 1e-31)));
  ExpectStatistics<Floats3>(Sample({ 65, 33, 9 }, FormatOf<Floats3>(), AnyBits()));
  ExpectStatistics<Shorts2>(Sample({ 1031, 517 }, FormatOf<Shorts2>(), AnyBits()));
  ExpectStatistics<Longs4>(Generate(Awkward({ 17, 12, 11, 10 }, FormatOf<Longs4>()), AnyBits()));
}

TEST(Statistics, IsIdenticalInAnyTilingWithAndWithoutDouble)
{
  // Magnitudes that differ from place to place put the tiles' sums in different bins.
  const auto image =
    MakeImage<Floats3>({ 70, 61, 45 },
                       [](double level, Random & random, ScalarType type)
                       { return Scalar((random() % 3 == 0 ? -1 : 1) * std::exp2(150 * level - 90)).CastTo(type); });
  std::vector<double> means;
  for (const bool hasDouble : { true, false })
  {
    const auto context = NewContext([=](Capabilities & caps) { caps.HasDouble = caps.HasDouble && hasDouble; });
    const auto filter = itk::OpenCLStatisticsImageFilter<Floats3>::New();
    filter->SetInput(image);
    filter->SetContext(context);
    const Picture whole = NumbersOf(filter);
    means.push_back(filter->GetMean());
    for (const std::uint64_t budget : { 300000, 20000 })
    {
      context->SetMemoryBudget(budget);
      EXPECT_SAME(NumbersOf(filter), whole);
      EXPECT_GT(filter->GetNumberOfTiles(), 1U);
    }
  }
  EXPECT_NEAR(means[1] / means[0], 1, 1e-5);
}

TEST(Statistics, HoldsTheSumsOfManyOfTheLargestSlices)
{
  // Each of these, or its square, all but fills a bin.
  for (const float value : { 0x1.fffffep40F, -0x1.fffffep19F })
  {
    const auto filter = itk::OpenCLStatisticsImageFilter<Floats3>::New();
    const auto image = Floats3::New();
    image->SetRegions(itk::Size<3>{ 256, 256, 128 });
    image->Allocate();
    image->FillBuffer(value);
    filter->SetInput(image);
    filter->Update();
    EXPECT_EQ(filter->GetSum(), 0x1p23 * value);
    EXPECT_EQ(filter->GetSumOfSquares(), 0x1p23 * value * value);
  }
}

TEST(Statistics, SkipsNaNOnlyInTheExtremes)
{
  const auto image = MakeImage<Floats3>({ 99, 99, 1 }, Values(1, 1));
  const auto filter = itk::OpenCLStatisticsImageFilter<Floats3>::New();
  filter->SetInput(image);
  for (const auto & context : { itk::OpenCLContext::GetDefault(), GpuLikeContext() })
  {
    filter->SetContext(context);
    for (const float odd : { NAN, -NAN, INFINITY, -INFINITY, 1.0F })
    {
      // As in ITK, an update needs no Modified().
      image->SetPixel({ 4, 4, 0 }, odd);
      filter->Update();
      EXPECT_EQ(filter->GetMinimum(), std::fmin(odd, 1.0F));
      EXPECT_EQ(filter->GetMaximum(), std::fmax(odd, 1.0F));
      EXPECT_EQ(std::isnan(filter->GetMean()), odd != 1);
    }
    EXPECT_EQ(filter->GetSigma(), 0);
  }
}

TEST(Statistics, TakesADeviceFiltersOutputWithoutADownload)
{
  const auto cast = itk::OpenCLCastImageFilter<Floats3, Floats3>::New();
  cast->SetInput(MakeImage<Floats3>({ 40, 30, 20 }, Values(2, 2)));
  const auto filter = itk::OpenCLStatisticsImageFilter<Floats3>::New();
  filter->SetInput(cast->GetOutput());
  filter->SetNumberOfStreamDivisions(3);
  const Traffic traffic;
  const_cast<itk::SimpleDataObjectDecorator<double> *>(filter->GetSumOutput())->Update();
  EXPECT_EQ(filter->GetSum(), 48000);
  EXPECT_EQ(traffic().Downloads, 0U);

  filter->SetInput(ToImage<Floats3>(Picture(Plain({ 0, 0, 40 }, FormatOf<Floats3>()))));
  filter->Update();
  EXPECT_EQ(filter->GetSum(), 0);
}

TEST(MinimumMaximum, EqualsITK)
{
  Twins<itk::OpenCLMinimumMaximumImageFilter<Longs4>> twins(
    Sample({ 17, 12, 11, 10 }, { ScalarType::Int64 }, AnyBits()));
  const auto extremesOf = [](const auto & filter)
  {
    filter->Update();
    return RowOf({ filter->GetMinimum(), filter->GetMaximum() }, { ScalarType::Int64 });
  };
  ExpectDefaults(*twins.Device);
  for (const auto & context : BothContexts())
  {
    twins.On(context).Device->SetNumberOfStreamDivisions(context == GpuLikeContext() ? 1 : 4);
    ExpectItksResult(*twins.Device, extremesOf(twins.Device), extremesOf(twins.Parent));
  }
}
} // namespace
} // namespace test
