#include "GridParity.h"
#include "itkOpenCLCropImageFilter.h"
#include "itkOpenCLExtractImageFilter.h"
#include "itkOpenCLFlipImageFilter.h"
#include "itkOpenCLPermuteAxesImageFilter.h"
#include "itkOpenCLRegionOfInterestImageFilter.h"

namespace test
{
namespace
{
using Crop = itk::OpenCLCropImageFilter<Shorts, Shorts>;
using Volume = itk::OpenCLExtractImageFilter<Longs, Shorts>;
using Region = itk::OpenCLRegionOfInterestImageFilter<Shorts, Floats>;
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
  for (const bool aboutOrigin : { true, false })
  {
    ExpectGridParity<itk::OpenCLFlipImageFilter<Shorts>>(
      [=](auto & filter)
      {
        filter.SetFlipAxes(Per<itk::FixedArray<bool, 3>>({ aboutOrigin, !aboutOrigin, 1 }));
        filter.SetFlipAboutOrigin(aboutOrigin);
      });
  }
  ExpectGridParity<itk::OpenCLFlipImageFilter<Colours>>([](auto & filter) { filter.SetFlipAxes(true); });
}

TEST(PermuteAxes, EqualsITK)
{
  for (const Extent & order :
       { Extent{ 3, 0, 1, 2 }, Extent{ 0, 3, 2, 1 }, Extent{ 1, 2, 3, 0 }, Extent{ 0, 1, 2, 3 } })
  {
    ExpectGridParity<itk::OpenCLPermuteAxesImageFilter<Longs>>(
      [=](auto & filter) { filter.SetOrder(Per<itk::FixedArray<unsigned int, 4>>(order)); }, AnyBits());
  }
}

TEST(Flip, EqualsITKOverSeveralSquares)
{
  ExpectParity<itk::OpenCLFlipImageFilter<Shorts>>([](auto & filter) { filter.SetFlipAxes(true); },
                                                   ParityOptions().On({ { 131, 77, 3 }, { 67, 1, 129 } }));
}

TEST(PermuteAxes, EqualsITKOverSeveralSquares)
{
  ExpectParity<itk::OpenCLPermuteAxesImageFilter<Longs>>(
    [](auto & filter) {
      filter.SetOrder(Per<itk::FixedArray<unsigned int, 4>>({ 2, 3, 1, 0 }));
    },
    ParityOptions(AnyBits()).On({ { 101, 2, 77, 3 }, { 64, 1, 32, 1 } }));
}

TEST(PermuteAxes, EqualsITKWhereRowsStartAnywhere)
{
  ExpectParity<itk::OpenCLPermuteAxesImageFilter<Shorts>>(
    [](auto & filter) {
      filter.SetOrder(Per<itk::FixedArray<unsigned int, 3>>({ 2, 1, 0 }));
    },
    ParityOptions(AnyBits()).On({ { 70, 3, 127 }, { 33, 2, 49 } }));
}

TEST(PermuteAxes, TransposesBytes)
{
  ExpectParity<itk::OpenCLPermuteAxesImageFilter<itk::Image<unsigned char, 2>>>(
    [](auto & filter) {
      filter.SetOrder(Per<itk::FixedArray<unsigned int, 2>>({ 1, 0 }));
    },
    ParityOptions(AnyBits()).On({ { 203, 131 }, { 128, 64 }, { 257, 126 }, { 26, 255 } }));
  ExpectParity<itk::OpenCLPermuteAxesImageFilter<itk::Image<signed char, 4>>>(
    [](auto & filter) {
      filter.SetOrder(Per<itk::FixedArray<unsigned int, 4>>({ 2, 3, 1, 0 }));
    },
    ParityOptions(AnyBits()).On({ { 133, 3, 129, 1 }, { 25, 2, 28, 3 }, { 30, 3, 27, 3 } }));
}

TEST(PermuteAxes, TakesLongThinImages)
{
  ExpectParity<itk::OpenCLPermuteAxesImageFilter<Colours>>(
    [](auto & filter) {
      filter.SetOrder(Per<itk::FixedArray<unsigned int, 2>>({ 1, 0 }));
    },
    ParityOptions().On({ { 37, 29 }, { 65537, 1 }, { 2, 65537 } }));
}

TEST(RegionOfInterest, EqualsITK)
{
  ExpectGridParity<Region>([](auto & filter) { filter.SetRegionOfInterest(Middle(filter)); });
}

TEST(RegionOfInterest, RefusesARegionOutsideTheInput)
{
  const auto filter = Region::New();
  filter->SetInput(MakeImage<Shorts>({ 4, 4, 4 }));
  filter->SetRegionOfInterest({ { 0, 2, 0 }, { 4, 3, 4 } });
  EXPECT_THROW(filter->Update(), itk::ExceptionObject);
}

TEST(Crop, EqualsITK)
{
  ExpectGridParity<Crop>(
    [](auto & filter)
    {
      filter.SetLowerBoundaryCropSize({ 3, 0, 1 });
      filter.SetUpperBoundaryCropSize({ 1, 2, 0 });
    });
}

TEST(Extract, DropsAnyAxis)
{
  for (const auto & [axis, strategy] : { std::pair{ 0, Strategy::DIRECTIONCOLLAPSETOSUBMATRIX },
                                         std::pair{ 1, Strategy::DIRECTIONCOLLAPSETOIDENTITY },
                                         std::pair{ 3, Strategy::DIRECTIONCOLLAPSETOGUESS } })
  {
    ExpectGridParity<Volume>(
      [axis = axis, strategy = strategy](auto & filter)
      {
        filter.SetExtractionRegion(Middle(filter, axis));
        filter.SetDirectionCollapseToStrategy(strategy);
      });
  }
}

TEST(Extract, NeedsAStrategyToDropAnAxis)
{
  const auto filter = Volume::New();
  filter->SetInput(MakeImage<Longs>({ 4, 4, 4, 4 }));
  filter->SetExtractionRegion(Middle(*filter, 2));
  EXPECT_THROW(filter->Update(), itk::ExceptionObject);
}
} // namespace
} // namespace test
