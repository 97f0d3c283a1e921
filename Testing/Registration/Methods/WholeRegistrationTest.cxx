#include "Chain.h"
#include "Fixture.h"
#include "itkOpenCLRegistration.h"
#include "itkTransform.h"

#include <utility>

namespace test
{
namespace
{
/** One picture twice, the second time at another origin. */
class WholeRegistration : public testing::Test
{
protected:
  WholeRegistration()
  {
    Picture picture = Generate(Awkward({ 56, 50 }, { ScalarType::Int16 }));
    Fixed = Chain(picture, "Abs").Input;
    picture.Info.Origin[0] += 3;
    picture.Info.Origin[1] -= 2;
    Moving = Chain(picture, "Abs").Input;
    Options.Stages = { "rigid", "bspline", "dense", "demons" };
    Options.Levels = 2;
    Options.Iterations = 6;
    Options.WantsImage = true;
  }

  /** Where the middle of the fixed image goes. */
  itk::Vector<double, 2> Shift() const
  {
    const RegistrationResult result = Register(*Fixed, *Moving, Options);
    EXPECT_EQ(result.Image->GetInfo().Largest, Fixed->GetInfo().Largest);
    AnyImage::IndexType index = Fixed->GetLargestPossibleRegion().GetIndex();
    index[0] += 28;
    index[1] += 25;
    AnyImage::PointType wide;
    Fixed->TransformIndexToPhysicalPoint(index, wide);
    const itk::Point<double, 2> middle(wide.Begin());
    return static_cast<const itk::Transform<double, 2, 2> &>(*result.Transform).TransformPoint(middle) - middle;
  }

  AnyImage::Pointer Fixed;
  AnyImage::Pointer Moving;
  RegistrationOptions Options;
};

TEST_F(WholeRegistration, RepeatsAfterItHasBeenStopped)
{
  const auto shift = Shift();
  for (const std::string & stage : Options.Stages)
  {
    double fraction = 0;
    Options.Progress = [&](const RegistrationProgress & progress)
    {
      EXPECT_GE(progress.Fraction, std::exchange(fraction, progress.Fraction));
      if (progress.Stage == stage && progress.Level == 2)
      {
        throw itk::ProcessAborted();
      }
    };
    EXPECT_THROW(Shift(), itk::ProcessAborted);
  }
  Options.Progress = {};
  EXPECT_EQ(Shift(), shift);
}

TEST_F(WholeRegistration, RefusesUnrelatedImagesUnlessForced)
{
  Picture noise(Fixed->GetInfo());
  Random random(1);
  for (std::size_t i = 0; i < noise.Scalars(); ++i)
  {
    noise.Set(i, static_cast<double>(random() % 1000));
  }
  Moving = Chain(noise, "Abs").Input;
  EXPECT_THROW(Register(*Fixed, *Moving, Options), itk::OpenCLError);
  Options.Force = true;
  const RegistrationResult result = Register(*Fixed, *Moving, Options);
  EXPECT_LT(result.Agreement, 0.1);
  EXPECT_GT(result.SmallestJacobian, 0);
}

TEST_F(WholeRegistration, NeedsNoDoublePrecision)
{
  Options.Context = NewContext(
    [](Capabilities & caps)
    {
      IsFullRun() ? ActAsGpu(caps) : void();
      caps.HasDouble = false;
      caps.HasAtomics64 = false;
    });
  Options.FixedMask = Chain(Generate(Awkward({ 56, 50 }), Mask(1, 0.3), 2), "Abs").Input;
  const auto shift = Shift();
  EXPECT_NEAR(shift[0], 3, 0.1);
  EXPECT_NEAR(shift[1], -2, 0.1);
  // The two fields, and the warped image.
  EXPECT_EQ(Options.Context->GetStatistics().Downloads, 3);
}
} // namespace
} // namespace test
