#include "Elements.h"
#include "Parity.h"
#include "itkOpenCLRankImageFilter.h"

namespace test
{
namespace
{
using Flat2 = itk::FlatStructuringElement<2>;
using Volume = itk::Image<unsigned char, 3>;
using Slice = itk::Image<float, 2>;
using Rank3 = itk::OpenCLRankImageFilter<Volume, Volume>;
using Rank2 = itk::OpenCLRankImageFilter<Slice, Slice>;

template <typename TKernel>
auto With(const TKernel & kernel, float rank)
{
  return [=](auto & filter)
  {
    filter.SetKernel(kernel);
    filter.SetRank(rank);
  };
}

TEST(Rank, EqualsITK)
{
  ExpectParity<Rank3>([](auto &) {}, NotThin(AnyBits()));
  ExpectParity<Rank3>(With(itk::FlatStructuringElement<3>::Ball({ 2, 1, 2 }), 0.7F), NotThin());
  for (const float rank : { 0.0F, 0.1F, 1.0F })
  {
    ExpectParity<Rank2>(With(Flat2::Box({ 3, 1 }), rank), NotThin(AnyBits()));
  }
}

TEST(Rank, TakesALopsidedElement)
{
  Flat2 kernel = Lopsided<2>({ 3, 2 });
  kernel[kernel.Size() / 2] = true;
  ExpectParity<Rank2>(With(kernel, 0.35F), NotThin());

  auto solid = Lopsided<3>({ 4, 1, 1 });
  solid[solid.Size() / 2] = true;
  for (const float rank : { 0.0F, 1.0F })
  {
    ExpectParity<Rank3>(With(solid, rank), NotThin(AnyBits()));
  }
}

TEST(Rank, TakesElementsWiderThanTheImage)
{
  ExpectParity<Rank2>(With(Flat2::Box({ 300, 20 }), 0.3F), ParityOptions().On({ { 19, 13 }, { 3, 9 } }));
}

TEST(Rank, EqualsSortingOnLongThinImages)
{
  // ITK's own result is wrong on these.
  for (const auto & size : { std::vector<std::int64_t>{ 1, 2, 65537 }, { 2, 65537, 1 }, { 65537, 1, 2 } })
  {
    const auto image = MakeImage<Volume>(size, AnyBits());
    const Picture input = Picture::Of(image.GetPointer());
    Picture expected(input.Info);
    for (std::size_t i = 0; i < input.Scalars(); ++i)
    {
      const auto at = image->ComputeIndex(static_cast<itk::OffsetValueType>(i));
      const Box pixel{ { at[0], at[1], at[2], 0 }, { 1, 1, 1, 1 } };
      const std::vector<char> bytes = input.Cropped(pixel.Padded({ 1, 1, 1, 0 }).Intersection(input.Region)).Bytes;
      std::vector<unsigned char> window(bytes.begin(), bytes.end());
      std::sort(window.begin(), window.end());
      expected.Set(i, window[(window.size() - 1) / 2]);
    }
    const auto filter = Rank3::New();
    filter->SetInput(image);
    EXPECT_SAME(Result(filter), expected);
  }
}

TEST(Rank, GivesTheHighestValueWhereTheElementMissesTheImage)
{
  const auto filter = Rank2::New();
  filter->SetInput(MakeImage<Slice>({ 1, 1 }));
  filter->SetKernel(Lopsided<2>({ 1, 1 }));
  EXPECT_EQ(Result(filter).At(0).As<float>(), std::numeric_limits<float>::max());
}
} // namespace
} // namespace test
