#include "SmoothingFilters.h"

namespace test
{
namespace
{
using FloatMean = itk::OpenCLMeanImageFilter<Floats3, Floats3>;
using ByteMean = itk::OpenCLMeanImageFilter<Bytes2, Bytes2>;
using VectorMean = itk::OpenCLMeanImageFilter<itk::VectorImage<unsigned char, 2>, itk::VectorImage<unsigned char, 2>>;
using SeriesMean = itk::OpenCLBoxMeanImageFilter<itk::Image<short, 4>>;
const ParityOptions AllBits = Of(AnyBits()).Within(0);

TEST(Mean, SmallBoxesEqualITK)
{
  ExpectParity<FloatMean>("Radius=2 | Radius=0");
}

TEST(Mean, LargeBoxesEqualITK)
{
  ExpectParity<FloatMean>("Radius=6,1,2 | Radius=5,0,0");
}

TEST(Mean, IntegersAreIdentical)
{
  ExpectParity<ByteMean>("Radius=1", AllBits);
}

TEST(Mean, AveragesEachComponentInSmallBoxes)
{
  ExpectParity<VectorMean>("Radius=1,2", AllBits);
}

TEST(Mean, AveragesEachComponentInLargeBoxes)
{
  ExpectParity<VectorMean>("Radius=5,2", AllBits);
}

TEST(Mean, TakesBoxesWiderThanTheImage)
{
  ExpectParity<ByteMean>("Radius=300,30", AllBits.On({ { 37, 29 }, { 7, 5 }, { 1, 9 } }));
  ExpectParity<FloatMean>("Radius=300,9,0", Of().On({ { 37, 5, 2 } }));
}

TEST(Mean, SumsPastThirtyTwoBits)
{
  ExpectParity<ByteMean>("Radius=1500", Of(Values(250, 255)).Within(0).On({ { 2, 1 } }));
}

TEST(Mean, TakesLongThinImages)
{
  ExpectParity<FloatMean>("Radius=5,1,1", Of().On(LongAndThin));
}

TEST(Mean, KeepsEveryConstant)
{
  for (const auto & context : BothContexts())
  {
    for (int value = 1; value < 256; value += 2)
    {
      const Picture flat = Sample({ 6, 3, 2 }, { ScalarType::Float }, OneOf({ value == 1 ? -0x1p127 : value }));
      EXPECT_SAME(After(flat, value % 4 == 1 ? "Mean Radius=2" : "Mean Radius=7", context), flat);
    }
  }
}

TEST(Mean, ConfinesNaNAndInfinitiesToTheirBoxes)
{
  Twins<FloatMean> twins(
    Sample({ 40, 19, 9 }, { ScalarType::Float }).With({ { 801, NAN }, { 3420, INFINITY }, { 6463, -INFINITY } }));
  for (const auto & context : BothContexts())
  {
    twins.On(context).Set("Radius=2").ExpectSame();
    twins.Set("Radius=6,2,2").ExpectSame();
  }
}

TEST(BoxMean, RealsEqualITK)
{
  ExpectParity<itk::OpenCLBoxMeanImageFilter<Floats3>>("Radius=7,2,3 | Radius=1,2,1");
  ExpectParity<itk::OpenCLBoxMeanImageFilter<Floats3>>("Radius=300", Of().On({ { 128, 128, 1 }, { 7, 5, 3 } }));
}

TEST(BoxMean, IntegersAreIdenticalAlsoOnTheLeastDevice)
{
  ExpectParity<SeriesMean>("Radius=2,1,0,1", AllBits);
  const auto least = [](Capabilities & caps)
  {
    caps.IsCpu = caps.HasDouble = false;
    caps.MaximumGroupSize = 1;
  };
  Twins<SeriesMean>(Sample({ 200, 190, 2, 1 }, { ScalarType::Int16 }, Values(30000, 32767)), "Radius=100,100,1,0")
    .On(NewContext(least))
    .ExpectSame(Tolerance());
}
} // namespace
} // namespace test
