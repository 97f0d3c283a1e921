#include "Parity.h"
#include "itkOpenCLDiscreteGaussianImageFilter.h"

namespace test
{
namespace
{
template <typename TInput, typename TOutput, unsigned int VDimension>
using Gaussian =
  itk::OpenCLDiscreteGaussianImageFilter<itk::Image<TInput, VDimension>, itk::Image<TOutput, VDimension>>;

auto Variance(double variance, int width = 32)
{
  return [=](auto & filter)
  {
    filter.SetVariance(variance);
    filter.SetMaximumKernelWidth(width);
  };
}

TEST(DiscreteGaussian, RealOutputsEqualITK)
{
  ExpectParity<Gaussian<short, float, 3>>(Variance(4));
  ExpectParity<Gaussian<double, double, 2>>(Variance(2));
}

TEST(DiscreteGaussian, IntegerOutputsAreTruncatedAfterEachAxis)
{
  ExpectParity<Gaussian<unsigned char, unsigned char, 2>>(Variance(3));
  ExpectParity<Gaussian<float, int, 4>>(Variance(0.6));
}

TEST(DiscreteGaussian, FollowsEachSetter)
{
  using Filter = Gaussian<short, float, 3>;
  ExpectParity<Filter>(
    [](auto & filter)
    {
      filter.SetVariance(std::array{ 0.5, 0.0, 9.0 }.data());
      filter.SetMaximumError(std::array{ 0.001, 0.1, 0.3 }.data());
      filter.UseImageSpacingOff();
    });
  ExpectParity<Filter>(Variance(30, 3));
  for (const unsigned int axes : { 0, 1, 2, 9 })
  {
    ExpectParity<Filter>(
      [=](auto & filter)
      {
        filter.SetVariance(4);
        filter.SetFilterDimensionality(axes);
      });
  }
}

TEST(DiscreteGaussian, BlursEachComponent)
{
  ExpectParity<Gaussian<itk::Vector<float, 2>, itk::Vector<float, 2>, 2>>(Variance(2));
}

TEST(DiscreteGaussian, TakesKernelsWiderThanTheImage)
{
  const auto options = ParityOptions().On({ { 37, 29 }, { 7, 5 }, { 1, 9 } });
  ExpectParity<Gaussian<double, double, 2>>(Variance(60, 300), options);
  ExpectParity<Gaussian<double, double, 2>>(Variance(300), options);
  ExpectParity<Gaussian<unsigned char, unsigned char, 2>>(Variance(60, 300), options);
}

TEST(DiscreteGaussian, TakesLongThinImages)
{
  ExpectParity<Gaussian<short, float, 3>>(Variance(4),
                                          ParityOptions().On({ { 1, 2, 65537 }, { 2, 65537, 1 }, { 65537, 1, 2 } }));
}

TEST(DiscreteGaussian, RoundsEveryConstantAsITKDoes)
{
  const auto device = Gaussian<unsigned char, unsigned char, 2>::New();
  const auto cpu = Gaussian<unsigned char, unsigned char, 2>::CPUFilterType::New();
  Variance(3)(*device);
  Variance(3)(*cpu);
  for (int value = 1; value < 256; ++value)
  {
    const auto image = MakeImage<itk::Image<unsigned char, 2>>({ 20, 4 }, Values(value, value));
    device->SetInput(image);
    cpu->SetInput(image);
    EXPECT_SAME(Result(device), Result(cpu));
  }
}

TEST(DiscreteGaussian, StaysSoundWhereITKsCoefficientsDoNot)
{
  const auto impulse = MakeImage<itk::Image<double, 2>>({ 401, 1 }, Values(0, 0));
  impulse->SetPixel({ 200, 0 }, 1);
  for (const double wanted : { 400, 1024 })
  {
    const auto filter = Gaussian<double, double, 2>::New();
    filter->SetInput(impulse);
    Variance(wanted, 300)(*filter);
    filter->SetMaximumError(1e-6);
    const Picture result = Result(filter);
    double variance = 0;
    for (int x = 0; x < 401; ++x)
    {
      variance += result.At(x).As<double>() * (x - 200) * (x - 200);
    }
    EXPECT_NEAR(variance, wanted, 0.1);
    EXPECT_NEAR(result.At(200).As<double>() * std::sqrt(2 * itk::Math::pi * wanted), 1, 1e-3);
  }
}

TEST(DiscreteGaussian, NamesAWrongValue)
{
  const auto filter = Gaussian<double, double, 2>::New();
  filter->SetInput(MakeImage<itk::Image<double, 2>>({ 4, 4 }));
  filter->SetVariance(-1);
  EXPECT_ERROR(filter->Update(), "Variance=-1");
}
} // namespace
} // namespace test
