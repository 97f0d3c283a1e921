#include "Parity.h"
#include "itkOpenCLNormalizeImageFilter.h"
#include "itkOpenCLRescaleIntensityImageFilter.h"

namespace test
{
namespace
{
using Floats = itk::Image<float, 3>;
using Shorts = itk::Image<short, 3>;
using Rescale = itk::OpenCLRescaleIntensityImageFilter<Floats, Shorts>;

const auto ToWindow = [](auto & filter)
{
  filter.SetOutputMinimum(-7);
  filter.SetOutputMaximum(255);
};

TEST(RescaleIntensity, EqualsITK)
{
  ExpectParity<Rescale>();
  ExpectParity<Rescale>(ToWindow);
  ExpectParity<Rescale>(ToWindow, Values(0, 0));
  ExpectParity<Rescale>(ToWindow, Values(3, 3));
  ExpectParity<itk::OpenCLRescaleIntensityImageFilter<Shorts, Floats>>(ToWindow);
}

TEST(RescaleIntensity, ReportsItsMapAndRefusesAnEmptyRange)
{
  const auto device = Rescale::New();
  const auto cpu = Rescale::CPUFilterType::New();
  cpu->SetInput(MakeImage<Floats>({ 20, 20, 20 }));
  device->SetInput(cpu->GetInput());
  EXPECT_SAME(Result(device), Result(cpu));
  EXPECT_EQ(device->GetScale(), cpu->GetScale());
  EXPECT_EQ(device->GetShift(), cpu->GetShift());
  EXPECT_EQ(device->GetInputMinimum(), cpu->GetInputMinimum());
  EXPECT_EQ(device->GetInputMaximum(), cpu->GetInputMaximum());
  device->SetOutputMinimum(5);
  device->SetOutputMaximum(4);
  EXPECT_ERROR(device->Update(), "OutputMinimum=5 is above OutputMaximum=4");
}

TEST(RescaleIntensity, UploadsOnceAndMeasuresOnceForEachInput)
{
  const auto context = NewContext(ActAsGpu);
  const auto image = MakeImage<Floats>({ 20, 20, 20 });
  const auto filter = Rescale::New();
  filter->SetContext(context);
  filter->SetInput(image);
  const Traffic traffic(context);
  filter->Update();
  EXPECT_EQ(traffic().Uploads, 1U);

  image->SetPixel({ 0, 0, 19 }, 5000);
  image->Modified();
  context->ResetStatistics();
  Shorts * output = filter->GetOutput();
  for (std::int64_t z = 0; z < 5; ++z)
  {
    output->SetRequestedRegion({ { 0, 0, z }, { 20, 20, 1 } });
    output->Update();
    EXPECT_EQ(filter->GetInputMaximum(), 5000);
  }
  EXPECT_EQ(traffic().Launches, 1U + 5U);
}

TEST(Normalize, EqualsITK)
{
  ExpectParity<itk::OpenCLNormalizeImageFilter<Shorts, Floats>>();
  ExpectParity<itk::OpenCLNormalizeImageFilter<Floats, Floats>>([](auto &) {}, Values(1000, 1010));
}
} // namespace
} // namespace test
