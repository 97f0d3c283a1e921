#include "Parity.h"
#include "itkOpenCLHistogramMatchingImageFilter.h"

namespace test
{
namespace
{
using Floats = itk::Image<float, 3>;
using Shorts = itk::Image<short, 3>;
using MatchShorts = itk::OpenCLHistogramMatchingImageFilter<Shorts, Shorts>;

template <typename TFilter>
void ExpectMatching(unsigned int levels, unsigned int points, bool isAtMean)
{
  const auto reference = MakeImage<typename TFilter::InputImageType>({ 19, 23, 11 }, Values(50, 4000), 7);
  ExpectParity<TFilter>(
    [&](auto & filter)
    {
      filter.SetReferenceImage(reference);
      filter.SetNumberOfHistogramLevels(levels);
      filter.SetNumberOfMatchPoints(points);
      filter.SetThresholdAtMeanIntensity(isAtMean);
    });
}

std::vector<double> NumbersOf(const MatchShorts::HistogramType * histogram)
{
  std::vector<double> numbers;
  for (std::size_t bin = 0; bin < histogram->Size(); ++bin)
  {
    numbers.push_back(histogram->GetBinMin(0, bin));
    numbers.push_back(histogram->GetBinMax(0, bin));
    numbers.push_back(static_cast<double>(histogram->GetFrequency(bin)));
  }
  return numbers;
}

TEST(HistogramMatching, EqualsITK)
{
  ExpectMatching<MatchShorts>(256, 1, true);
  ExpectMatching<MatchShorts>(3000, 40, false);
  ExpectMatching<MatchShorts>(3, 9, true);
  ExpectMatching<MatchShorts>(1, 0, true);
  ExpectMatching<itk::OpenCLHistogramMatchingImageFilter<Floats, Floats>>(100, 7, true);
  ExpectMatching<itk::OpenCLHistogramMatchingImageFilter<Shorts, Shorts, float>>(100, 7, true);
}

TEST(HistogramMatching, GivesAndTakesHistograms)
{
  const auto device = MatchShorts::New();
  const auto cpu = MatchShorts::CPUFilterType::New();
  const auto filters = { static_cast<MatchShorts::CPUFilterType *>(device), cpu.GetPointer() };
  const auto expectSame = [&]
  {
    EXPECT_SAME(Result(device), Result(cpu));
    EXPECT_EQ(NumbersOf(device->GetSourceHistogram()), NumbersOf(cpu->GetSourceHistogram()));
    EXPECT_EQ(NumbersOf(device->GetReferenceHistogram()), NumbersOf(cpu->GetReferenceHistogram()));
    EXPECT_EQ(NumbersOf(device->GetOutputHistogram()), NumbersOf(cpu->GetOutputHistogram()));
  };
  for (auto * filter : filters)
  {
    filter->SetSourceImage(MakeImage<Shorts>({ 30, 20, 10 }));
    filter->SetReferenceImage(MakeImage<Shorts>({ 9, 9, 9 }, Values(0, 200), 3));
    filter->SetNumberOfMatchPoints(5);
  }
  const auto context = NewContext(ActAsGpu);
  device->SetContext(context);
  expectSame();
  EXPECT_EQ(context->GetStatistics().Uploads, 2U);

  for (auto * filter : filters)
  {
    filter->SetReferenceImage(nullptr);
    filter->GenerateReferenceHistogramFromImageOff();
    filter->SetSourceImage(MakeImage<Shorts>({ 30, 20, 10 }, Values(500, 900), 5));
  }
  expectSame();

  const auto other = MatchShorts::CPUFilterType::New();
  other->SetSourceImage(MakeImage<Shorts>({ 9, 9, 9 }, Values(-900, 0)));
  other->SetReferenceImage(other->GetSourceImage());
  other->Update();
  for (auto * filter : filters)
  {
    filter->SetReferenceHistogram(other->GetSourceHistogram());
  }
  expectSame();
}

TEST(HistogramMatching, RefusesAMeanThatIsNaN)
{
  const auto image = MakeImage<Floats>({ 8, 8, 2 }, Values(0, 100));
  image->GetBufferPointer()[5] = NAN;
  const auto filter = itk::OpenCLHistogramMatchingImageFilter<Floats, Floats>::New();
  filter->SetSourceImage(image);
  filter->SetReferenceImage(MakeImage<Floats>({ 8, 8, 2 }, Values(0, 100)));
  EXPECT_ERROR(filter->Update(), "ThresholdAtMeanIntensity=false");
}
} // namespace
} // namespace test
