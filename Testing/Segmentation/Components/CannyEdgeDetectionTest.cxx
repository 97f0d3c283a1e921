#include "ComponentsFilters.h"
#include "Shapes.h"

namespace test
{
namespace
{
using Canny = itk::OpenCLCannyEdgeDetectionImageFilter<Floats3, Floats3>;
using FlatCanny = itk::OpenCLCannyEdgeDetectionImageFilter<Doubles2, Doubles2>;

std::string Edges(double variance, double lower, double upper)
{
  return Text("Variance=", variance, " LowerThreshold=", lower, " UpperThreshold=", upper, ' ');
}

TEST(CannyEdgeDetection, FloatEqualsITK)
{
  ExpectParity<Canny>(Edges(2, 40, 80) + '|');
}

TEST(CannyEdgeDetection, DoubleEqualsITK)
{
  ExpectParity<FlatCanny>(Edges(2, 20, 60) + "| Variance=9,0.5 MaximumError=0.3,0.001");
}

TEST(CannyEdgeDetection, TakesThresholdsInAnyOrder)
{
  ExpectParity<FlatCanny>(Edges(2, 60, 20) + '|' + Edges(2, -1, 60) + '|' + Edges(2, 1e6, 1e7));
}

TEST(CannyEdgeDetection, RoundsAsITKDoes)
{
  // On plateaus and straight steps the comparisons are ties, which only rounding decides.
  for (const Content & content : { Mask(0.7F), Values(1e6, 1e6 + 1), Values(0, 1e-13) })
  {
    ExpectParity<Canny>("Variance=2", content);
  }
  ExpectParity<FlatCanny>("Variance=2", Mask(0.7));
}

TEST(CannyEdgeDetection, FollowsAWeakEdgeAcrossTiles)
{
  const Picture step =
    Drawn({ 40, 3000 }, ScalarType::Double, [](auto x, auto y, auto) { return x < 20 ? 0 : 10 + 0.01 * y; });
  Twins<FlatCanny> twins(step, Edges(0, 1, 19.9));
  const auto marked = [&]
  {
    const std::string values = twins.Ours().Listed();
    return std::count(values.begin(), values.end(), '1');
  };
  twins.On(WithBudget(200000));
  EXPECT_GE(marked(), 3000);
  EXPECT_GT(twins.Device->GetNumberOfTiles(), 4U);
  twins.Set("UpperThreshold=21");
  EXPECT_EQ(marked(), 0);
}

TEST(CannyEdgeDetection, GivesITKsSuppressionImage)
{
  Twins<Canny> twins(Sample({ 33, 31, 29 }, { ScalarType::Float }));
  for (const double variance : { 2, 0 })
  {
    twins.Set(Edges(variance, 40, 80)).ExpectSame();
    EXPECT_SAME(Picture::Of(twins.Device->GetNonMaximumSuppressionImage()),
                Picture::Of(twins.Parent->GetNonMaximumSuppressionImage()));
  }
}

TEST(CannyEdgeDetection, NamesAWrongValue)
{
  EXPECT_ERROR(Twins<FlatCanny>(Sample({ 4, 4 }), "MaximumError=0").Ours(), "CannyEdgeDetection: MaximumError=0");
}

TEST(CannyEdgeDetection, IsCloseWithoutDoublePrecision)
{
  const Picture input = Sample({ 33, 31, 29 }, { ScalarType::Float });
  const std::string steps = "CannyEdgeDetection " + Edges(2, 40, 80) + "Cast Type=uint8";
  EXPECT_SAME(After(input, steps, WithoutDouble()), After(input, steps), Tolerance{ 0, 0.001 });
}

TEST(CannyEdgeDetection, HasAParentThatEqualsITKsClass)
{
  const auto cpu = itk::CannyEdgeDetectionImageFilter<Floats3, Floats3>::New();
  const Twins<Canny> twins(Sample({ 33, 31, 29 }, { ScalarType::Float }), Edges(2, 40, 80));
  cpu->SetInput(twins.Image);
  cpu->SetVariance(2);
  cpu->SetLowerThreshold(40);
  cpu->SetUpperThreshold(80);
  EXPECT_SAME(twins.Ours(), Result(cpu));
  EXPECT_SAME(Picture::Of(twins.Device->GetNonMaximumSuppressionImage()),
              Picture::Of(cpu->GetNonMaximumSuppressionImage()));
}
} // namespace
} // namespace test
