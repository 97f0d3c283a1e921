#include "LevelSetsFilters.h"

namespace test
{
namespace
{
template <typename TFilter>
auto NodesAt(const std::vector<std::pair<typename TFilter::IndexType, double>> & points)
{
  const auto nodes = TFilter::NodeContainer::New();
  for (const auto & [index, time] : points)
  {
    typename TFilter::NodeType node;
    node.SetIndex(index);
    node.SetValue(time);
    nodes->push_back(node);
  }
  return nodes;
}

/** Unreached pixels are huge, so each time is compared by itself. */
template <typename TFilter, typename TSetup>
void ExpectItksTimes(const TSetup & setup)
{
  const auto theirs = TFilter::CPUFilterType::New();
  setup(*theirs);
  const Picture expected = Result(theirs);
  for (const auto & context : BothContexts())
  {
    const auto ours = TFilter::New();
    ours->SetContext(context);
    setup(*ours);
    const Picture times = Result(ours);
    ExpectItksResult(*ours, times, expected);
    for (std::size_t i = 0; i < times.Scalars(); ++i)
    {
      ASSERT_NEAR(times.At(i).As<double>(), expected.At(i).As<double>(), 1e-5 * std::abs(expected.At(i).As<double>()))
        << i;
      ASSERT_EQ(ours->GetLabelImage()->GetBufferPointer()[i], theirs->GetLabelImage()->GetBufferPointer()[i]) << i;
    }
  }
}

TEST(FastMarching, GivesItksTimesAndLabels)
{
  using Speeds = itk::Image<short, 3>;
  using Filter = itk::OpenCLFastMarchingImageFilter<itk::Image<float, 3>, Speeds>;
  const auto speeds = ToImage<Speeds>(Generate(Awkward({ 37, 22, 19 }, { ScalarType::Int16 }), Values(-2, 40)));
  const auto mask = ToImage<itk::Image<unsigned char, 3>>(Generate(Awkward({ 37, 22, 19 }), Values(0, 9), 2));
  const auto start = speeds->GetBufferedRegion().GetIndex();
  for (const double stop : { 1e300, 9.0 })
  {
    ExpectItksTimes<Filter>(
      [&](Filter::CPUFilterType & filter)
      {
        filter.SetInput(speeds);
        filter.SetBinaryMask(mask.GetPointer());
        filter.SetNormalizationFactor(20);
        filter.SetStoppingValue(stop);
        filter.SetTrialPoints(NodesAt<Filter>({ { start + Speeds::OffsetType{ 7, 8, 3 }, 1 },
                                                { start + Speeds::OffsetType{ 36, 21, 18 }, 0 },
                                                { start + Speeds::OffsetType{ 9, 9, 4 }, 30 },
                                                { start + Speeds::OffsetType{ -1, 0, 0 }, 0 } }));
      });
  }
}

TEST(FastMarching, TakesAConstantSpeedAndEnclosedAlivePoints)
{
  using Filter = itk::OpenCLFastMarchingImageFilter<itk::Image<double, 2>>;
  const auto setup = [](Filter::CPUFilterType & filter)
  {
    filter.SetOutputSize({ { 70, 41 } });
    filter.SetOutputSpacing(itk::Vector<double, 2>(0.3));
    filter.SetSpeedConstant(2);
    filter.SetAlivePoints(NodesAt<Filter>({ { { 0, 0 }, -5 } }));
    filter.SetTrialPoints(NodesAt<Filter>({ { { 1, 0 }, -4 }, { { 0, 1 }, -4 }, { { 50, 32 }, 0.1 } }));
  };
  ExpectItksTimes<Filter>(setup);

  const auto filter = Filter::New();
  setup(*filter);
  filter->SetAlivePoints(NodesAt<Filter>({ { { 9, 9 }, 0 } }));
  EXPECT_ERROR(filter->Update(), "alive points");
  filter->CollectPointsOn();
  EXPECT_ERROR(filter->Update(), "CollectPoints");
}
} // namespace
} // namespace test
