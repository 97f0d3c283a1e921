#include "Elements.h"
#include "MorphologyFilters.h"

namespace test
{
namespace
{
using Dilate3 = itk::OpenCLBinaryDilateImageFilter<Shorts3, Shorts3, Flat3>;
using Erode3 = itk::OpenCLBinaryErodeImageFilter<Shorts3, Shorts3, Flat3>;
using Dilate2 = itk::OpenCLBinaryDilateImageFilter<Bytes2, Bytes2, Flat2>;
using Erode2 = itk::OpenCLBinaryErodeImageFilter<Bytes2, Bytes2, Flat2>;
using Majority2 = itk::OpenCLBinaryMedianImageFilter<Shorts2, Floats2>;
using Majority3 = itk::OpenCLBinaryMedianImageFilter<Shorts3, Shorts3>;
const std::string Nines = " ForegroundValue=9 ";

/** Lopsided, in several parts, and without its centre. */
Flat2 Scattered()
{
  Flat2 kernel = Flat2::Box({ 2, 1 });
  for (unsigned int i = 0; i < kernel.Size(); ++i)
  {
    kernel[i] = i == 0 || i == 4 || i == 9 || i == 11;
  }
  return kernel;
}

TEST(BinaryDilate, KeepsOtherValues)
{
  ExpectParity<Dilate2>(With(Scattered(), Nines + "BackgroundValue=4"), Mask(9, 0.6, 3));
  ExpectParity<Dilate2>("Shape=cross Radius=0,2 BackgroundValue=9" + Nines, Mask(9, 0.6, 3));
  ExpectParity<Dilate3>("Radius=3,2,1" + Nines, Mask(9, 0.8, 3));
  itk::BinaryBallStructuringElement<float, 4> ball;
  ball.SetRadius(1);
  ball.CreateStructuringElement();
  ExpectParity<itk::OpenCLBinaryDilateImageFilter<Floats4, itk::Image<double, 4>, decltype(ball)>>(
    With(ball, "ForegroundValue=2.5"), Mask(2.5, 0.85, -0.5));
}

TEST(BinaryErode, KeepsOtherValues)
{
  ExpectParity<Erode3>("Radius=3,2,1" + Nines, Mask(9, 0.2, 3));
  ExpectParity<Erode2>(With(Scattered(), Nines + "BackgroundValue=4"), Mask(9, 0.4, 3));
  ExpectParity<Erode2>(With(Scattered(), Nines + "BackgroundValue=9"), Mask(9, 0.4, 3));
}

TEST(BinaryErode, TellsApartIntegersThatADoubleCannot)
{
  ExpectParity<itk::OpenCLBinaryErodeImageFilter<Longs2, Longs2, Flat2>>("", Mask(INT64_MAX, 0.3, INT64_MAX - 1));
}

TEST(BinaryMorphology, FollowsBoundaryToForeground)
{
  ExpectParity<Dilate3>("Radius=3,2,1 BoundaryToForeground=true" + Nines, Mask(9, 0.9));
  ExpectParity<Erode3>("Radius=3,2,1 BoundaryToForeground=false" + Nines, Mask(9, 0.1));
}

TEST(BinaryMorphology, TakesElementsWiderThanAWordAndThanTheImage)
{
  ExpectParity<Dilate2>("Radius=37,3 | Radius=300 Shape=cross",
                        Of(Mask(255, 0.995)).On({ { 128, 128 }, { 7, 5 }, { 1, 9 } }));
  ExpectParity<Erode2>("Radius=16,1 Shape=box", Mask(255, 0.02));
}

TEST(BinaryMorphology, TakesLongThinUniformAndEmptyMasks)
{
  ExpectParity<Dilate3>("Radius=3,2,1" + Nines, Of(Mask(9, 0.9)).On(LongAndThin));
  ExpectParity<Dilate3>("Radius=3,2,1" + Nines, Values(0, 0));
  ExpectParity<Erode3>("Radius=3,2,1" + Nines, Values(9, 9));
}

TEST(BinaryMorphologicalClosing, EqualsITK)
{
  using Closing = itk::OpenCLBinaryMorphologicalClosingImageFilter<Bytes2, Bytes2, Flat2>;
  for (const Flat2 & kernel : { Flat2::Ball({ 3, 2 }), Scattered() })
  {
    ExpectParity<Closing>(With(kernel, Nines), Mask(9, 0.65, 3));
    ExpectParity<Closing>(With(kernel, Nines + "SafeBorder=false"), Mask(9, 0.65, 3));
  }
  ExpectParity<Closing>("ForegroundValue=0", Mask(9, 0.35, 3));
  ExpectParity<itk::OpenCLBinaryMorphologicalClosingImageFilter<Shorts3, Shorts3, Flat3>>("Radius=3,2,1" + Nines,
                                                                                          Mask(9, 0.75, 3));
}

TEST(BinaryMorphologicalOpening, EqualsITK)
{
  using Opening = itk::OpenCLBinaryMorphologicalOpeningImageFilter<Bytes2, Bytes2, Flat2>;
  for (const Flat2 & kernel : { Flat2::Ball({ 2, 2 }), Scattered() })
  {
    ExpectParity<Opening>(With(kernel, Nines + "BackgroundValue=4"), Mask(9, 0.4, 3));
    ExpectParity<Opening>(With(kernel, Nines + "BackgroundValue=9"), Mask(9, 0.4, 3));
  }
  ExpectParity<itk::OpenCLBinaryMorphologicalOpeningImageFilter<Shorts3, Shorts3, Flat3>>("Radius=3,2,1" + Nines,
                                                                                          Mask(9, 0.25, 3));
}

TEST(BinaryMedian, EqualsITK)
{
  const std::string values = Nines + "BackgroundValue=-4";
  ExpectParity<Majority2>("Radius=3,2" + values + "| Radius=0,2" + values + "| Radius=0" + values, Mask(9, 0.5, 3));
}

TEST(BinaryMedian, CountsPastEightAndSixteenBits)
{
  ExpectParity<Majority2>("Radius=300,20" + Nines, Of(Mask(9)).On({ { 19, 13 }, { 1, 9 } }));
  ExpectParity<Majority3>("Radius=150,150,1" + Nines, Of(Mask(9, 0.4)).On({ { 4, 3, 5 } }));
}

TEST(BinaryMedian, TakesLongThinImages)
{
  ExpectParity<Majority3>(Nines, Of(Mask(9)).On(LongAndThin));
}
} // namespace
} // namespace test
