#include "GridFilters.h"

namespace test
{
namespace
{
using Bins = itk::OpenCLBinShrinkImageFilter<Shorts3, Shorts3>;
using Expand = itk::OpenCLExpandImageFilter<Shorts3, Shorts3>;

TEST(Shrink, BreaksTiesAsITKDoes)
{
  std::vector<Size> sizes;
  for (std::int64_t length = 30; length > 4; length -= 2)
  {
    sizes.insert(sizes.end(), 2, { length, length + 2, 34 - length });
  }
  ExpectParity<itk::OpenCLShrinkImageFilter<Shorts3, Shorts3>>("ShrinkFactors=2", Of().On(sizes));
  ExpectParity<itk::OpenCLShrinkImageFilter<Shorts3, Shorts3>>("ShrinkFactors=1,5,3 | ShrinkFactors=4,3,1");
}

TEST(BinShrink, EqualsITK)
{
  using Stacks = itk::VectorImage<unsigned char, 2>;
  ExpectParity<Bins>("ShrinkFactors=2 | ShrinkFactors=3,4,1");
  ExpectParity<itk::OpenCLBinShrinkImageFilter<Stacks, Stacks>>("ShrinkFactors=2,3");
}

TEST(BinShrink, SumsLargeBinsExactly)
{
  ExpectParity<Bins>("ShrinkFactors=20,19,18", Of(Values(30000, 32767)).On({ { 70, 60, 50 } }));
}

TEST(Expand, TruncatesAsITKDoes)
{
  ExpectParity<Expand>("ExpandFactors=3,2,3");
  ExpectParity<itk::OpenCLExpandImageFilter<Longs4, Longs4>>("ExpandFactors=3,1,2,3");
}

TEST(Expand, InterpolatesEachComponent)
{
  ExpectParity<itk::OpenCLExpandImageFilter<Pairs2, Pairs2>>("ExpandFactors=2,5");
}

TEST(Expand, TakesTheNearestNeighbour)
{
  const auto nearest = [](auto & filter)
  { filter.SetInterpolator(itk::NearestNeighborInterpolateImageFunction<Shorts3>::New()); };
  ExpectParity<Expand>(std::pair("ExpandFactors=3,1,2", nearest), Of().Within(0));
}

TEST(Scaling, IsWithinALevelWithoutDoublePrecision)
{
  const Picture input = Sample({ 20, 12, 9 });
  for (const char * step : { "BinShrink ShrinkFactors=3,2,2",
                             "Expand ExpandFactors=3,2,2 Rounding=truncate",
                             "MirrorPad PadLowerBound=9 DecayBase=0.9" })
  {
    EXPECT_SAME(After(input, step, WithoutDouble()), After(input, step), { 0, 1 }) << step;
  }
}
} // namespace
} // namespace test
