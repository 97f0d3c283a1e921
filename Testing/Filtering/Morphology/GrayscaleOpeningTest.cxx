#include "Elements.h"
#include "Parity.h"
#include "itkOpenCLBlackTopHatImageFilter.h"
#include "itkOpenCLGrayscaleMorphologicalClosingImageFilter.h"
#include "itkOpenCLGrayscaleMorphologicalOpeningImageFilter.h"
#include "itkOpenCLMorphologicalGradientImageFilter.h"
#include "itkOpenCLWhiteTopHatImageFilter.h"

namespace test
{
namespace
{
// These filters are made of the same parts in ITK, so that one image type for all of them compiles much sooner.
using Flat = itk::FlatStructuringElement<2>;
using Slice = itk::Image<short, 2>;
using Floats = itk::Image<float, 2>;
using Algorithm = itk::MathematicalMorphologyEnums::Algorithm;

template <typename TFilter>
void ExpectParityWithEitherBorder()
{
  for (const Flat & kernel : { Lopsided<2>({ 2, 2 }), Flat::Ball({ 4, 3 }), Flat::Box({ 2, 5 }) })
  {
    for (const bool isSafe : { true, false })
    {
      SCOPED_TRACE(Text("radius ", kernel.GetRadius(), isSafe ? ", safe border" : ""));
      const auto setup = [&](auto & filter)
      {
        filter.SetKernel(kernel);
        filter.SetSafeBorder(isSafe);
      };
      ExpectParity<TFilter>(setup, isSafe ? AnyBits() : NotThin(AnyBits()));
    }
  }
}

TEST(GrayscaleMorphologicalOpening, EqualsITK)
{
  ExpectParityWithEitherBorder<itk::OpenCLGrayscaleMorphologicalOpeningImageFilter<Slice, Slice, Flat>>();
}

TEST(GrayscaleMorphologicalOpening, TakesThinImagesWithoutASafeBorder)
{
  ExpectParity<itk::OpenCLGrayscaleMorphologicalOpeningImageFilter<Slice, Slice, Flat>>(
    [](auto & filter)
    {
      WithBasic(Flat::Box({ 2, 5 }))(filter);
      filter.SafeBorderOff();
    });
}

TEST(GrayscaleMorphologicalClosing, EqualsITK)
{
  ExpectParityWithEitherBorder<itk::OpenCLGrayscaleMorphologicalClosingImageFilter<Slice, Slice, Flat>>();
}

TEST(GrayscaleMorphologicalClosing, TakesABoxWiderThanTheImage)
{
  ExpectParity<itk::OpenCLGrayscaleMorphologicalClosingImageFilter<Slice, Slice, Flat>>(
    WithKernel(Flat::Box({ 300, 20 })), ParityOptions().On({ { 128, 128 }, { 7, 5 } }));
}

TEST(WhiteTopHat, EqualsITK)
{
  ExpectParityWithEitherBorder<itk::OpenCLWhiteTopHatImageFilter<Slice, Slice, Flat>>();
}

TEST(BlackTopHat, EqualsITK)
{
  using TopHat = itk::OpenCLBlackTopHatImageFilter<Slice, Floats, Flat>;
  ExpectParityWithEitherBorder<TopHat>();
  ExpectParity<TopHat>(
    [](auto & filter)
    {
      filter.SetKernel(Flat::Polygon({ 4, 4 }, 4));
      filter.SetAlgorithm(Algorithm::BASIC);
      filter.ForceAlgorithmOn();
    });
}

TEST(MorphologicalGradient, EqualsITKWithEachAlgorithm)
{
  // They differ where the difference overflows the input's type, and where the element misses the image.
  using Gradient = itk::OpenCLMorphologicalGradientImageFilter<Slice, Floats, Flat>;
  for (const Algorithm algorithm : { Algorithm::BASIC, Algorithm::HISTO })
  {
    ExpectParity<Gradient>(
      [&](auto & filter)
      {
        filter.SetKernel(Lopsided<2>({ 2, 2 }));
        filter.SetAlgorithm(algorithm);
      },
      NotThin(AnyBits(), algorithm == Algorithm::BASIC ? 1 : 3));
  }
  ExpectParity<Gradient>(WithKernel(Flat::Box({ 2, 5 })), NotThin(AnyBits()));
  ExpectParity<Gradient>([](auto &) {}, NotThin());
}
} // namespace
} // namespace test
