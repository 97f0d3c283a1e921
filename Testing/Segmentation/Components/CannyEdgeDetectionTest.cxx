#include "Parity.h"
#include "itkOpenCLCannyEdgeDetectionImageFilter.h"

namespace test
{
namespace
{
using Floats = itk::Image<float, 3>;
using Doubles = itk::Image<double, 2>;
using Canny = itk::OpenCLCannyEdgeDetectionImageFilter<Floats, Floats>;
using FlatCanny = itk::OpenCLCannyEdgeDetectionImageFilter<Doubles, Doubles>;

auto Edges(double variance, float lower, float upper)
{
  return [=](auto & filter)
  {
    filter.SetVariance(variance);
    filter.SetLowerThreshold(lower);
    filter.SetUpperThreshold(upper);
  };
}

std::size_t CountMarked(const Picture & picture)
{
  std::size_t count = 0;
  for (std::size_t i = 0; i < picture.Scalars(); ++i)
  {
    count += picture.At(i) == Scalar(1) ? 1 : 0;
  }
  return count;
}

TEST(CannyEdgeDetection, FloatEqualsITK)
{
  ExpectParity<Canny>(Edges(2, 40, 80));
  ExpectParity<Canny>();
}

TEST(CannyEdgeDetection, DoubleEqualsITK)
{
  ExpectParity<FlatCanny>(Edges(2, 20, 60));
  ExpectParity<FlatCanny>(
    [](auto & filter)
    {
      filter.SetVariance(FlatCanny::ArrayType(std::array{ 9.0, 0.5 }.data()));
      filter.SetMaximumError(FlatCanny::ArrayType(std::array{ 0.3, 0.001 }.data()));
    });
}

TEST(CannyEdgeDetection, TakesThresholdsInAnyOrder)
{
  ExpectParity<FlatCanny>(Edges(2, 60, 20));
  ExpectParity<FlatCanny>(Edges(2, -1, 60));
  ExpectParity<FlatCanny>(Edges(2, 1e6, 1e7));
}

// On plateaus and straight steps the comparisons are ties, which only rounding decides.
TEST(CannyEdgeDetection, RoundsAsITKDoes)
{
  ExpectParity<Canny>(Edges(2, 0, 0), Mask(0.7F));
  ExpectParity<Canny>(Edges(2, 0, 0), Values(1e6, 1e6 + 1));
  ExpectParity<Canny>(Edges(2, 0, 0), Values(0, 1e-13));
  ExpectParity<FlatCanny>(Edges(2, 0, 0), Mask(0.7));
}

TEST(CannyEdgeDetection, FollowsAWeakEdgeAcrossTiles)
{
  const auto step = MakeImage<Doubles>({ 40, 3000 }, Values(0, 0));
  for (int y = 0; y < 3000; ++y)
  {
    for (int x = 20; x < 40; ++x)
    {
      step->SetPixel({ x, y }, 10 + 0.01 * y);
    }
  }
  const auto context = NewContext();
  context->SetMemoryBudget(200000);
  const auto filter = FlatCanny::New();
  filter->SetContext(context);
  filter->SetInput(step);
  Edges(0, 1, 19.9F)(*filter);
  EXPECT_GE(CountMarked(Result(filter)), 3000U);
  EXPECT_GT(filter->GetNumberOfTiles(), 4U);
  filter->SetUpperThreshold(21);
  EXPECT_EQ(CountMarked(Result(filter)), 0U);
}

TEST(CannyEdgeDetection, GivesITKsSuppressionImage)
{
  const auto image = MakeImage<Floats>({ 33, 31, 29 });
  const auto device = Canny::New();
  const auto cpu = itk::CannyEdgeDetectionImageFilter<Floats, Floats>::New();
  device->SetInput(image);
  cpu->SetInput(image);
  for (const double variance : { 2, 0 })
  {
    Edges(variance, 40, 80)(*device);
    Edges(variance, 40, 80)(*cpu);
    EXPECT_SAME(Result(device), Result(cpu));
    EXPECT_SAME(Picture::Of(device->GetNonMaximumSuppressionImage()),
                Picture::Of(cpu->GetNonMaximumSuppressionImage()));
  }
}

TEST(CannyEdgeDetection, IsCloseWithoutDoublePrecision)
{
  const auto filter = Canny::New();
  filter->SetInput(MakeImage<Floats>({ 33, 31, 29 }));
  Edges(2, 40, 80)(*filter);
  const Picture exact = Result(filter);
  filter->SetContext(NewContext([](Capabilities & can) { can.HasDouble = false; }));
  filter->Modified();
  EXPECT_SAME(Result(filter).CastTo(ScalarType::UInt8), exact.CastTo(ScalarType::UInt8), Tolerance{ 0, 0.001 });
}

TEST(CannyEdgeDetection, NamesAWrongValue)
{
  const auto filter = FlatCanny::New();
  filter->SetInput(MakeImage<Doubles>({ 4, 4 }));
  filter->SetMaximumError(0);
  EXPECT_ERROR(filter->Update(), "CannyEdgeDetection: MaximumError=0");
}
} // namespace
} // namespace test
