#include "Parity.h"
#include "itkOpenCLBilateralImageFilter.h"

namespace test
{
namespace
{
using Floats = itk::Image<float, 3>;
using Bytes = itk::Image<unsigned char, 2>;
using FloatBilateral = itk::OpenCLBilateralImageFilter<Floats, Floats>;
using ByteBilateral = itk::OpenCLBilateralImageFilter<Bytes, Bytes>;

TEST(Bilateral, RealsEqualITK)
{
  ExpectParity<FloatBilateral>(
    [](auto & filter)
    {
      filter.AutomaticKernelSizeOff();
      filter.SetRadius({ { 2, 0, 1 } });
      filter.SetNumberOfRangeGaussianSamples(17);
    });
}

TEST(Bilateral, IntegersEqualITK)
{
  ExpectParity<ByteBilateral>(
    [](auto & filter)
    {
      filter.SetDomainSigma(typename ByteBilateral::ArrayType(std::array{ 1.5, 0.8 }.data()));
      filter.SetDomainMu(1.7);
      filter.SetRangeSigma(12.3);
      filter.SetFilterDimensionality(1);
    },
    { Values(0, 255) });
}

TEST(Bilateral, RoundsFlatRegionsAsITKDoes)
{
  ParityOptions options([](double level, Random &, ScalarType type)
                        { return Scalar(37 * int(level * 4) + 3).CastTo(type); });
  options.Bound = Tolerance();
  ExpectParity<ByteBilateral>([](auto & filter) { filter.SetRangeSigma(5); },
                              options.On({ { 37, 29 }, { 7, 5 }, { 1, 9 } }));
  ExpectParity<ByteBilateral>([](auto & filter) { filter.SetRangeSigma(500); }, options);
}

TEST(Bilateral, LeavesOutNaNAndInfinities)
{
  const auto image = MakeImage<Floats>({ 9, 9, 2 });
  image->SetPixel({ 1, 1, 0 }, std::numeric_limits<float>::quiet_NaN());
  image->SetPixel({ 4, 4, 1 }, std::numeric_limits<float>::infinity());
  const auto device = FloatBilateral::New();
  const auto cpu = FloatBilateral::CPUFilterType::New();
  device->SetInput(image);
  cpu->SetInput(image);
  EXPECT_SAME(Result(device), Result(cpu));
}

TEST(Bilateral, NamesAWrongValue)
{
  const auto filter = FloatBilateral::New();
  filter->SetInput(MakeImage<Floats>({ 4, 4, 4 }));
  filter->SetRangeSigma(0);
  EXPECT_ERROR(filter->Update(), "RangeSigma=0");
  filter->SetRangeSigma(1);
  filter->SetDomainMu(1e6);
  EXPECT_ERROR(filter->Update(), "Reduce DomainSigma or DomainMu");
}
} // namespace
} // namespace test
