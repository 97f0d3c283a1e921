#include "SmoothingFilters.h"

namespace test
{
namespace
{
using Gradient = itk::OpenCLGradientAnisotropicDiffusionImageFilter<Shorts3, Floats3>;
using PlaneGradient = itk::OpenCLGradientAnisotropicDiffusionImageFilter<Doubles2, Doubles2>;
using Curvature = itk::OpenCLCurvatureAnisotropicDiffusionImageFilter<Shorts3, Floats3>;
using Flow = itk::OpenCLCurvatureFlowImageFilter<Shorts3, Floats3>;

std::string Steps(unsigned int count)
{
  return Text("TimeStep=0.02 NumberOfIterations=", count, ' ');
}

TEST(GradientAnisotropicDiffusion, EqualsITK)
{
  ExpectParity<Gradient>(Steps(10));
  ExpectParity<PlaneGradient>(Steps(10));
}

TEST(GradientAnisotropicDiffusion, FollowsEachSetter)
{
  const ParityOptions options = Of().On({ { 37, 29 }, { 2, 65537 }, { 65537, 1 } });
  ExpectParity<PlaneGradient>(Steps(0), options);
  for (const char * words : { "ConductanceParameter=3",
                              "ConductanceParameter=0",
                              "ConductanceScalingUpdateInterval=3",
                              "UseImageSpacing=false" })
  {
    ExpectParity<PlaneGradient>(Steps(5) + words, options);
  }
  ExpectParity<PlaneGradient>(std::pair(Steps(5), [](auto & filter) { filter.SetFixedAverageGradientMagnitude(20); }),
                              options);
  ExpectParity<PlaneGradient>(std::pair(Steps(5), [](auto & filter) { filter.SetMaximumRMSError(0.1); }), options);
  ExpectParity<PlaneGradient>(std::pair(Steps(5), [](auto & filter) { filter.InPlaceOn(); }), options);
}

TEST(CurvatureAnisotropicDiffusion, EqualsITK)
{
  ExpectParity<Curvature>(Steps(10));
  ExpectParity<Curvature>(Steps(10), Of(Mask(1000)).On({ { 33, 31, 29 } }));
}

TEST(CurvatureFlow, IsIdenticalToITK)
{
  ExpectParity<Flow>(Steps(4), Of().Within(0));
  ExpectParity<Flow>(Steps(40), Of(Mask(1000)).Within(0).On({ { 20, 12, 9 } }));
}

TEST(CurvatureFlow, GivesAPartOnTheDeviceAndInTheFallback)
{
  const Box part{ { 0, 0, 12, 0 }, { 20, 12, 4, 1 } };
  const Picture expected = Twins<Flow>(Sample({ 20, 12, 30 }), Steps(3)).Ours().Cropped(part);
  const ScopedVariable fallback("ITKCL_FALLBACK", "warn");
  for (const bool onDevice : { true, false })
  {
    const Twins<Flow> twins(Sample({ 20, 12, 30 }), Steps(3));
    twins.Device->SetManualReinitialization(!onDevice);
    twins.Device->GetOutput()->SetRequestedRegion(part.ToRegion<3>());
    EXPECT_SAME(twins.Ours().Cropped(part), expected);
    EXPECT_EQ(twins.Device->GetRanOnDevice(), onDevice);
  }
}

TEST(Diffusion, TakesFourDimensions)
{
  ExpectParity<itk::OpenCLCurvatureFlowImageFilter<Floats4, Floats4>>(Steps(2), Of().Within(0));
  ExpectParity<itk::OpenCLGradientAnisotropicDiffusionImageFilter<Floats4, Floats4>>(Steps(2));
}

TEST(Diffusion, RefusesAnUnstableStep)
{
  const ScopedVariable fallback("ITKCL_FALLBACK", "warn");
  const Twins<Gradient> twins(Sample({ 9, 8, 7 }));
  twins.Image->SetSpacing(std::array{ 0.006, 0.006, 0.006 }.data());
  EXPECT_ERROR(twins.Ours(), "TimeStep=0.0625 is unstable. At this spacing it must be from 0 to 0.001.");
}

TEST(Diffusion, StaysOnTheDevice)
{
  Twins<Gradient> twins(Sample({ 40, 30, 20 }), Steps(6));
  const Traffic traffic(twins.On(NewContext(ActAsGpu)).Device->GetContext());
  twins.Ours();
  EXPECT_EQ(traffic().Uploads, 1U);
  EXPECT_EQ(traffic().Downloads, 1U);
  EXPECT_EQ(twins.Device->GetElapsedIterations(), 6U);
}

TEST(Diffusion, CanBeAbortedAndRunAgain)
{
  std::vector<Picture> results;
  for (const std::uint64_t budget : { 0, 60000 })
  {
    const auto filter = Twins<Gradient>(Sample({ 40, 30, 20 }), Steps(8)).On(WithBudget(budget)).Device;
    const auto observer = filter->AddObserver(itk::IterationEvent(),
                                              [&](const itk::EventObject &)
                                              { filter->SetAbortGenerateData(filter->GetElapsedIterations() == 3); });
    EXPECT_THROW(filter->Update(), itk::ProcessAborted);
    EXPECT_EQ(filter->GetElapsedIterations(), 3U);
    EXPECT_NEAR(filter->GetProgress(), 3 / 8.0, 1e-6);
    filter->RemoveObserver(observer);
    results.push_back(Result(filter));
    EXPECT_EQ(filter->GetElapsedIterations(), 8U);
    EXPECT_EQ(filter->GetNumberOfTiles() > 1, budget > 0);
  }
  EXPECT_SAME(results[1], results[0]);
}

TEST(Diffusion, RunsWithoutDoublePrecision)
{
  Twins<Curvature>(Sample({ 20, 12, 9 }), Steps(1)).On(WithoutDouble()).ExpectSame();
}

TEST(Diffusion, LeavesManualReinitializationToTheCpu)
{
  EXPECT_ERROR(Twins<PlaneGradient>(Sample({ 4, 4 }), [](auto & filter) { filter.ManualReinitializationOn(); }).Ours(),
               "ManualReinitialization");
}
} // namespace
} // namespace test
