#include "GridParity.h"
#include "itkOpenCLBinShrinkImageFilter.h"
#include "itkOpenCLExpandImageFilter.h"
#include "itkOpenCLShrinkImageFilter.h"

namespace test
{
namespace
{
using Bins = itk::OpenCLBinShrinkImageFilter<Shorts, Shorts>;
using Expand = itk::OpenCLExpandImageFilter<Shorts, Shorts>;

auto ShrinkBy(const Extent & factors)
{
  return [=](auto & filter)
  { filter.SetShrinkFactors(Per<std::decay_t<decltype(filter.GetShrinkFactors())>>(factors)); };
}

auto ExpandBy(const Extent & factors)
{
  return [=](auto & filter)
  { filter.SetExpandFactors(Per<std::decay_t<decltype(filter.GetExpandFactors())>>(factors)); };
}

TEST(Shrink, EqualsITK)
{
  for (const Extent & factors : { Extent{ 2, 2, 2 }, Extent{ 1, 5, 3 }, Extent{ 4, 3, 1 } })
  {
    ExpectGridParity<itk::OpenCLShrinkImageFilter<Shorts, Shorts>>(ShrinkBy(factors));
  }
}

TEST(Shrink, BreaksTiesAsITKDoes)
{
  std::vector<std::vector<std::int64_t>> sizes;
  for (std::int64_t length = 30; length > 4; length -= 2)
  {
    sizes.insert(sizes.end(), 2, { length, length + 2, 34 - length });
  }
  ExpectParity<itk::OpenCLShrinkImageFilter<Shorts, Shorts>>(ShrinkBy({ 2, 2, 2 }), ParityOptions().On(sizes));
}

TEST(BinShrink, EqualsITK)
{
  ExpectGridParity<Bins>(ShrinkBy({ 2, 2, 2 }));
  ExpectGridParity<Bins>(ShrinkBy({ 3, 4, 1 }));
  ExpectGridParity<itk::OpenCLBinShrinkImageFilter<Colours, Colours>>(ShrinkBy({ 2, 3 }));
}

TEST(BinShrink, SumsLargeBinsExactly)
{
  ExpectParity<Bins>(ShrinkBy({ 20, 19, 18 }), ParityOptions(Values(30000, 32767)).On({ { 70, 60, 50 } }));
}

TEST(Expand, TruncatesAsITKDoes)
{
  ExpectGridParity<Expand>(ExpandBy({ 3, 2, 3 }));
  ExpectGridParity<itk::OpenCLExpandImageFilter<Longs, Longs>>(ExpandBy({ 3, 1, 2, 3 }));
}

TEST(Expand, InterpolatesEachComponent)
{
  using Vectors = itk::Image<itk::Vector<float, 2>, 2>;
  ExpectGridParity<itk::OpenCLExpandImageFilter<Vectors, Vectors>>(ExpandBy({ 2, 5 }));
}

TEST(Scaling, RunsWithoutDoublePrecision)
{
  ExpectToRunWithoutDouble<Bins>(ShrinkBy({ 3, 2, 2 }));
  ExpectToRunWithoutDouble<Expand>(ExpandBy({ 3, 2, 2 }));
}

TEST(Expand, TakesTheNearestNeighbour)
{
  ParityOptions exact;
  exact.Bound = Tolerance();
  ExpectGridParity<Expand>(
    [](auto & filter)
    {
      ExpandBy({ 3, 1, 2 })(filter);
      filter.SetInterpolator(itk::NearestNeighborInterpolateImageFunction<Shorts>::New());
    },
    exact);
}
} // namespace
} // namespace test
