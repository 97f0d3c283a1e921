#include "SmoothingFilters.h"

namespace test
{
namespace
{
using FloatBilateral = itk::OpenCLBilateralImageFilter<Floats3, Floats3>;
using ByteBilateral = itk::OpenCLBilateralImageFilter<Bytes2, Bytes2>;

TEST(Bilateral, RealsEqualITK)
{
  ExpectParity<FloatBilateral>("AutomaticKernelSize=false Radius=2,0,1 NumberOfRangeGaussianSamples=17");
}

TEST(Bilateral, IntegersEqualITK)
{
  ExpectParity<ByteBilateral>("DomainSigma=1.5,0.8 DomainMu=1.7 RangeSigma=12.3 FilterDimensionality=1",
                              Values(0, 255));
}

TEST(Bilateral, RoundsFlatRegionsAsITKDoes)
{
  const Content steps = [](double level, Random &, ScalarType) { return Scalar(37 * int(level * 4) + 3); };
  ExpectParity<ByteBilateral>("RangeSigma=5 | RangeSigma=500",
                              Of(steps).Within(0).On({ { 37, 29 }, { 7, 5 }, { 1, 9 } }));
}

TEST(Bilateral, LeavesOutNaNAndInfinities)
{
  Twins<FloatBilateral>(Sample({ 9, 9, 2 }, { ScalarType::Float }).With({ { 10, NAN }, { 121, INFINITY } }))
    .ExpectSame(Tolerance());
}

TEST(Bilateral, NamesAWrongValue)
{
  EXPECT_ERROR(Twins<FloatBilateral>(Sample({ 4, 4, 4 }), "RangeSigma=0").Ours(), "RangeSigma=0");
  EXPECT_ERROR(Twins<FloatBilateral>(Sample({ 4, 4, 4 }), "DomainMu=1e6").Ours(), "Reduce DomainSigma or DomainMu");
}
} // namespace
} // namespace test
