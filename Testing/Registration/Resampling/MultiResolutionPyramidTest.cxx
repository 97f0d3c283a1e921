#include "ResamplingFilters.h"
#include "itkOpenCLCastImageFilter.h"

namespace test
{
namespace
{
using Pyramid = itk::OpenCLMultiResolutionPyramidImageFilter<Shorts3, Floats3>;
using CpuPyramid = Pyramid::CPUFilterType;

const Tolerance bound = Tolerance::ForRealArithmetic(ScalarType::Float);

TEST(MultiResolutionPyramid, TheFirstLevelEqualsITKs)
{
  ExpectParity<Pyramid>();
}

TEST(MultiResolutionPyramid, EveryLevelEqualsITKsThroughItsClass)
{
  const auto image = ToImage<Shorts3>(Generate(Awkward({ 33, 31, 29 }, { ScalarType::Int16 })));
  CpuPyramid::ScheduleType schedule(2, 3);
  schedule.set(std::array{ 5U, 3U, 2U, 2U, 3U, 1U }.data());
  const std::function<void(CpuPyramid &)> changes[] = {
    [](CpuPyramid & pyramid) { pyramid.SetNumberOfLevels(3); },
    [](CpuPyramid & pyramid) {
      pyramid.SetStartingShrinkFactors(std::array{ 8U, 4U, 1U }.data());
    },
    [](CpuPyramid & pyramid) { pyramid.SetMaximumError(0.01); },
    [](CpuPyramid & pyramid) { pyramid.SetNumberOfLevels(2); },
    [&](CpuPyramid & pyramid) { pyramid.SetSchedule(schedule); },
    [](CpuPyramid & pyramid) { pyramid.UseShrinkImageFilterOn(); }
  };
  const auto context = Copying();
  const auto device = Pyramid::New();
  device->SetContext(context);
  const std::array<CpuPyramid::Pointer, 2> pyramids{ device, CpuPyramid::New() };
  for (const auto & change : changes)
  {
    const Traffic traffic(context);
    for (const auto & pyramid : pyramids)
    {
      change(*pyramid);
      pyramid->SetInput(image);
      pyramid->UpdateLargestPossibleRegion();
    }
    EXPECT_EQ(traffic().Uploads, 1U);
    EXPECT_EQ(traffic().Downloads, device->GetNumberOfLevels());
    for (unsigned int level = 0; level < device->GetNumberOfLevels(); ++level)
    {
      EXPECT_SAME(Picture::Of(pyramids[0]->GetOutput(level)), Picture::Of(pyramids[1]->GetOutput(level)), bound)
        << "level " << level << " after change " << &change - changes;
    }
  }
}

TEST(MultiResolutionPyramid, ALevelStaysOnTheDeviceForAnotherFilter)
{
  const Twins<Pyramid> twins(Sample({ 33, 31, 29 }), "NumberOfLevels=3");
  const auto & [device, cpu] = std::tie(twins.Device, twins.Parent);
  cpu->Update();
  const auto copy = itk::OpenCLCastImageFilter<Floats3, Floats3>::New();
  copy->SetInput(device->GetOutput(2));
  const Traffic traffic;
  EXPECT_SAME(Result(copy), Picture::Of(cpu->GetOutput(2)), bound);
  EXPECT_EQ(traffic().Downloads, 2U);
  EXPECT_NEAR(device->GetOutput(1)->GetPixel({ 3, 4, 5 }), cpu->GetOutput(1)->GetPixel({ 3, 4, 5 }), 0.01);
}
} // namespace
} // namespace test
