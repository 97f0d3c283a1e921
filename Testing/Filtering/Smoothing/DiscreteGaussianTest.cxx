#include "SmoothingFilters.h"

namespace test
{
namespace
{
using Blur = itk::OpenCLDiscreteGaussianImageFilter<Shorts3, Floats3>;
using PreciseBlur = itk::OpenCLDiscreteGaussianImageFilter<Doubles2, Doubles2>;
using ByteBlur = itk::OpenCLDiscreteGaussianImageFilter<Bytes2, Bytes2>;

TEST(DiscreteGaussian, DoublesEqualITK)
{
  ExpectParity<PreciseBlur>("Variance=2");
}

TEST(DiscreteGaussian, IntegerOutputsAreTruncatedAfterEachAxis)
{
  ExpectParity<ByteBlur>("Variance=3");
  ExpectParity<itk::OpenCLDiscreteGaussianImageFilter<Floats4, itk::Image<int, 4>>>("Variance=0.6");
}

TEST(DiscreteGaussian, FollowsEachSetter)
{
  ExpectParity<Blur>(
    "Variance=0.5,0,9 MaximumError=0.001,0.1,0.3 UseImageSpacing=false | Variance=30 MaximumKernelWidth=3");
  for (const unsigned int axes : { 0, 1, 2, 9 })
  {
    ExpectParity<Blur>(Text("Variance=4,2,3 FilterDimensionality=", axes));
  }
}

TEST(DiscreteGaussian, BlursEachComponent)
{
  ExpectParity<itk::OpenCLDiscreteGaussianImageFilter<Pairs2, Pairs2>>("Variance=2");
}

TEST(DiscreteGaussian, TakesKernelsWiderThanTheImage)
{
  const ParityOptions options = Of().On({ { 37, 29 }, { 7, 5 }, { 1, 9 } });
  ExpectParity<PreciseBlur>("Variance=60 MaximumKernelWidth=300 | Variance=300", options);
  ExpectParity<ByteBlur>("Variance=60 MaximumKernelWidth=300", options);
}

TEST(DiscreteGaussian, TakesLongThinImages)
{
  ExpectParity<Blur>("Variance=4,2,3", Of().On(LongAndThin));
}

TEST(DiscreteGaussian, RoundsEveryConstantAsITKDoes)
{
  for (int value = 1; value < 256; ++value)
  {
    Twins<ByteBlur>(Sample({ 20, 4 }, {}, Values(value, value)), "Variance=3").ExpectSame(Tolerance());
  }
}

TEST(DiscreteGaussian, StaysSoundWhereITKsCoefficientsDoNot)
{
  const Picture impulse = Sample({ 401, 1 }, {}, Values(0, 0)).With({ { 200, 1 } });
  for (const double wanted : { 400, 1024 })
  {
    const Picture result =
      Twins<PreciseBlur>(impulse, Text("MaximumKernelWidth=300 MaximumError=1e-6 Variance=", wanted)).Ours();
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
  EXPECT_ERROR(Twins<PreciseBlur>(Sample({ 4, 4 }), "Variance=-1").Ours(), "Variance=-1");
}
} // namespace
} // namespace test
