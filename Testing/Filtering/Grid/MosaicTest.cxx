#include "GridFilters.h"

namespace test
{
namespace
{
using Slice = itk::Image<short, 2>;
using Vectors = itk::VectorImage<unsigned char, 2>;

/** A further input of another size. */
template <typename TImage>
typename TImage::Pointer Other(const Size & size, PixelFormat pixel = { ScalarType::Int16 })
{
  return ToImage<TImage>(Generate(Awkward(size, pixel), Values(), 5));
}

TEST(Paste, EqualsITKAlsoWhereTheSourceOverhangs)
{
  for (const itk::IndexValueType shift : { -2, 3 })
  {
    ExpectParity<itk::OpenCLPasteImageFilter<Shorts3>>(
      [&](auto & filter, Scene & scene)
      {
        const auto whole = filter.GetInput()->GetLargestPossibleRegion();
        auto region = whole;
        region.ShrinkByRadius(1);
        filter.SetSourceImage(scene.Image<Shorts3>());
        filter.SetSourceRegion(region);
        filter.SetDestinationIndex(whole.GetIndex() + itk::Offset<3>{ shift, 1, -shift });
      });
  }
}

TEST(Paste, TakesASliceOfAnotherTypeOrAConstant)
{
  const auto slice = Other<Bytes2>({ 9, 7 }, { ScalarType::UInt8 });
  ExpectParity<itk::OpenCLPasteImageFilter<Shorts3, Bytes2>>(
    [&](auto & filter)
    {
      filter.SetSourceImage(slice);
      filter.SetSourceRegion(slice->GetLargestPossibleRegion());
      filter.SetDestinationIndex(filter.GetInput()->GetLargestPossibleRegion().GetIndex() + itk::Offset<3>{ 1, 2, 3 });
      filter.SetDestinationSkipAxes(itk::FixedArray<bool, 3>(std::array{ false, true, false }));
    });
  ExpectParity<itk::OpenCLPasteImageFilter<Colours2>>(
    [](auto & filter)
    {
      filter.SetConstant(Colours2::PixelType(std::array<unsigned char, 3>{ 7, 8, 9 }.data()));
      filter.SetSourceRegion({ { 50, 50 }, { 6, 5 } });
      filter.SetDestinationIndex(filter.GetInput()->GetLargestPossibleRegion().GetIndex() + itk::Offset<2>{ 2, 1 });
    });
}

TEST(Paste, RefusesARegionOutsideTheSource)
{
  const Twins<itk::OpenCLPasteImageFilter<Shorts3>> twins(Sample({ 4, 4, 4 }), "SourceImage=@other");
  twins.Device->SetSourceRegion({ { 0, 2, 0 }, { 4, 3, 4 } });
  EXPECT_ERROR(twins.Ours(), "SourceRegion=0,2,0,4,3,4 is not valid");
}

TEST(JoinSeries, EqualsITK)
{
  ExpectParity<itk::OpenCLJoinSeriesImageFilter<Slice, Shorts3>>(std::pair("Origin=5 Spacing=0.5",
                                                                           [](auto & filter, Scene & scene)
                                                                           {
                                                                             filter.SetInput(1, scene.Image<Slice>());
                                                                             filter.SetInput(2, scene.Image<Slice>());
                                                                             filter.SetInput(3, filter.GetInput(1));
                                                                           }));
}

TEST(Tile, EqualsITKOnImagesOfSeveralSizes)
{
  const std::array others{ Other<Slice>({ 5, 90 }), Other<Slice>({ 70, 3 }), Other<Slice>({ 1, 1 }) };
  const auto giveOthers = [&](auto & filter)
  {
    for (const auto & other : others)
    {
      filter.PushBackInput(other);
    }
  };
  // The last has too few cells, and ITK leaves an image out.
  for (const char * layout : { "Layout=3,1,0", "Layout=5,2,1", "Layout=1,1,3" })
  {
    ExpectParity<itk::OpenCLTileImageFilter<Slice, Shorts3>>(std::pair(layout, giveOthers),
                                                             Of().On({ { 61, 47 }, { 1, 2 } }));
  }
  ExpectParity<itk::OpenCLTileImageFilter<Vectors, Vectors>>(
    std::pair("Layout=2,2", [](auto & filter, Scene & scene) { filter.SetInput(1, scene.Image<Vectors>()); }));
  const Twins<itk::OpenCLTileImageFilter<Slice, Shorts3>> unset(Sample({ 4, 4 }));
  EXPECT_ERROR(unset.Ours(), "only the last ");
}

TEST(CheckerBoard, EqualsITK)
{
  const auto giveOther = [](auto & filter, Scene & scene) { filter.SetInput2(scene.Image<Shorts3>()); };
  ExpectParity<itk::OpenCLCheckerBoardImageFilter<Shorts3>>(std::pair("CheckerPattern=4,3,2", giveOther),
                                                            Of().NoAxisUnder(4));
}

TEST(Orient, EqualsITK)
{
  using Direction = Shorts3::DirectionType;
  using Rows = std::array<double, 9>;
  const Direction turned(vnl_matrix<double>(Rows{ 0, -1, 0, 0, 0, 1, 1, 0, 0 }.data(), 3, 3));
  const Direction swapped(vnl_matrix<double>(Rows{ 0, 0, -1, 0, -1, 0, 1, 0, 0 }.data(), 3, 3));
  for (const bool usesImage : { true, false })
  {
    ExpectParity<itk::OpenCLOrientImageFilter<Shorts3, Shorts3>>(
      [&](auto & filter)
      {
        filter.SetUseImageDirection(usesImage);
        filter.SetDesiredCoordinateDirection(usesImage ? turned : swapped);
      });
  }
}

TEST(ChangeInformation, EqualsITK)
{
  using Change = itk::OpenCLChangeInformationImageFilter<Shorts3>;
  const auto giveValues = [](auto & filter)
  {
    filter.SetOutputSpacing(Shorts3::SpacingType(3));
    filter.SetOutputOrigin(Shorts3::PointType(-4));
    filter.SetOutputOffset(itk::Offset<3>{ 5, -60, 0 });
  };
  // ITK asks the reference for the output's region.
  const auto reference = Other<Shorts3>({ 9, 8, 7 });
  reference->SetRegions(reference->GetLargestPossibleRegion().GetSize());
  const auto giveReference = [&](auto & filter)
  {
    filter.SetReferenceImage(reference);
    filter.UseReferenceImageOn();
    filter.ChangeAll();
  };
  ExpectParity<Change>(std::pair("ChangeSpacing=true ChangeRegion=true CenterImage=true", giveValues));
  ExpectParity<Change>(std::pair("ChangeOrigin=true ChangeDirection=true", giveValues));
  const Twins<Change> twins(Generate(Plain({ 9, 8, 7 }, { ScalarType::Int16 }), Values()), giveReference);
  twins.ExpectSame();
}
} // namespace
} // namespace test
