#include "Elements.h"
#include "Parity.h"
#include "itkOpenCLGrayscaleDilateImageFilter.h"
#include "itkOpenCLGrayscaleErodeImageFilter.h"

namespace test
{
namespace
{
using Flat2 = itk::FlatStructuringElement<2>;
using Flat3 = itk::FlatStructuringElement<3>;
using Volume = itk::Image<short, 3>;
using Slice = itk::Image<float, 2>;
using Dilate = itk::OpenCLGrayscaleDilateImageFilter<Volume, Volume, Flat3>;
using Erode = itk::OpenCLGrayscaleErodeImageFilter<Slice, Slice, Flat2>;
using Algorithm = itk::MathematicalMorphologyEnums::Algorithm;

template <typename TKernel>
auto WithBoundary(const TKernel & kernel)
{
  return [kernel](auto & filter)
  {
    WithBasic(kernel)(filter);
    filter.SetBoundary(450);
  };
}

TEST(GrayscaleDilate, EqualsITKWithABall)
{
  ExpectParity<Dilate>(WithBasic(Flat3::Ball({ 3, 2, 2 })));
  ExpectParity<Dilate>(WithKernel(Flat3::Ball({ 3, 2, 2 })), NotThin());
  ExpectParity<Dilate>(WithBasic(Flat3::Cross({ 0, 0, 0 })), AnyBits());
  ExpectParity<Dilate>([](auto &) {}, NotThin());
}

TEST(GrayscaleDilate, EqualsITKWithALopsidedElement)
{
  // Its middle and last planes are empty.
  Flat3 kernel = Lopsided<3>({ 2, 1, 2 });
  std::fill_n(kernel.Begin() + kernel.GetStride(2) * 2, kernel.GetStride(2), false);
  std::fill_n(kernel.Begin() + kernel.GetStride(2) * 4, kernel.GetStride(2), false);
  ExpectParity<Dilate>(WithBoundary(kernel));
}

TEST(GrayscaleDilate, EqualsITKWithALargeBox)
{
  ExpectParity<Dilate>(WithBoundary(Flat3::Box({ 16, 1, 2 })));
  ExpectParity<Dilate>(WithKernel(Flat3::Box({ 0, 17, 1 })), NotThin(AnyBits(), 16));
}

TEST(GrayscaleDilate, TakesLongThinImages)
{
  const auto options = ParityOptions().On({ { 1, 2, 65537 }, { 2, 65537, 1 }, { 65537, 1, 2 } });
  ExpectParity<Dilate>(WithBasic(Flat3::Cross({ 1, 1, 1 })), options);
  ExpectParity<Dilate>(WithBasic(Flat3::Box({ 16, 0, 0 })), options);
}

TEST(GrayscaleErode, EqualsITKWithSmallElements)
{
  ExpectParity<Erode>(WithBasic(Flat2::Annulus({ 4, 3 }, 1)), AnyBits());
  ExpectParity<Erode>(WithBoundary(Flat2::Box({ 1, 2 })));
}

TEST(GrayscaleErode, EqualsITKWithLargeElements)
{
  ExpectParity<Erode>(WithBoundary(Flat2::Ball({ 17, 4 })));
  ExpectParity<Erode>(WithBasic(Lopsided<2>({ 16, 2 })), AnyBits());
}

TEST(GrayscaleErode, TakesElementsWiderThanTheImage)
{
  const auto options = ParityOptions().On({ { 128, 128 }, { 7, 5 } });
  ExpectParity<Erode>(
    [](auto & filter)
    {
      filter.SetRadius({ 300, 70 });
      filter.SetAlgorithm(Algorithm::VHGW);
    },
    options);
  ExpectParity<Erode>(WithBasic(Flat2::Cross({ 300, 30 })), ParityOptions().On({ { 40, 36 }, { 1, 9 } }));
}

TEST(GrayscaleErode, FollowsTheAlgorithm)
{
  // Only two of the algorithms see the pixel that is taken out of the box.
  Flat2 notched = Flat2::Box({ 2, 1 });
  notched[0] = false;
  for (const Algorithm algorithm : { Algorithm::BASIC, Algorithm::HISTO, Algorithm::ANCHOR, Algorithm::VHGW })
  {
    ExpectParity<Erode>(
      [&](auto & filter)
      {
        filter.SetKernel(notched);
        filter.SetAlgorithm(algorithm);
      },
      ParityOptions().On({ { 33, 21 } }));
  }
}

TEST(GrayscaleErode, TakesAPolygonOnlyByItsPixels)
{
  const auto filter = Erode::New();
  filter->SetInput(MakeImage<Slice>({ 20, 20 }));
  filter->SetKernel(Flat2::Polygon({ 5, 5 }, 6));
  EXPECT_ERROR(filter->Update(), "HISTO takes any element");
  ExpectParity<Erode>(
    [](auto & other)
    {
      other.SetKernel(Flat2::Polygon({ 5, 5 }, 6));
      other.SetAlgorithm(Algorithm::HISTO);
    },
    NotThin());
}

TEST(GrayscaleErode, NeedsNeitherGroupsNorLocalMemory)
{
  const auto image = MakeImage<Slice>({ 70, 45 });
  const auto cpu = Erode::CPUFilterType::New();
  cpu->SetInput(image);
  cpu->SetRadius(16);
  for (const std::uint64_t localMemory : { 0, 32 << 10 })
  {
    const auto device = Erode::New();
    device->SetContext(NewContext(
      [&](Capabilities & can)
      {
        ActAsGpu(can);
        can.LocalMemory = localMemory;
        can.MaximumGroupSize = 1;
      }));
    device->SetInput(image);
    device->SetRadius(16);
    EXPECT_SAME(Result(device), Result(cpu));
  }
}

TEST(GrayscaleErode, CountsNaNAsAboveInfinity)
{
  const auto image = MakeImage<Slice>({ 9, 9 });
  image->SetPixel({ 1, 1 }, -NAN);
  image->SetPixel({ 4, 7 }, INFINITY);
  image->SetPixel({ 7, 6 }, -INFINITY);
  const auto device = Erode::New();
  device->SetInput(image);
  const Picture result = Result(device);
  image->SetPixel({ 1, 1 }, INFINITY);

  const auto cpu = Erode::CPUFilterType::New();
  cpu->SetInput(image);
  cpu->SetAlgorithm(Algorithm::BASIC);
  EXPECT_SAME(result, Result(cpu));
}
} // namespace
} // namespace test
