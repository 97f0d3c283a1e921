#include "SmoothingFilters.h"

namespace test
{
namespace
{
using Noise = itk::OpenCLNoiseImageFilter<Floats3, Floats3>;

/** Small differences between large values, and no flat boxes, where ITK's result is only its rounding error. */
Scalar Faint(double level, Random & random, ScalarType type)
{
  return Scalar(1000 + 4 * level + std::uniform_real_distribution<>(0, 8)(random)).CastTo(type);
}

TEST(Noise, SmallBoxesEqualITK)
{
  ExpectParity<Noise>("", Of(Faint).On({ { 33, 31, 29 }, { 261, 5, 4 }, { 5, 5, 1 } }));
  ExpectParity<Noise>();
}

TEST(Noise, LargeBoxesEqualITK)
{
  // A single pixel makes a flat box.
  ExpectParity<Noise>("Radius=5,0,1", Of(Faint).NoAxisUnder(2));
  ExpectParity<Noise>("Radius=300,9,1", Of(Faint).On({ { 17, 5, 2 } }));
}

TEST(Noise, DoublesRoundAsITKDoes)
{
  ExpectParity<itk::OpenCLNoiseImageFilter<Doubles2, Doubles2>>(
    "", Of(Values(1000, 1000.1)).On({ { 133, 131 }, { 7, 5 } }));
}

TEST(Noise, IsNeverNaNInAFlatBox)
{
  for (int step = 1; step < 50; ++step)
  {
    EXPECT_NEAR(
      After(Sample({ 3, 2, 2 }, { ScalarType::Float }, OneOf({ 0.1 * step })), "Noise Radius=6").At(0).As<double>(),
      0,
      1e-6);
  }
}

TEST(BoxSigma, EqualsITKInAPlane)
{
  ExpectParity<itk::OpenCLBoxSigmaImageFilter<Bytes2>>("Radius=9,4 | Radius=2", Values(0, 255));
  ExpectParity<itk::OpenCLBoxSigmaImageFilter<Bytes2>>("Radius=300", Of(AnyBits()).On({ { 128, 128 } }));
}

TEST(BoxSigma, OfOnePixelIsZero)
{
  const Picture sigmas = Twins<itk::OpenCLBoxSigmaImageFilter<Floats3>>(Sample({ 5, 4, 1 }), "Radius=0,0,2").Ours();
  EXPECT_EQ(std::count(sigmas.Bytes.begin(), sigmas.Bytes.end(), decltype(sigmas.Bytes)::value_type{}),
            20 * sizeof(float));
}

TEST(BoxSigma, RoundsSquaresOfFloatsAsITKDoes)
{
  ExpectParity<itk::OpenCLBoxSigmaImageFilter<Floats3>>("", Of(Faint).On({ { 33, 31, 29 }, { 5, 5, 1 } }));
}
} // namespace
} // namespace test
