#include "GridFilters.h"

namespace test
{
namespace
{
using Extract = itk::OpenCLExtractImageFilter<Longs4, Shorts3>;
using Region = itk::OpenCLRegionOfInterestImageFilter<Shorts3, Shorts3>;
using Strategy = itk::ExtractImageFilterEnums::DirectionCollapseStrategy;

/** The middle of a filter's input, without the axis `dropped`. */
template <typename TFilter>
auto Middle(const TFilter & filter, unsigned int dropped = Axes)
{
  auto region = filter.GetInput()->GetLargestPossibleRegion();
  for (unsigned int axis = 0; axis < region.GetImageDimension(); ++axis)
  {
    const auto size = region.GetSize(axis);
    region.SetIndex(axis, region.GetIndex(axis) + static_cast<itk::IndexValueType>(size / 5));
    region.SetSize(axis, axis == dropped ? 0 : size - size / 3);
  }
  return region;
}

TEST(Flip, EqualsITK)
{
  ExpectParity<itk::OpenCLFlipImageFilter<Shorts3>>("FlipAxes=true", Of().On({ { 131, 77, 3 }, { 67, 1, 129 } }));
  ExpectParity<itk::OpenCLFlipImageFilter<itk::VectorImage<unsigned char, 2>>>("FlipAxes=true");
}

TEST(PermuteAxes, EqualsITK)
{
  ExpectParity<itk::OpenCLPermuteAxesImageFilter<Longs4>>(
    "Order=3,0,1,2 | Order=0,3,2,1 | Order=1,2,3,0 | Order=0,1,2,3", AnyBits());
}

TEST(PermuteAxes, EqualsITKOverSeveralSquares)
{
  ExpectParity<itk::OpenCLPermuteAxesImageFilter<Longs4>>("Order=2,3,1,0",
                                                          Of(AnyBits()).On({ { 101, 2, 77, 3 }, { 64, 1, 32, 1 } }));
}

TEST(PermuteAxes, EqualsITKWhereRowsStartAnywhere)
{
  ExpectParity<itk::OpenCLPermuteAxesImageFilter<Shorts3>>("Order=2,1,0",
                                                           Of(AnyBits()).On({ { 70, 3, 127 }, { 33, 2, 49 } }));
}

TEST(PermuteAxes, TransposesBytes)
{
  ExpectParity<itk::OpenCLPermuteAxesImageFilter<Bytes2>>(
    "Order=1,0", Of(AnyBits()).On({ { 203, 131 }, { 128, 64 }, { 257, 126 }, { 26, 255 } }));
  ExpectParity<itk::OpenCLPermuteAxesImageFilter<itk::Image<signed char, 4>>>(
    "Order=2,3,1,0", Of(AnyBits()).On({ { 133, 3, 129, 1 }, { 25, 2, 28, 3 }, { 30, 3, 27, 3 } }));
}

TEST(PermuteAxes, TakesLongThinImages)
{
  ExpectParity<itk::OpenCLPermuteAxesImageFilter<Colours2>>("Order=1,0",
                                                            Of().On({ { 37, 29 }, { 65537, 1 }, { 2, 65537 } }));
}

TEST(RegionOfInterest, EqualsITKAndRefusesARegionOutsideTheInput)
{
  ExpectParity<Region>([](auto & filter) { filter.SetRegionOfInterest(Middle(filter)); });
  const Twins<Region> twins(Sample({ 4, 4, 4 }));
  twins.Device->SetRegionOfInterest({ { 0, 2, 0 }, { 4, 3, 4 } });
  EXPECT_THROW(twins.Ours(), itk::ExceptionObject);
}

TEST(Extract, DropsAnyAxisGivenAStrategy)
{
  const auto dropping = [](unsigned int axis, Strategy strategy)
  {
    return [=](auto & filter)
    {
      filter.SetExtractionRegion(Middle(filter, axis));
      filter.SetDirectionCollapseToStrategy(strategy);
    };
  };
  ExpectParity<Extract>(dropping(0, Strategy::DIRECTIONCOLLAPSETOSUBMATRIX));
  ExpectParity<Extract>(dropping(1, Strategy::DIRECTIONCOLLAPSETOIDENTITY));
  ExpectParity<Extract>(dropping(3, Strategy::DIRECTIONCOLLAPSETOGUESS));
  const Twins<Extract> twins(Sample({ 4, 4, 4, 4 }),
                             [](auto & filter) { filter.SetExtractionRegion(Middle(filter, 2)); });
  EXPECT_THROW(twins.Ours(), itk::ExceptionObject);
}
} // namespace
} // namespace test
