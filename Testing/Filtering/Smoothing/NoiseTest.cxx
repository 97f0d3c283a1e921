#include "Parity.h"
#include "itkOpenCLBoxSigmaImageFilter.h"
#include "itkOpenCLNoiseImageFilter.h"

namespace test
{
namespace
{
using Floats = itk::Image<float, 3>;
using Bytes = itk::Image<unsigned char, 2>;
using Noise = itk::OpenCLNoiseImageFilter<Floats, Floats>;
using FloatSigma = itk::OpenCLBoxSigmaImageFilter<Floats>;
using ByteSigma = itk::OpenCLBoxSigmaImageFilter<Bytes>;

/** Small differences between large values, and no flat boxes, where ITK's result is only its rounding error. */
Scalar Faint(double level, Random & random, ScalarType type)
{
  return Scalar(1000 + 4 * level + std::uniform_real_distribution<>(0, 8)(random)).CastTo(type);
}

TEST(Noise, SmallBoxesEqualITK)
{
  ExpectParity<Noise>([](auto &) {}, ParityOptions(Faint).On({ { 33, 31, 29 }, { 261, 5, 4 }, { 5, 5, 1 } }));
  ExpectParity<Noise>();
}

TEST(Noise, LargeBoxesEqualITK)
{
  // A single pixel makes a flat box.
  ParityOptions options(Faint);
  options.ShortestAxis = 2;
  ExpectParity<Noise>([](auto & filter) { filter.SetRadius({ { 5, 0, 1 } }); }, options);
  ExpectParity<Noise>(
    [](auto & filter) {
      filter.SetRadius({ { 300, 9, 1 } });
    },
    ParityOptions(Faint).On({ { 17, 5, 2 } }));
}

TEST(Noise, DoublesRoundAsITKDoes)
{
  using Doubles = itk::Image<double, 2>;
  ExpectParity<itk::OpenCLNoiseImageFilter<Doubles, Doubles>>(
    [](auto &) {}, ParityOptions(Values(1000, 1000.1)).On({ { 133, 131 }, { 7, 5 } }));
}

TEST(Noise, IsNeverNaNInAFlatBox)
{
  const auto filter = Noise::New();
  filter->SetRadius(6);
  for (int step = 1; step < 50; ++step)
  {
    filter->SetInput(MakeImage<Floats>({ 3, 2, 2 }, Values(0.1 * step, 0.1 * step)));
    EXPECT_NEAR(Result(filter).At(0).As<double>(), 0, 1e-6);
  }
}

TEST(BoxSigma, SmallBoxesEqualITK)
{
  ExpectParity<ByteSigma>([](auto & filter) { filter.SetRadius(2); }, { Values(0, 255) });
}

TEST(BoxSigma, LargeBoxesEqualITK)
{
  ExpectParity<ByteSigma>([](auto & filter) { filter.SetRadius({ { 9, 4 } }); }, { Values(0, 255) });
  ExpectParity<ByteSigma>([](auto & filter) { filter.SetRadius(300); }, ParityOptions(AnyBits()).On({ { 128, 128 } }));
}

TEST(BoxSigma, RoundsSquaresOfFloatsAsITKDoes)
{
  ExpectParity<FloatSigma>([](auto &) {}, ParityOptions(Faint).On({ { 33, 31, 29 }, { 5, 5, 1 } }));
}
} // namespace
} // namespace test
