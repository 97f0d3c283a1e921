#include "Parity.h"
#include "itkBinaryBallStructuringElement.h"
#include "itkFlatStructuringElement.h"
#include "itkOpenCLBinaryDilateImageFilter.h"
#include "itkOpenCLBinaryErodeImageFilter.h"
#include "itkOpenCLBinaryMorphologicalClosingImageFilter.h"
#include "itkOpenCLBinaryMorphologicalOpeningImageFilter.h"

namespace test
{
namespace
{
using Flat2 = itk::FlatStructuringElement<2>;
using Flat3 = itk::FlatStructuringElement<3>;
using Volume = itk::Image<unsigned char, 3>;
using Slice = itk::Image<short, 2>;
using Dilate3 = itk::OpenCLBinaryDilateImageFilter<Volume, Volume, Flat3>;
using Erode3 = itk::OpenCLBinaryErodeImageFilter<Volume, Volume, Flat3>;
using Dilate2 = itk::OpenCLBinaryDilateImageFilter<Slice, Slice, Flat2>;
using Erode2 = itk::OpenCLBinaryErodeImageFilter<Slice, Slice, Flat2>;
using Closing2 = itk::OpenCLBinaryMorphologicalClosingImageFilter<Slice, Slice, Flat2>;
using Opening2 = itk::OpenCLBinaryMorphologicalOpeningImageFilter<Slice, Slice, Flat2>;

const auto Ball3 = [](auto & filter) { filter.SetKernel(Flat3::Ball({ 3, 2, 1 })); };

/** Lopsided, in several pieces, and without its centre. */
Flat2 Scattered()
{
  Flat2 kernel = Flat2::Box({ 2, 1 });
  for (unsigned int i = 0; i < kernel.Size(); ++i)
  {
    kernel[i] = i == 0 || i == 4 || i == 9 || i == 11;
  }
  return kernel;
}

auto With(const Flat2 & kernel, short background)
{
  return [=](auto & filter)
  {
    filter.SetKernel(kernel);
    filter.SetForegroundValue(9);
    filter.SetBackgroundValue(background);
  };
}

TEST(BinaryDilate, EqualsITK)
{
  ExpectParity<Dilate3>(Ball3, Mask(255, 0.8, 3));
  ExpectParity<Dilate2>(With(Scattered(), -4), Mask(9, 0.6, 3));
  ExpectParity<Dilate2>(With(Flat2::Cross({ 0, 2 }), 9), Mask(9, 0.6, 3));

  using Input = itk::Image<float, 4>;
  using Ball = itk::BinaryBallStructuringElement<float, 4>;
  ExpectParity<itk::OpenCLBinaryDilateImageFilter<Input, itk::Image<double, 4>, Ball>>(
    [](auto & filter)
    {
      Ball ball;
      ball.SetRadius(1);
      ball.CreateStructuringElement();
      filter.SetKernel(ball);
      filter.SetForegroundValue(2.5F);
    },
    Mask(2.5, 0.85, -0.5));
}

TEST(BinaryErode, EqualsITK)
{
  ExpectParity<Erode3>(Ball3, Mask(255, 0.2, 3));
  ExpectParity<Erode2>(With(Scattered(), -4), Mask(9, 0.4, 3));
  ExpectParity<Erode2>(With(Scattered(), 9), Mask(9, 0.4, 3));
}

TEST(BinaryErode, TellsApartIntegersThatADoubleCannot)
{
  using Wide = itk::Image<std::uint64_t, 2>;
  constexpr auto highest = std::numeric_limits<std::uint64_t>::max();
  ExpectParity<itk::OpenCLBinaryErodeImageFilter<Wide, Wide, Flat2>>([](auto &) {}, Mask(highest, 0.3, highest - 1));
}

TEST(BinaryMorphology, FollowsBoundaryToForeground)
{
  const auto flipped = [](auto & filter)
  {
    Ball3(filter);
    filter.SetBoundaryToForeground(!filter.GetBoundaryToForeground());
  };
  ExpectParity<Dilate3>(flipped, Mask(255, 0.9));
  ExpectParity<Erode3>(flipped, Mask(255, 0.1));
}

TEST(BinaryMorphology, TakesElementsWiderThanAWordAndThanTheImage)
{
  const auto sparse = ParityOptions(Mask(9, 0.995)).On({ { 128, 128 }, { 7, 5 }, { 1, 9 } });
  ExpectParity<Dilate2>(With(Flat2::Ball({ 37, 3 }), 0), sparse);
  ExpectParity<Dilate2>(With(Flat2::Cross({ 300, 300 }), 0), sparse);
  ExpectParity<Erode2>(With(Flat2::Box({ 16, 1 }), 0), Mask(9, 0.02));
}

TEST(BinaryMorphology, TakesLongThinUniformAndEmptyMasks)
{
  ExpectParity<Dilate3>(Ball3, ParityOptions(Mask(255, 0.9)).On({ { 1, 2, 65537 }, { 2, 65537, 1 }, { 65537, 1, 2 } }));
  ExpectParity<Dilate3>(Ball3, Values(0, 0));
  ExpectParity<Erode3>(Ball3, Values(255, 255));
}

TEST(BinaryMorphologicalClosing, EqualsITK)
{
  ExpectParity<itk::OpenCLBinaryMorphologicalClosingImageFilter<Volume, Volume, Flat3>>(Ball3, Mask(255, 0.75, 3));
  for (const bool isSafe : { true, false })
  {
    for (const Flat2 & kernel : { Flat2::Ball({ 3, 2 }), Scattered() })
    {
      ExpectParity<Closing2>(
        [&](auto & filter)
        {
          filter.SetKernel(kernel);
          filter.SetForegroundValue(9);
          filter.SetSafeBorder(isSafe);
        },
        Mask(9, 0.65, 3));
    }
  }
  ExpectParity<Closing2>([](auto & filter) { filter.SetForegroundValue(0); }, Mask(9, 0.35, 3));
}

TEST(BinaryMorphologicalOpening, EqualsITK)
{
  ExpectParity<itk::OpenCLBinaryMorphologicalOpeningImageFilter<Volume, Volume, Flat3>>(Ball3, Mask(255, 0.25, 3));
  for (const short background : std::array<short, 2>{ -4, 9 })
  {
    ExpectParity<Opening2>(With(Flat2::Ball({ 2, 2 }), background), Mask(9, 0.4, 3));
    ExpectParity<Opening2>(With(Scattered(), background), Mask(9, 0.4, 3));
  }
}
} // namespace
} // namespace test
