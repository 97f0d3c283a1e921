#include "StatisticsFilters.h"

namespace test
{
namespace
{
TEST(AdaptiveHistogramEqualization, TakesRealsOfAnyRange)
{
  using Filter = itk::OpenCLAdaptiveHistogramEqualizationImageFilter<itk::Image<float, 2>>;
  ExpectParity<Filter>("Radius=9,4 | Alpha=0 Beta=0", Of(Values(-1e-6, 3e-6)).On({ { 67, 45 }, { 5, 4 } }));
}

TEST(AdaptiveHistogramEqualization, SlidesAHistogramThroughLargeBoxes)
{
  using Filter = itk::OpenCLAdaptiveHistogramEqualizationImageFilter<itk::Image<short, 2>>;
  ExpectParity<Filter>("Radius=30,20", Of(Values(-100, 200)).On({ { 41, 190 } }));
}

TEST(AdaptiveHistogramEqualization, SlidesItThroughVolumesToo)
{
  using Filter = itk::OpenCLAdaptiveHistogramEqualizationImageFilter<Shorts3>;
  ExpectParity<Filter>("Radius=9,6,4", Of(Values(-100, 200)).On({ { 21, 40, 11 } }));
}

TEST(AdaptiveHistogramEqualization, KeepsAConstantImage)
{
  const Picture flat = Generate(Plain({ 9, 8 }), Values(7, 7));
  EXPECT_SAME(After(flat, "AdaptiveHistogramEqualization"), flat);
}
} // namespace
} // namespace test
