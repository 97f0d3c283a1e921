#include "Elements.h"
#include "MorphologyFilters.h"

namespace test
{
namespace
{
// These filters are made of the same parts in ITK, so that one image type for all of them compiles much sooner.
using GreyOpening = itk::OpenCLGrayscaleMorphologicalOpeningImageFilter<Shorts3, Shorts3, Flat3>;
using GreyClosing = itk::OpenCLGrayscaleMorphologicalClosingImageFilter<Shorts3, Shorts3, Flat3>;

template <typename TFilter>
void ExpectParityWithEitherBorder()
{
  for (const Flat3 & kernel : { Lopsided<3>({ 2, 2, 1 }), Flat3::Ball({ 3, 2, 1 }), Flat3::Box({ 2, 4, 1 }) })
  {
    ExpectParity<TFilter>(With(kernel), Of(AnyBits()).On({ { 21, 17, 13 }, { 5, 5, 1 }, { 1, 1, 9 } }));
    ExpectParity<TFilter>(With(kernel, "SafeBorder=false"), Of(AnyBits()).On({ { 21, 17, 13 }, { 7, 5, 4 } }));
  }
}

TEST(GrayscaleMorphologicalOpening, EqualsITK)
{
  ExpectParityWithEitherBorder<GreyOpening>();
  ExpectParity<GreyOpening>(By(Algorithm::BASIC, "Shape=box Radius=2,4,1 SafeBorder=false"));
}

TEST(GrayscaleMorphologicalClosing, EqualsITK)
{
  ExpectParityWithEitherBorder<GreyClosing>();
  ExpectParity<itk::OpenCLGrayscaleMorphologicalClosingImageFilter<Shorts2, Shorts2, Flat2>>(
    "Shape=box Radius=300,20", Of().On({ { 128, 128 }, { 7, 5 } }));
}

TEST(TopHats, EqualITK)
{
  using BlackTopHat = itk::OpenCLBlackTopHatImageFilter<Shorts3, Floats3, Flat3>;
  ExpectParityWithEitherBorder<itk::OpenCLWhiteTopHatImageFilter<Shorts3, Shorts3, Flat3>>();
  ExpectParityWithEitherBorder<BlackTopHat>();
  ExpectParity<BlackTopHat>(std::pair(By(Algorithm::BASIC, With(Flat3::Polygon({ 2, 2, 2 }, 6))),
                                      [](auto & filter) { filter.ForceAlgorithmOn(); }));
}

TEST(MorphologicalGradient, EqualsITKWithEachAlgorithm)
{
  // They differ where the difference overflows the input's type, and where the element misses the image.
  using Gradient = itk::OpenCLMorphologicalGradientImageFilter<Shorts3, Floats3, Flat3>;
  ExpectParity<Gradient>(By(Algorithm::BASIC, With(Lopsided<3>({ 2, 2, 1 }))), AnyBits());
  ExpectParity<Gradient>(By(Algorithm::HISTO, With(Lopsided<3>({ 2, 2, 1 }))), Of(AnyBits()).NoAxisUnder(3));
  ExpectParity<Gradient>("| Shape=box Radius=2,4,1", Of(AnyBits()).NoAxisUnder(3));
}
} // namespace
} // namespace test
