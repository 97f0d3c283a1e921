#include "Chain.h"
#include "Parity.h"
#include "Shapes.h"
#include "itkOpenCLBinaryFillholeImageFilter.h"
#include "itkOpenCLConfidenceConnectedImageFilter.h"
#include "itkOpenCLConnectedThresholdImageFilter.h"
#include "itkOpenCLDoubleThresholdImageFilter.h"

namespace test
{
namespace
{
using Shorts = itk::Image<short, 3>;
using Bytes = itk::Image<unsigned char, 3>;
using Confidence = itk::OpenCLConfidenceConnectedImageFilter<Shorts, Bytes>;
using Hysteresis = itk::OpenCLDoubleThresholdImageFilter<Shorts, Bytes>;

/** Seeds along the diagonal; the last one is outside. */
template <typename TFilter>
void AddSeeds(TFilter & filter, const Box & image, int count)
{
  for (int number = 0; number <= count; ++number)
  {
    typename TFilter::IndexType seed;
    for (unsigned int axis = 0; axis < seed.size(); ++axis)
    {
      seed[axis] = image.Index[axis] + image.Size[axis] * number / count;
    }
    filter.AddSeed(seed);
  }
}

TEST(ConnectedThreshold, EqualsITK)
{
  using Connectivity = itk::ConnectedThresholdImageFilterEnums::Connectivity;
  for (const Connectivity connectivity : { Connectivity::FaceConnectivity, Connectivity::FullConnectivity })
  {
    const auto setup = [=](auto & filter, Scene & scene)
    {
      AddSeeds(filter, scene.Info().Largest, 12);
      filter.SetLower(connectivity == Connectivity::FaceConnectivity ? 450 : 620);
      filter.SetUpper(800);
      filter.SetReplaceValue(7);
      filter.SetConnectivity(connectivity);
    };
    ExpectParity<itk::OpenCLConnectedThresholdImageFilter<Shorts, Bytes>>(setup);
    ExpectParity<itk::OpenCLConnectedThresholdImageFilter<itk::Image<float, 4>, itk::Image<unsigned char, 4>>>(setup);
  }
}

TEST(ConnectedThreshold, FollowsASnakeThatFillsTheVolume)
{
  const Picture snake = Snake({ 103, 67, 35 }, ScalarType::UInt8, 1, 0);
  EXPECT_SAME(Chain(snake, "ConnectedThreshold Lower=1 Seed=0,1,1").Result(), snake);
}

TEST(ConnectedThreshold, CrossesACheckerboardOnlyWhenFullyConnected)
{
  const Picture board = Checkerboard({ 67, 9, 5 }, ScalarType::UInt8, 1, 0);
  EXPECT_SAME(Chain(board, "ConnectedThreshold Lower=1 Seed=0,0,0 Connectivity=full").Result(), board);
  EXPECT_SAME(
    Chain(board, "ConnectedThreshold Lower=1 Seed=0,0,0 Seed=66,0,0 Seed=1,1,1").Result(),
    Drawn({ 67, 9, 5 }, ScalarType::UInt8, [](auto x, auto y, auto z) { return x % 66 + y + z == 0 ? 1 : 0; }));
  EXPECT_ERROR(Chain(board, "ConnectedThreshold").Result(), "needs Seed");
}

TEST(ConfidenceConnected, EqualsITK)
{
  for (const unsigned int radius : { 0, 1, 3 })
  {
    ParityOptions options;
    options.ShortestAxis = 2;
    ExpectParity<Confidence>(
      [=](auto & filter, Scene & scene)
      {
        AddSeeds(filter, scene.Info().Largest, 2);
        filter.SetInitialNeighborhoodRadius(radius);
        filter.SetNumberOfIterations(3 - radius);
        filter.SetMultiplier(1.6);
        filter.SetReplaceValue(9);
      },
      options);
  }
}

TEST(ConfidenceConnected, ReportsITKsMeanAndVarianceAndUploadsOnce)
{
  const auto image = MakeImage<Shorts>({ 40, 30, 20 });
  const auto device = Confidence::New();
  const auto cpu = Confidence::CPUFilterType::New();
  device->SetContext(NewContext([](Capabilities & can) { can.SharesHostMemory = false; }));
  for (auto * filter : { static_cast<Confidence::CPUFilterType *>(device), cpu.GetPointer() })
  {
    filter->SetInput(image);
    filter->SetSeed({ 39, 15, 10 });
    filter->SetMultiplier(2);
  }
  const Traffic traffic(device->GetContext());
  EXPECT_SAME(Result(device), Result(cpu));
  EXPECT_EQ(device->GetMean(), cpu->GetMean());
  EXPECT_EQ(device->GetVariance(), cpu->GetVariance());
  EXPECT_EQ(traffic().Uploads, 1U);
  EXPECT_EQ(traffic().Downloads, 1U);
}

TEST(ConfidenceConnected, KeepsTheSeedsValueWhereThereIsNoVariance)
{
  const Picture snake = Snake({ 11, 7, 7 }, ScalarType::Int16, 5, 0);
  EXPECT_SAME(Chain(snake, "ConfidenceConnected Seed=0,1,1 InitialNeighborhoodRadius=0 ReplaceValue=5").Result(),
              snake.CastTo(ScalarType::UInt8));
}

TEST(DoubleThreshold, EqualsITK)
{
  for (const bool isFullyConnected : { false, true })
  {
    ExpectParity<Hysteresis>(
      [=](auto & filter)
      {
        filter.SetThreshold1(600);
        filter.SetThreshold2(850);
        filter.SetThreshold3(870);
        filter.SetThreshold4(950);
        filter.SetInsideValue(9);
        filter.SetOutsideValue(2);
        filter.SetFullyConnected(isFullyConnected);
      });
  }
}

TEST(DoubleThreshold, SpreadsTheGreaterValueAsITKDoes)
{
  ExpectParity<Hysteresis>(
    [](auto & filter)
    {
      filter.SetThreshold3(900);
      filter.SetThreshold4(600);
      filter.SetInsideValue(0);
      filter.SetOutsideValue(1);
    });
}

TEST(DoubleThreshold, RefusesThresholdsOutOfOrder)
{
  const Picture input = Generate(Plain({ 20, 10, 5 }, { ScalarType::Int16 }));
  EXPECT_ERROR(Chain(input, "DoubleThreshold Threshold2=9 Threshold3=8").Result(),
               "Threshold2 (9) is above Threshold3 (8)");
  EXPECT_ERROR(Chain(input, "DoubleThreshold Threshold1=500").Result(), "in rising order");
  EXPECT_ERROR(Chain(input, "DoubleThreshold Threshold2=500 InsideValue=0 OutsideValue=1").Result(),
               "must be above OutsideValue");
}

TEST(BinaryFillhole, EqualsITK)
{
  for (const bool isFullyConnected : { false, true })
  {
    for (const int foreground : { 255, 0 })
    {
      ExpectParity<itk::OpenCLBinaryFillholeImageFilter<Bytes>>(
        [=](auto & filter)
        {
          filter.SetForegroundValue(foreground);
          filter.SetFullyConnected(isFullyConnected);
        },
        Mask(255, foreground == 0 ? 0.65 : 0.35, 3));
    }
  }
}

TEST(BinaryFillhole, LeavesASnakeOpenUntilItIsPlugged)
{
  Picture snake = Snake({ 103, 67, 35 }, ScalarType::UInt8, 0, 255);
  EXPECT_SAME(Chain(snake, "BinaryFillhole").Result(), snake);
  snake.Set(103 * 68, 255);
  EXPECT_SAME(Chain(snake, "BinaryFillhole").Result(), Snake({ 103, 67, 35 }, ScalarType::UInt8, 255, 255));
}

TEST(BinaryFillhole, FillsAMillionHoles)
{
  EXPECT_SAME(Chain(Checkerboard({ 1500, 1400 }, ScalarType::UInt8, 255, 0), "BinaryFillhole").Result(),
              Drawn({ 1500, 1400 },
                    ScalarType::UInt8,
                    [](auto x, auto y, auto)
                    { return (x + y) % 2 == 1 && (x % 1499 == 0 || y % 1399 == 0) ? 0 : 255; }));
}
} // namespace
} // namespace test
