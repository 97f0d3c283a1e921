#include "ComponentsFilters.h"
#include "Shapes.h"

namespace test
{
namespace
{
using Confidence = itk::OpenCLConfidenceConnectedImageFilter<Shorts3, Labels3>;
using Hysteresis = itk::OpenCLDoubleThresholdImageFilter<Shorts3, Labels3>;

/** Seeds along the diagonal; the last one is outside. */
auto Seeded(int count, const std::string & words)
{
  return std::pair(words,
                   [count](auto & filter, Scene & scene)
                   {
                     for (int number = 0; number <= count; ++number)
                     {
                       typename std::decay_t<decltype(filter)>::IndexType seed;
                       for (unsigned int axis = 0; axis < seed.size(); ++axis)
                       {
                         seed[axis] =
                           scene.Info().Largest.Index[axis] + scene.Info().Largest.Size[axis] * number / count;
                       }
                       filter.AddSeed(seed);
                     }
                   });
}

TEST(ConnectedThreshold, EqualsITK)
{
  for (const char * words : { "Lower=450 Upper=800 ReplaceValue=7", "Lower=620 Upper=800 Connectivity=full" })
  {
    ExpectParity<itk::OpenCLConnectedThresholdImageFilter<Shorts3, Labels3>>(Seeded(12, words));
    ExpectParity<itk::OpenCLConnectedThresholdImageFilter<Floats4, itk::Image<unsigned char, 4>>>(Seeded(12, words));
  }
}

TEST(ConnectedThreshold, FollowsASnakeThatFillsTheVolume)
{
  const Picture snake = Snake({ 103, 67, 35 }, ScalarType::UInt8, 1, 0);
  EXPECT_SAME(After(snake, "ConnectedThreshold Lower=1 Seed=0,1,1"), snake);
}

TEST(ConnectedThreshold, CrossesACheckerboardOnlyWhenFullyConnected)
{
  const Picture board = Checkerboard({ 67, 9, 5 }, ScalarType::UInt8, 1, 0);
  EXPECT_SAME(After(board, "ConnectedThreshold Lower=1 Seed=0,0,0 Connectivity=full"), board);
  EXPECT_SAME(
    After(board, "ConnectedThreshold Lower=1 Seed=0,0,0 Seed=66,0,0 Seed=1,1,1"),
    Drawn({ 67, 9, 5 }, ScalarType::UInt8, [](auto x, auto y, auto z) { return x % 66 + y + z == 0 ? 1 : 0; }));
  EXPECT_ERROR(After(board, "ConnectedThreshold"), "needs Seed");
}

TEST(ConfidenceConnected, EqualsITK)
{
  for (const unsigned int radius : { 0, 1, 3 })
  {
    ExpectParity<Confidence>(
      Seeded(
        2,
        Text("Multiplier=1.6 ReplaceValue=9 InitialNeighborhoodRadius=", radius, " NumberOfIterations=", 3 - radius)),
      Of().NoAxisUnder(2));
  }
}

TEST(ConfidenceConnected, ReportsITKsMeanAndVarianceAndUploadsOnce)
{
  Twins<Confidence> twins(Sample({ 40, 30, 20 }),
                          std::pair("Multiplier=2",
                                    [](auto & filter) {
                                      filter.SetSeed({ 39, 15, 10 });
                                    }));
  const Traffic traffic(twins.On(Copying()).Device->GetContext());
  twins.ExpectSame();
  EXPECT_EQ(twins.Device->GetMean(), twins.Parent->GetMean());
  EXPECT_EQ(twins.Device->GetVariance(), twins.Parent->GetVariance());
  EXPECT_EQ(traffic().Uploads, 1U);
  EXPECT_EQ(traffic().Downloads, 1U);
}

TEST(ConfidenceConnected, KeepsTheSeedsValueWhereThereIsNoVariance)
{
  const Picture snake = Snake({ 11, 7, 7 }, ScalarType::Int16, 5, 0);
  EXPECT_SAME(After(snake, "ConfidenceConnected Seed=0,1,1 InitialNeighborhoodRadius=0 ReplaceValue=5"),
              snake.CastTo(ScalarType::UInt8));
}

TEST(DoubleThreshold, EqualsITK)
{
  const std::string words = "Threshold1=600 Threshold2=850 Threshold3=870 Threshold4=950 InsideValue=9 OutsideValue=2 ";
  ExpectParity<Hysteresis>(words + '|' + words + "FullyConnected=true");
}

TEST(DoubleThreshold, SpreadsTheGreaterValueAsITKDoes)
{
  ExpectParity<Hysteresis>("Threshold3=900 Threshold4=600 InsideValue=0 OutsideValue=1");
}

TEST(DoubleThreshold, RefusesThresholdsOutOfOrder)
{
  const Picture input = Sample({ 20, 10, 5 }, { ScalarType::Int16 });
  EXPECT_ERROR(After(input, "DoubleThreshold Threshold2=9 Threshold3=8"), "Threshold2 (9) is above Threshold3 (8)");
  EXPECT_ERROR(After(input, "DoubleThreshold Threshold1=500"), "in rising order");
  EXPECT_ERROR(After(input, "DoubleThreshold Threshold2=500 InsideValue=0 OutsideValue=1"),
               "must be above OutsideValue");
}

TEST(BinaryFillhole, EqualsITK)
{
  ExpectParity<itk::OpenCLBinaryFillholeImageFilter<Bytes3>>("| FullyConnected=true", Mask(255, 0.35, 3));
  ExpectParity<itk::OpenCLBinaryFillholeImageFilter<Bytes3>>(
    "ForegroundValue=0 | ForegroundValue=0 FullyConnected=true", Mask(255, 0.65, 3));
}

TEST(BinaryFillhole, LeavesASnakeOpenUntilItIsPlugged)
{
  Picture snake = Snake({ 103, 67, 35 }, ScalarType::UInt8, 0, 255);
  EXPECT_SAME(After(snake, "BinaryFillhole"), snake);
  snake.Set(103 * 68, 255);
  EXPECT_SAME(After(snake, "BinaryFillhole"), Snake({ 103, 67, 35 }, ScalarType::UInt8, 255, 255));
}

TEST(BinaryFillhole, FillsAMillionHoles)
{
  EXPECT_SAME(After(Checkerboard({ 1500, 1400 }, ScalarType::UInt8, 255, 0), "BinaryFillhole"),
              Drawn({ 1500, 1400 },
                    ScalarType::UInt8,
                    [](auto x, auto y, auto)
                    { return (x + y) % 2 == 1 && (x % 1499 == 0 || y % 1399 == 0) ? 0 : 255; }));
}
} // namespace
} // namespace test
