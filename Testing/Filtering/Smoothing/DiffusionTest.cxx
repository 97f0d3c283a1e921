#include "Parity.h"
#include "itkOpenCLCurvatureAnisotropicDiffusionImageFilter.h"
#include "itkOpenCLCurvatureFlowImageFilter.h"
#include "itkOpenCLGradientAnisotropicDiffusionImageFilter.h"

namespace test
{
namespace
{
using Floats = itk::Image<float, 3>;
using Plane = itk::Image<double, 2>;
using Gradient = itk::OpenCLGradientAnisotropicDiffusionImageFilter<Floats, Floats>;
using PlaneGradient = itk::OpenCLGradientAnisotropicDiffusionImageFilter<Plane, Plane>;
using Curvature = itk::OpenCLCurvatureAnisotropicDiffusionImageFilter<Floats, Floats>;
using Flow = itk::OpenCLCurvatureFlowImageFilter<itk::Image<short, 3>, Floats>;

auto Steps(unsigned int count)
{
  return [=](auto & filter)
  {
    filter.SetNumberOfIterations(count);
    filter.SetTimeStep(0.02);
  };
}

ParityOptions Within(double share, const Content & content = Values())
{
  ParityOptions options(content);
  options.Bound = Tolerance{ share };
  return options;
}

TEST(GradientAnisotropicDiffusion, EqualsITK)
{
  ExpectParity<Gradient>(Steps(10));
  ExpectParity<PlaneGradient>(Steps(10));
}

TEST(GradientAnisotropicDiffusion, FollowsEachSetter)
{
  using Cpu = PlaneGradient::CPUFilterType;
  const std::vector<std::function<void(Cpu &)>> setters{ [](Cpu & filter) { filter.SetNumberOfIterations(0); },
                                                         [](Cpu & filter) { filter.SetConductanceParameter(3); },
                                                         [](Cpu & filter) { filter.SetConductanceParameter(0); },
                                                         [](Cpu & filter)
                                                         { filter.SetConductanceScalingUpdateInterval(3); },
                                                         [](Cpu & filter)
                                                         { filter.SetFixedAverageGradientMagnitude(20); },
                                                         [](Cpu & filter) { filter.SetMaximumRMSError(0.1); },
                                                         [](Cpu & filter) { filter.UseImageSpacingOff(); },
                                                         [](Cpu & filter) { filter.InPlaceOn(); } };
  for (const auto & setter : setters)
  {
    ExpectParity<PlaneGradient>(
      [&](Cpu & filter)
      {
        Steps(5)(filter);
        setter(filter);
      },
      ParityOptions().On({ { 37, 29 }, { 2, 65537 }, { 65537, 1 } }));
  }
}

TEST(CurvatureAnisotropicDiffusion, EqualsITK)
{
  ExpectParity<Curvature>(Steps(10), Within(1e-5));
  ExpectParity<Curvature>(Steps(10), Within(1e-5, Mask(1000)).On({ { 33, 31, 29 } }));
}

TEST(CurvatureFlow, EqualsITK)
{
  ExpectParity<Flow>(Steps(4), Within(0));
  ExpectParity<Flow>(Steps(40), Within(0, Mask(1000)).On({ { 20, 12, 9 } }));
}

TEST(CurvatureFlow, GivesAPartOnTheDeviceAndInTheFallback)
{
  const auto image = MakeImage<itk::Image<short, 3>>({ 20, 12, 30 });
  const auto whole = Flow::New();
  whole->SetInput(image);
  Steps(3)(*whole);
  const Box part{ { 0, 0, 12, 0 }, { 20, 12, 4, 1 } };
  const Picture expected = Result(whole).Cropped(part);
  const ScopedVariable fallback("ITKCL_FALLBACK", "warn");
  for (const bool onDevice : { true, false })
  {
    const auto filter = Flow::New();
    filter->SetInput(image);
    Steps(3)(*filter);
    filter->SetManualReinitialization(!onDevice);
    filter->GetOutput()->SetRequestedRegion(part.ToRegion<3>());
    EXPECT_SAME(Result(filter).Cropped(part), expected);
    EXPECT_EQ(filter->GetRanOnDevice(), onDevice);
  }
}

TEST(Diffusion, TakesFourDimensions)
{
  using Series = itk::Image<float, 4>;
  ExpectParity<itk::OpenCLCurvatureFlowImageFilter<Series, Series>>(Steps(2), Within(0));
  ExpectParity<itk::OpenCLGradientAnisotropicDiffusionImageFilter<Series, Series>>(Steps(2));
}

TEST(Diffusion, RefusesAnUnstableStep)
{
  const ScopedVariable fallback("ITKCL_FALLBACK", "warn");
  const auto image = MakeImage<Floats>({ 9, 8, 7 });
  image->SetSpacing(0.006);
  const auto filter = Gradient::New();
  filter->SetInput(image);
  EXPECT_ERROR(filter->Update(), "TimeStep=0.0625 is unstable. At this spacing it must be from 0 to 0.001.");
}

TEST(Diffusion, StaysOnTheDevice)
{
  const auto filter = Gradient::New();
  filter->SetInput(MakeImage<Floats>({ 40, 30, 20 }));
  filter->SetContext(NewContext(ActAsGpu));
  Steps(6)(*filter);
  const Traffic traffic(filter->GetContext());
  filter->Update();
  EXPECT_EQ(traffic().Uploads, 1U);
  EXPECT_EQ(traffic().Downloads, 1U);
  EXPECT_EQ(filter->GetElapsedIterations(), 6U);
}

TEST(Diffusion, CanBeAbortedAndRunAgain)
{
  const auto image = MakeImage<Floats>({ 40, 30, 20 });
  std::vector<Picture> results;
  for (const std::uint64_t budget : { 0, 60000 })
  {
    const auto filter = Gradient::New();
    filter->SetInput(image);
    filter->SetContext(NewContext());
    filter->GetContext()->SetMemoryBudget(budget);
    Steps(8)(*filter);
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
  const auto filter = Curvature::New();
  filter->SetInput(MakeImage<Floats>({ 20, 12, 9 }));
  Steps(1)(*filter);
  const Picture reference = Result(filter);
  filter->SetContext(NewContext([](Capabilities & can) { can.HasDouble = false; }));
  EXPECT_SAME(Result(filter), reference, { 1e-5 });
}

TEST(Diffusion, LeavesManualReinitializationToTheCpu)
{
  const auto filter = PlaneGradient::New();
  filter->SetInput(MakeImage<Plane>({ 4, 4 }));
  filter->ManualReinitializationOn();
  EXPECT_ERROR(filter->Update(), "ManualReinitialization");
}
} // namespace
} // namespace test
