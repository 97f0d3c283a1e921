#include "Chain.h"
#include "Parity.h"
#include "Shapes.h"
#include "itkOpenCLGrayscaleFillholeImageFilter.h"
#include "itkOpenCLHMaximaImageFilter.h"
#include "itkOpenCLHMinimaImageFilter.h"
#include "itkOpenCLReconstructionByDilationImageFilter.h"
#include "itkOpenCLReconstructionByErosionImageFilter.h"
#include "itkOpenCLRegionalMaximaImageFilter.h"
#include "itkOpenCLRegionalMinimaImageFilter.h"

namespace test
{
namespace
{
using Shorts = itk::Image<short, 3>;
using Floats = itk::Image<float, 4>;
using Longs = itk::Image<std::int64_t, 2>;

/** Random values from 0 to `highest` that depend only on the pixel's number, so that two images can share them. With
 * `gap`, all but every 97th pixel have that value instead. */
Content Numbered(std::int64_t pixels, std::uint64_t highest, const std::optional<Scalar> & gap = {})
{
  return [=, next = std::make_shared<std::int64_t>(0)](double, Random &, ScalarType)
  {
    const std::uint64_t number = (*next)++ % pixels;
    const std::uint64_t bits = number * 0x9E3779B97F4A7C15U;
    return gap && number % 97 != 0 ? *gap : Scalar((bits ^ bits >> 29) * 0xBF58476D1CE4E5B9U / (UINT64_MAX / highest));
  };
}

template <typename TFilter>
void ExpectReconstruction(const std::vector<std::int64_t> & size, std::uint64_t highest, const Scalar & gap)
{
  const std::int64_t pixels = Plain(size).Largest.Pixels();
  for (const bool isFullyConnected : { false, true })
  {
    ExpectParity<TFilter>(
      [&](auto & filter, Scene & scene)
      {
        filter.SetMaskImage(scene.Image<typename TFilter::OutputImageType>(Numbered(pixels, highest)));
        filter.SetFullyConnected(isFullyConnected);
        filter.SetUseInternalCopy(isFullyConnected);
      },
      ParityOptions(Numbered(pixels, highest, gap)).On({ size }));
  }
}

TEST(Reconstruction, EqualsITK)
{
  ExpectReconstruction<itk::OpenCLReconstructionByDilationImageFilter<Shorts, Shorts>>({ 33, 31, 29 }, 1000, -5);
  ExpectReconstruction<itk::OpenCLReconstructionByErosionImageFilter<Shorts, Shorts>>({ 33, 31, 29 }, 6, SHRT_MAX);
  // Many of these share their upper 32 bits, and double holds few of those.
  for (const std::uint64_t highest : { std::uint64_t{ 1 } << 34, std::uint64_t{ 1 } << 62 })
  {
    ExpectReconstruction<itk::OpenCLReconstructionByErosionImageFilter<Longs, Longs>>({ 133, 131 }, highest, INT64_MAX);
  }
}

TEST(Reconstruction, RefusesAMarkerOnTheWrongSideOfTheMask)
{
  const Picture input = Generate(Plain({ 20, 10, 5 }, { ScalarType::Int16 }));
  EXPECT_ERROR(Chain(input, "Add Constant=1 ReconstructionByDilation MaskImage=input").Result(),
               "nowhere above MaskImage");
  EXPECT_ERROR(Chain(input, "Subtract Constant=1 ReconstructionByErosion MaskImage=input").Result(),
               "nowhere below MaskImage");
  EXPECT_ERROR(Chain(input, "Cast Type=float ReconstructionByErosion MaskImage=input").Result(),
               "the marker is float, but MaskImage is int16");
  EXPECT_ERROR(Chain(input, "HMinima Height=-1").Result(), "Height=-1 is not valid");
}

TEST(HExtrema, EqualITK)
{
  for (const bool isFullyConnected : { false, true })
  {
    const auto setup = [=](auto & filter)
    {
      filter.SetHeight(isFullyConnected ? 20000 : 150);
      filter.SetFullyConnected(isFullyConnected);
    };
    const Content content = isFullyConnected ? AnyBits() : Values();
    ExpectParity<itk::OpenCLHMaximaImageFilter<Shorts, Shorts>>(setup, content);
    ExpectParity<itk::OpenCLHMinimaImageFilter<Shorts, Shorts>>(setup, content);
    ExpectParity<itk::OpenCLHMinimaImageFilter<Floats, Floats>>(setup);
  }
}

TEST(GrayscaleFillhole, EqualsITK)
{
  for (const bool isFullyConnected : { false, true })
  {
    const auto setup = [=](auto & filter) { filter.SetFullyConnected(isFullyConnected); };
    ExpectParity<itk::OpenCLGrayscaleFillholeImageFilter<Shorts, Shorts>>(setup);
    ExpectParity<itk::OpenCLGrayscaleFillholeImageFilter<Longs, Longs>>(setup, AnyBits());
  }
}

TEST(GrayscaleFillhole, FloodsASnakeInFewLaunches)
{
  Picture snake = Snake({ 103, 67, 35 }, ScalarType::Int16, 0, 900);
  Random random(1);
  for (std::size_t i = 0; i < snake.Scalars(); ++i)
  {
    snake.Set(i, snake.At(i).As<std::uint64_t>() + (snake.At(i) == Scalar(0) ? random() % 500 : 0));
  }
  snake.Set(103 * 68, 600);
  const Traffic traffic;
  EXPECT_SAME(Chain(snake, "GrayscaleFillhole").Result(), Snake({ 103, 67, 35 }, ScalarType::Int16, 600, 900));
  EXPECT_LT(traffic().Launches, 200U);
}

TEST(HExtrema, TakeNaNAndInfinities)
{
  const float infinity = std::numeric_limits<float>::infinity();
  const std::array<float, 7> before{ -infinity, 3, 1, std::nanf(""), 0, infinity, -0.0F };
  const std::array<float, 7> after{ -infinity, 3, 3, std::nanf(""), 5, infinity, 5 };
  const auto row = [](const auto & values) {
    return Drawn({ 7, 1 }, ScalarType::Float, [&](auto x, auto, auto) { return values.at(x); });
  };
  EXPECT_SAME(Chain(row(before), "HMinima Height=5").Result(), row(after));
}

TEST(RegionalExtrema, EqualITK)
{
  for (const bool flag : { false, true })
  {
    const auto setup = [=](auto & filter)
    {
      filter.SetForegroundValue(4);
      filter.SetBackgroundValue(9);
      filter.SetFullyConnected(flag);
    };
    // Few values make wide plateaus.
    ExpectParity<itk::OpenCLRegionalMaximaImageFilter<Shorts, Shorts>>(
      [&](auto & filter)
      {
        setup(filter);
        filter.SetFlatIsMaxima(flag);
      },
      Values(0, 4));
    ExpectParity<itk::OpenCLRegionalMinimaImageFilter<Shorts, Shorts>>(
      [&](auto & filter)
      {
        setup(filter);
        filter.SetFlatIsMinima(!flag);
      },
      Values(-9, 9));
  }
}

TEST(RegionalExtrema, FindTheLeakAtTheEndOfASnake)
{
  Picture snake = Snake({ 103, 67, 35 }, ScalarType::Int16, 1, 2);
  const std::string steps = "RegionalMinima ForegroundValue=1 BackgroundValue=2 Type=int16";
  EXPECT_SAME(Chain(snake, steps).Result(), snake);
  snake.Set(103 * 68, 0);
  Picture leak = Snake({ 103, 67, 35 }, ScalarType::Int16, 2, 2);
  leak.Set(103 * 68, 1);
  EXPECT_SAME(Chain(snake, steps).Result(), leak);
}
} // namespace
} // namespace test
