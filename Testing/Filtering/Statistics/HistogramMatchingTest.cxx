#include "StatisticsFilters.h"

namespace test
{
namespace
{
using MatchShorts = itk::OpenCLHistogramMatchingImageFilter<Shorts3, Shorts3>;

template <typename TFilter>
void ExpectMatching(unsigned int levels, unsigned int points, bool isAtMean)
{
  const auto reference = MakeImage<typename TFilter::InputImageType>({ 19, 23, 11 }, Values(50, 4000), 7);
  const std::string words = Text(
    "NumberOfHistogramLevels=", levels, " NumberOfMatchPoints=", points, " ThresholdAtMeanIntensity=", int{ isAtMean });
  ExpectParity<TFilter>(std::pair(words, [&](auto & filter) { filter.SetReferenceImage(reference); }));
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
  ExpectMatching<itk::OpenCLHistogramMatchingImageFilter<Floats3, Floats3>>(100, 7, true);
  ExpectMatching<itk::OpenCLHistogramMatchingImageFilter<Shorts3, Shorts3, float>>(100, 7, true);
}

TEST(HistogramMatching, GivesAndTakesHistograms)
{
  Twins<MatchShorts> twins(Sample({ 30, 20, 10 }), "NumberOfMatchPoints=5");
  const auto expectSameAfter = [&](const auto & change)
  {
    twins.Set(change).ExpectSame(Tolerance());
    EXPECT_EQ(NumbersOf(twins.Device->GetSourceHistogram()), NumbersOf(twins.Parent->GetSourceHistogram()));
    EXPECT_EQ(NumbersOf(twins.Device->GetReferenceHistogram()), NumbersOf(twins.Parent->GetReferenceHistogram()));
    EXPECT_EQ(NumbersOf(twins.Device->GetOutputHistogram()), NumbersOf(twins.Parent->GetOutputHistogram()));
  };
  const Traffic traffic(twins.On(NewContext(ActAsGpu)).Device->GetContext());
  expectSameAfter([](auto & filter) { filter.SetReferenceImage(MakeImage<Shorts3>({ 9, 9, 9 }, Values(0, 200), 3)); });
  EXPECT_EQ(traffic().Uploads, 2U);

  expectSameAfter(
    [](auto & filter)
    {
      filter.SetReferenceImage(nullptr);
      filter.GenerateReferenceHistogramFromImageOff();
      filter.SetSourceImage(MakeImage<Shorts3>({ 30, 20, 10 }, Values(500, 900), 5));
    });

  const Twins<MatchShorts> other(Sample({ 9, 9, 9 }, { ScalarType::Int16 }, Values(-900, 0)), "ReferenceImage=@other");
  other.Parent->Update();
  expectSameAfter([&](auto & filter) { filter.SetReferenceHistogram(other.Parent->GetSourceHistogram()); });
}

TEST(HistogramMatching, RefusesAMeanThatIsNaN)
{
  EXPECT_ERROR(
    After(Sample({ 8, 8, 2 }, { ScalarType::Float }).With({ { 5, NAN } }), "HistogramMatching ReferenceImage=@other"),
    "ThresholdAtMeanIntensity=false");
}
} // namespace
} // namespace test
