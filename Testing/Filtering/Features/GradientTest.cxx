#include "Parity.h"
#include "itkConstantBoundaryCondition.h"
#include "itkOpenCLGradientImageFilter.h"
#include "itkOpenCLGradientMagnitudeImageFilter.h"
#include "itkVectorImage.h"

namespace test
{
namespace
{
using Floats = itk::Image<float, 3>;
using Shorts = itk::Image<short, 2>;
using Gradient = itk::OpenCLGradientImageFilter<Floats>;
using Magnitude = itk::OpenCLGradientMagnitudeImageFilter<Floats, Floats>;

TEST(Gradient, FollowsEachSetter)
{
  ExpectParity<Gradient>();
  ExpectParity<Gradient>([](auto & filter) { filter.UseImageSpacingOff(); });
  ExpectParity<Gradient>([](auto & filter) { filter.UseImageDirectionOff(); }, Values(1e6, 1e6 + 10));
}

TEST(Gradient, RoundsItsWeightsToTheOperatorType)
{
  ExpectParity<itk::OpenCLGradientImageFilter<Shorts, float, double, itk::VectorImage<double, 2>>>();
}

TEST(Gradient, NoticesABoundaryConditionSetThroughItsParent)
{
  const Gradient::CPUFilterType::Pointer filter = Gradient::New();
  filter->SetInput(MakeImage<Floats>({ 4, 4, 4 }));
  filter->OverrideBoundaryCondition(new itk::ConstantBoundaryCondition<Floats>);
  EXPECT_ERROR(filter->Update(), "boundary condition");
}

TEST(GradientMagnitude, FollowsEachSetter)
{
  ExpectParity<Magnitude>();
  ExpectParity<Magnitude>([](auto & filter) { filter.UseImageSpacingOff(); });
}

TEST(GradientMagnitude, IsAccurateAtAnyOffsetAndScale)
{
  for (const Content & content : { Values(1e6, 1e6 + 10), Values(0, 1e-30), Values(-1e37, 1e37) })
  {
    ExpectParity<Magnitude>([](auto &) {}, ParityOptions(content).On({ { 9, 8, 7 } }));
  }
}

TEST(GradientMagnitude, IntegerOutputsAreTruncated)
{
  ExpectParity<itk::OpenCLGradientMagnitudeImageFilter<Shorts, Shorts>>();
}

TEST(GradientMagnitude, TakesLongThinImages)
{
  ExpectParity<Magnitude>([](auto &) {}, ParityOptions().On({ { 65537, 1, 2 }, { 2, 65537, 1 }, { 1, 2, 65537 } }));
}
} // namespace
} // namespace test
