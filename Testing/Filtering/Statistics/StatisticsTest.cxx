#include "Parity.h"
#include "itkOpenCLCastImageFilter.h"
#include "itkOpenCLMinimumMaximumImageFilter.h"
#include "itkOpenCLStatisticsImageFilter.h"

namespace test
{
namespace
{
using Floats = itk::Image<float, 3>;
using Shorts = itk::Image<short, 2>;
using Longs = itk::Image<std::int64_t, 4>;

template <typename TFilter>
Picture NumbersOf(const TFilter & filter)
{
  filter->Update();
  const double numbers[] = { static_cast<double>(filter->GetMinimum()),
                             static_cast<double>(filter->GetMaximum()),
                             filter->GetMean(),
                             filter->GetSigma(),
                             filter->GetVariance(),
                             filter->GetSum(),
                             filter->GetSumOfSquares() };
  Picture picture(Plain({ std::size(numbers), 1 }, { ScalarType::Double }));
  std::memcpy(picture.Bytes.data(), numbers, sizeof(numbers));
  return picture;
}

template <typename TImage>
void ExpectStatistics(const Picture & picture)
{
  using Filter = itk::OpenCLStatisticsImageFilter<TImage>;
  SCOPED_TRACE(SizeText(picture.Region, TImage::ImageDimension));
  const auto cpu = Filter::CPUFilterType::New();
  cpu->SetInput(ToImage<TImage>(picture));
  const auto device = Filter::New();
  device->SetInput(cpu->GetInput());
  ExpectDefaults(*device);
  const Picture numbers = NumbersOf(device);
  const Picture reference = NumbersOf(cpu);
  EXPECT_TRUE(device->GetRanOnDevice());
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
  for (const auto & size : { std::vector<std::int64_t>{ 133, 131, 9 }, { 64, 64, 2 }, { 1, 1, 40 }, { 1, 1, 1 } })
  {
    ExpectStatistics<Floats>(Generate(Awkward(size, FormatOf<Floats>())));
  }
  ExpectStatistics<Floats>(Generate(Plain({ 65, 33, 9 }, FormatOf<Floats>()), Values(-1e-30, 1e-31)));
  ExpectStatistics<Floats>(Generate(Plain({ 65, 33, 9 }, FormatOf<Floats>()), AnyBits()));
  ExpectStatistics<Shorts>(Generate(Plain({ 1031, 517 }, FormatOf<Shorts>()), AnyBits()));
  ExpectStatistics<Longs>(Generate(Awkward({ 17, 12, 11, 10 }, FormatOf<Longs>()), AnyBits()));
}

TEST(Statistics, IsIdenticalInAnyTilingWithAndWithoutDouble)
{
  // Magnitudes that differ from place to place put the tiles' sums in different bins.
  const auto image =
    MakeImage<Floats>({ 70, 61, 45 },
                      [](double level, Random & random, ScalarType type)
                      { return Scalar((random() % 3 == 0 ? -1 : 1) * std::exp2(150 * level - 90)).CastTo(type); });
  std::vector<double> means;
  for (const bool hasDouble : { true, false })
  {
    const auto context = NewContext([=](Capabilities & can) { can.HasDouble = can.HasDouble && hasDouble; });
    const auto filter = itk::OpenCLStatisticsImageFilter<Floats>::New();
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
    const auto image = Floats::New();
    image->SetRegions(itk::Size<3>{ 256, 256, 128 });
    image->Allocate();
    image->FillBuffer(value);
    const auto filter = itk::OpenCLStatisticsImageFilter<Floats>::New();
    filter->SetInput(image);
    filter->Update();
    EXPECT_EQ(filter->GetSum(), 0x1p23 * value);
    EXPECT_EQ(filter->GetSumOfSquares(), 0x1p23 * value * value);
  }
}

TEST(Statistics, SkipsNaNOnlyInTheExtremes)
{
  const auto image = MakeImage<Floats>({ 99, 99, 1 }, Values(1, 1));
  const auto filter = itk::OpenCLStatisticsImageFilter<Floats>::New();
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
  const auto cast = itk::OpenCLCastImageFilter<Floats, Floats>::New();
  cast->SetInput(MakeImage<Floats>({ 40, 30, 20 }, Values(2, 2)));
  const auto filter = itk::OpenCLStatisticsImageFilter<Floats>::New();
  filter->SetInput(cast->GetOutput());
  filter->SetNumberOfStreamDivisions(3);
  const Traffic traffic;
  const_cast<itk::SimpleDataObjectDecorator<double> *>(filter->GetSumOutput())->Update();
  EXPECT_EQ(filter->GetSum(), 48000);
  EXPECT_EQ(traffic().Downloads, 0U);

  filter->SetInput(ToImage<Floats>(Picture(Plain({ 0, 0, 40 }, FormatOf<Floats>()))));
  filter->Update();
  EXPECT_EQ(filter->GetSum(), 0);
}

TEST(MinimumMaximum, EqualsITK)
{
  using Filter = itk::OpenCLMinimumMaximumImageFilter<Longs>;
  const auto cpu = Filter::CPUFilterType::New();
  cpu->SetInput(MakeImage<Longs>({ 17, 12, 11, 10 }, AnyBits()));
  cpu->Update();
  for (const auto & context : { itk::OpenCLContext::GetDefault(), GpuLikeContext() })
  {
    const auto device = Filter::New();
    device->SetInput(cpu->GetInput());
    device->SetContext(context);
    device->SetNumberOfStreamDivisions(context == GpuLikeContext() ? 1 : 4);
    ExpectDefaults(*device);
    device->Update();
    EXPECT_TRUE(device->GetRanOnDevice());
    EXPECT_EQ(device->GetMinimum(), cpu->GetMinimum());
    EXPECT_EQ(device->GetMaximum(), cpu->GetMaximum());
  }
}
} // namespace
} // namespace test
