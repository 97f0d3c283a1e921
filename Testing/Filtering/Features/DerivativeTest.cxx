#include "FeaturesFilters.h"
#include "itkConstantBoundaryCondition.h"

namespace test
{
namespace
{
using Derivative = itk::OpenCLDerivativeImageFilter<Floats3, Floats3>;
using Gradient = itk::OpenCLGradientImageFilter<Floats3>;
using Magnitude = itk::OpenCLGradientMagnitudeImageFilter<Floats3, Floats3>;
using Laplacian = itk::OpenCLLaplacianImageFilter<Floats3, Floats3>;
const Content Offset = Values(1e6, 1e6 + 10);

/** ITK divides by the spacing once, whatever the order. */
ParityOptions PerOrder(ParityOptions options, unsigned int direction, int order)
{
  options.Correct = [=](Picture & reference, const ImageInfo & input)
  {
    for (std::size_t i = 0; i < reference.Scalars(); ++i)
    {
      reference.Set(i, reference.At(i).As<double>() * std::pow(input.Spacing[direction], 1 - order));
    }
  };
  return options;
}

TEST(Derivative, AnyOrderSurvivesALargeOffset)
{
  ExpectParity<Derivative>("Direction=1 Order=3", PerOrder(Offset, 1, 3));
  ExpectParity<Derivative>("Direction=1 Order=0", PerOrder({}, 1, 0));
  ExpectParity<Derivative>("Order=40", PerOrder(Of().On({ { 19, 4, 3 } }), 0, 40));
  ExpectParity<Derivative>("Direction=2");
}

TEST(Derivative, IntegerOutputsAreTruncated)
{
  ExpectParity<itk::OpenCLDerivativeImageFilter<Shorts2, Shorts2>>();
  ExpectParity<itk::OpenCLGradientMagnitudeImageFilter<Shorts2, Shorts2>>();
}

TEST(Derivative, NamesAnAxisThatTheImageLacks)
{
  EXPECT_ERROR(Twins<Derivative>(Sample({ 4, 4, 4 }), "Direction=3").Ours(), "Direction=3");
  // ITK's own request for the input would index its arrays with this.
  EXPECT_ERROR(Twins<Derivative>(Sample({ 4, 4, 4 }), "Direction=2000000000").Ours(), "Direction=2000000000");
}

TEST(Gradient, FollowsEachSetter)
{
  ExpectParity<Gradient>("UseImageSpacing=false | UseImageDirection=false", Offset);
}

TEST(Gradient, RoundsItsWeightsToTheOperatorType)
{
  ExpectParity<itk::OpenCLGradientImageFilter<Shorts2, float, double, itk::VectorImage<double, 2>>>();
}

TEST(Gradient, NoticesABoundaryConditionSetThroughItsParent)
{
  const auto constant = [](auto & filter)
  {
    auto boundary = std::make_unique<itk::ConstantBoundaryCondition<Floats3>>();
    if constexpr (ShowsBoundary<std::decay_t<decltype(filter)>>)
    {
      filter.SetBoundaryCondition(std::move(boundary));
    }
    else
    {
      filter.OverrideBoundaryCondition(boundary.release());
    }
  };
  EXPECT_ERROR(Twins<Gradient>(Sample({ 4, 4, 4 }), constant).Ours(), "boundary condition");
  ExpectParity<Gradient>(
    [&](auto & filter)
    {
      if constexpr (ShowsBoundary<std::decay_t<decltype(filter)>>)
      {
        constant(filter);
        filter.ResetBoundaryCondition();
      }
    },
    Of().On({ { 4, 4, 4 } }));
}

TEST(GradientMagnitude, IsAccurateAtAnyOffsetAndScale)
{
  for (const Content & content : { Offset, Values(0, 1e-30), Values(-1e37, 1e37) })
  {
    ExpectParity<Magnitude>("| UseImageSpacing=false", Of(content).On({ { 9, 8, 7 } }));
  }
}

TEST(GradientMagnitude, TakesLongThinImages)
{
  ExpectParity<Magnitude>("", Of().On(LongAndThin));
}

TEST(Laplacian, CanIgnoreTheSpacing)
{
  const Twins<Laplacian> twins(Generate(Awkward({ 9, 8, 7 })), "UseImageSpacing=false");
  Picture inPixels = twins.Ours();
  inPixels.Info.Spacing = ImageInfo().Spacing;
  twins.Image->SetSpacing(ImageInfo().Spacing.data());
  ExpectItksResult(*twins.Device, inPixels, Result(twins.Parent));
}

TEST(Stencils, AreAccurateAtALargeOffset)
{
  ExpectParity<itk::OpenCLSobelEdgeDetectionImageFilter<Doubles2, Doubles2>>("", Offset);
  ExpectParity<itk::OpenCLSobelEdgeDetectionImageFilter<Floats3, Floats3>>("", Offset);
  ExpectParity<Laplacian>("", Offset);
}

#if ITK_VERSION_MAJOR > 5
TEST(Sobel, TakesEitherCoefficients)
{
  for (const bool isLegacy : { false, true })
  {
    const auto choose = [=](auto & filter) { filter.SetUseLegacyOperatorCoefficients(isLegacy); };
    ExpectParity<itk::OpenCLSobelEdgeDetectionImageFilter<Floats3, Floats3>>(choose);
    ExpectParity<itk::OpenCLSobelEdgeDetectionImageFilter<Doubles3, Doubles3>>(choose);
    ExpectParity<itk::OpenCLSobelEdgeDetectionImageFilter<Doubles2, Doubles2>>(choose);
  }
}

TEST(Sobel, LeavesFourDimensionsToItsParent)
{
  using Sobel = itk::OpenCLSobelEdgeDetectionImageFilter<Floats4, Floats4>;
  EXPECT_ERROR(Twins<Sobel>(Sample({ 4, 4, 4, 4 }), "").Ours(), "no device path");
}
#endif

TEST(ZeroCrossing, BreaksTiesAsITKDoes)
{
  constexpr std::int64_t large = (std::int64_t{ 1 } << 60) + 1;
  ExpectParity<itk::OpenCLZeroCrossingImageFilter<Longs4, Longs4>>(
    Text("ForegroundValue=", large), OneOf({ 0, 1, -1, large, -large, large - 1, 1 - large }));
}

TEST(ZeroCrossing, TreatsNaNAndInfinitiesAsITKDoes)
{
  ExpectParity<itk::OpenCLZeroCrossingImageFilter<Floats3, Floats3>>(
    "", OneOf({ 0.0F, -0.0F, 1, -1, NAN, INFINITY, -INFINITY }));
  ExpectParity<itk::OpenCLZeroCrossingImageFilter<Floats3, Floats3>>("ForegroundValue=-2.5 BackgroundValue=7",
                                                                     Values(-1, 1));
}
} // namespace
} // namespace test
