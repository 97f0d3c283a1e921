#include "StatisticsFilters.h"

namespace test
{
namespace
{
using Rescale = itk::OpenCLRescaleIntensityImageFilter<Floats3, Shorts3>;

TEST(RescaleIntensity, EqualsITK)
{
  ExpectParity<Rescale>();
  for (const Content & content : { Values(), Values(0, 0), Values(3, 3) })
  {
    ExpectParity<Rescale>("OutputMinimum=-7 OutputMaximum=255", content);
  }
}

TEST(RescaleIntensity, ReportsItsMapAndRefusesAnEmptyRange)
{
  Twins<Rescale> twins(Sample({ 20, 20, 20 }, { ScalarType::Float }));
  twins.ExpectSame(Tolerance());
  const auto mapOf = [](const Rescale::CPUFilterType & filter)
  { return std::tuple(filter.GetScale(), filter.GetShift(), filter.GetInputMinimum(), filter.GetInputMaximum()); };
  EXPECT_EQ(mapOf(*twins.Device), mapOf(*twins.Parent));
  EXPECT_ERROR(twins.Set("OutputMinimum=5 OutputMaximum=4").Ours(), "OutputMinimum=5 is above OutputMaximum=4");
}

TEST(RescaleIntensity, UploadsOnceAndMeasuresOnceForEachInput)
{
  const auto context = NewContext(ActAsGpu);
  const auto image = MakeImage<Floats3>({ 20, 20, 20 });
  const auto filter = Rescale::New();
  filter->SetContext(context);
  filter->SetInput(image);
  const Traffic traffic(context);
  filter->Update();
  EXPECT_EQ(traffic().Uploads, 1U);

  image->SetPixel({ 0, 0, 19 }, 5000);
  image->Modified();
  context->ResetStatistics();
  Shorts3 * output = filter->GetOutput();
  for (std::int64_t z = 0; z < 5; ++z)
  {
    output->SetRequestedRegion({ { 0, 0, z }, { 20, 20, 1 } });
    output->Update();
    EXPECT_EQ(filter->GetInputMaximum(), 5000);
  }
  EXPECT_EQ(traffic().Launches, 1U + 5U);
}

TEST(Normalize, SurvivesALargeOffset)
{
  ExpectParity<itk::OpenCLNormalizeImageFilter<Floats3, Floats3>>("", Values(1000, 1010));
}
} // namespace
} // namespace test
