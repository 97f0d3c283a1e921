#include "StatisticsFilters.h"

namespace test
{
namespace
{
template <typename TFilter>
void ExpectAlongEachAxis(const ParityOptions & options = {})
{
  for (unsigned int axis = TFilter::InputImageDimension; axis-- > 0;)
  {
    ExpectParity<TFilter>(Text("ProjectionDimension=", axis), Centred(options, axis));
  }
}

TEST(MaximumProjection, EqualsITK)
{
  ExpectAlongEachAxis<itk::OpenCLMaximumProjectionImageFilter<Shorts3, Shorts3>>();
}

TEST(MeanProjection, KeepsItsBoundOnALongLineWithoutDouble)
{
  const Picture flat = Generate(Plain({ 3, 20000 }, { ScalarType::Float }), Values(0.1, 0.1));
  EXPECT_NEAR(After(flat, "MeanProjection Type=float", WithoutDouble()).At(0).As<double>(), 0.1, 1e-6);
}

TEST(Projections, AreTheSameWhereAGpuCutsLongLines)
{
  const auto whole = NewContext([](Capabilities & caps) { caps.IsCpu = true; });
  const auto cutting = GpuLikeContext() ? GpuLikeContext() : NewContext();
  for (const auto & size : { std::vector<std::int64_t>{ 259, 301 }, { 8, 1031 }, { 4099, 3, 2 }, { 3, 257, 2, 5 } })
  {
    const Picture input = Generate(Plain(size, { ScalarType::Int16 }), AnyBits());
    for (const char * step : { "MaximumProjection", "MeanProjection", "SumProjection Type=uint8" })
    {
      const std::string steps =
        Text(step, " OutputDimension=", std::max<std::size_t>(2, size.size() - 1), " ProjectionDimension=");
      for (const char * axis : { "0", "1" })
      {
        EXPECT_SAME(After(input, steps + axis, cutting), After(input, steps + axis, whole)) << steps << axis;
      }
    }
  }
}

TEST(MaximumProjection, EqualsITKWhereRowsStartAnywhereInAWord)
{
  ExpectAlongEachAxis<itk::OpenCLMaximumProjectionImageFilter<Bytes2, Bytes2>>(
    Of(AnyBits()).On({ { 17, 9 }, { 23, 1 }, { 42, 3 }, { 61, 263 } }));
}

TEST(MaximumProjection, SkipsNaN)
{
  ExpectParity<itk::OpenCLMaximumProjectionImageFilter<Floats3, Floats3>>(
    "ProjectionDimension=0", Centred(OneOf({ NAN, NAN, -INFINITY, -INFINITY, 0.3, 0.7 }), 0));
}

TEST(MinimumProjection, EqualsITKWithOneDimensionLess)
{
  ExpectAlongEachAxis<itk::OpenCLMinimumProjectionImageFilter<Longs4, itk::Image<std::int64_t, 3>>>(AnyBits());
}

TEST(SumProjection, EqualsITK)
{
  ExpectAlongEachAxis<itk::OpenCLSumProjectionImageFilter<Floats3, Floats3>>();
  ExpectAlongEachAxis<itk::OpenCLSumProjectionImageFilter<Floats3, Floats3>>(Of().On(LongAndThin));
}

TEST(SumProjection, WrapsAroundAsITKDoes)
{
  ExpectAlongEachAxis<itk::OpenCLSumProjectionImageFilter<Bytes2, Bytes2>>();
}

TEST(MeanProjection, EqualsITK)
{
  ExpectAlongEachAxis<itk::OpenCLMeanProjectionImageFilter<Shorts3, Floats3>>();
  ExpectAlongEachAxis<itk::OpenCLMeanProjectionImageFilter<Bytes2, Bytes2>>(Values(0, 100));
}

TEST(MeanProjection, DoesNotWrapAroundAndRefusesAMissingAxis)
{
  Twins<itk::OpenCLMeanProjectionImageFilter<Bytes2, Bytes2>> twins(Sample({ 3, 1000 }, {}, Values(255, 255)));
  EXPECT_EQ(twins.Ours().At(1), 255);
  EXPECT_ERROR(twins.Set("ProjectionDimension=2").Ours(), "ProjectionDimension");
}
} // namespace
} // namespace test
