#include "Shapes.h"
#include "WatershedsFilters.h"

namespace test
{
namespace
{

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
void ExpectReconstruction(const Size & size, std::uint64_t highest, const Scalar & gap)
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
      Of(Numbered(pixels, highest, gap)).On({ size }));
  }
}

TEST(Reconstruction, EqualsITK)
{
  ExpectReconstruction<itk::OpenCLReconstructionByDilationImageFilter<Shorts3, Shorts3>>({ 33, 31, 29 }, 1000, -5);
  ExpectReconstruction<itk::OpenCLReconstructionByErosionImageFilter<Shorts3, Shorts3>>({ 33, 31, 29 }, 6, SHRT_MAX);
  // Many of these share their upper 32 bits, and double holds few of those.
  for (const std::uint64_t highest : { std::uint64_t{ 1 } << 34, std::uint64_t{ 1 } << 62 })
  {
    ExpectReconstruction<itk::OpenCLReconstructionByErosionImageFilter<Longs2, Longs2>>(
      { 133, 131 }, highest, INT64_MAX);
  }
}

TEST(Reconstruction, RefusesAMarkerOnTheWrongSideOfTheMask)
{
  const Picture input = Sample({ 20, 10, 5 }, { ScalarType::Int16 });
  EXPECT_ERROR(After(input, "Add Constant=1 ReconstructionByDilation MaskImage=@input"), "nowhere above MaskImage");
  EXPECT_ERROR(After(input, "Subtract Constant=1 ReconstructionByErosion MaskImage=@input"), "nowhere below MaskImage");
  EXPECT_ERROR(After(input, "Cast Type=float ReconstructionByErosion MaskImage=@input"),
               "the marker is float, but MaskImage is int16");
  EXPECT_ERROR(After(input, "HMaxima Height=-1"), "Height=-1 is not valid");
}

TEST(HMaxima, SaturatesAndTakesFourDimensions)
{
  ExpectParity<itk::OpenCLHMaximaImageFilter<Shorts3, Shorts3>>("Height=20000 FullyConnected=true", AnyBits());
  ExpectParity<itk::OpenCLHMaximaImageFilter<Floats4, Floats4>>("Height=150 | Height=150 FullyConnected=true");
}

TEST(GrayscaleFillhole, TakesIntegersThatADoubleCannotHold)
{
  ExpectParity<itk::OpenCLGrayscaleFillholeImageFilter<Longs2, Longs2>>("| FullyConnected=true", AnyBits());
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
  EXPECT_SAME(After(snake, "GrayscaleFillhole"), Snake({ 103, 67, 35 }, ScalarType::Int16, 600, 900));
  EXPECT_LT(traffic().Launches, 200U);
}

TEST(HMaxima, TakesNaNAndInfinities)
{
  EXPECT_SAME(After(RowOf({ INFINITY, 3, 4, -INFINITY, NAN, 1, -INFINITY, -0.0F }), "HMaxima Height=5"),
              RowOf({ INFINITY, 3, 3, -INFINITY, NAN, 1, -INFINITY, -5 }));
}

TEST(RegionalExtrema, EqualITKOnWidePlateaus)
{
  ExpectParity<itk::OpenCLRegionalMaximaImageFilter<Shorts3, Labels3>>(
    "FlatIsMaxima=false | ForegroundValue=4 BackgroundValue=9 FullyConnected=true", Values(0, 4));
  ExpectParity<itk::OpenCLRegionalMinimaImageFilter<Shorts3, Labels3>>(
    "ForegroundValue=4 BackgroundValue=9 | FlatIsMinima=false FullyConnected=true", Values(-9, 9));
}

TEST(RegionalExtrema, FindTheLeakAtTheEndOfASnake)
{
  Picture snake = Snake({ 103, 67, 35 }, ScalarType::Int16, 1, 2);
  const std::string steps = "RegionalMinima ForegroundValue=1 BackgroundValue=2 Type=int16";
  EXPECT_SAME(After(snake, steps), snake);
  snake.Set(103 * 68, 0);
  Picture leak = Snake({ 103, 67, 35 }, ScalarType::Int16, 2, 2);
  leak.Set(103 * 68, 1);
  EXPECT_SAME(After(snake, steps), leak);
}
} // namespace
} // namespace test
