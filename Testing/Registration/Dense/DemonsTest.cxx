#include "Demons.h"
#include "Chain.h"
#include "itkNearestNeighborInterpolateImageFunction.h"
#include "itkOpenCLDemonsRegistrationFilter.h"

namespace test
{
namespace
{
using OnSlices = itk::OpenCLDemonsRegistrationFilter<Slice, Slice, SliceField>;
using OnVolumes = itk::OpenCLDemonsRegistrationFilter<Volume16, Volume16, VolumeField>;
using Cpu = OnSlices::CPUFilterType;

TEST(Demons, EqualsItk)
{
  ExpectDemonsParity<OnVolumes>([](auto &, Scene &) {});
  ExpectDemonsParity<OnSlices>([](auto &, Scene &) {});
}

TEST(Demons, Setters)
{
  ExpectCommonSettersWork<OnVolumes>();
  ExpectDemonsParity<OnSlices>([](Cpu & filter, Scene &) { filter.UseMovingImageGradientOn(); });
  ExpectDemonsParity<OnSlices>(
    [](Cpu & filter, Scene & scene)
    {
      filter.UseMovingImageGradientOn();
      MoveToAnotherGrid(filter, scene);
    },
    Small(2));
}

TEST(Demons, ItemsOfSeveralVoxelsOnAGpu)
{
  const auto run = [](Cpu * filter)
  {
    filter->SetFixedImage(MakeImage<Slice>({ 1100, 1001 }));
    filter->SetMovingImage(MakeImage<Slice>({ 1100, 1001 }, Values(), 2));
    filter->SetNumberOfIterations(2);
    return Result(filter);
  };
  const auto filter = OnSlices::New();
  const auto cpu = Cpu::New();
  filter->SetContext(GpuLikeContext());
  EXPECT_SAME(run(filter), run(cpu));
  EXPECT_NEAR(filter->GetMetric(), cpu->GetMetric(), 1e-10 * cpu->GetMetric());
}

TEST(Demons, ReportsAsItkOverTwentyIterations)
{
  EXPECT_EQ(ExpectSameRun<OnVolumes>([](auto &) {}), 20U);
  EXPECT_EQ(ExpectSameRun<OnSlices>([](auto &) {}), 20U);
}

TEST(Demons, StopsWhenAskedAndStartsAfresh)
{
  const auto stop = [](DemonsRun<Cpu> & run)
  {
    run.Observer = [](Cpu & filter) { filter.GetElapsedIterations() == 3 ? filter.StopRegistration() : void(); };
    run.Field();
    run.Filter->Modified();
  };
  EXPECT_EQ(ExpectSameRun<OnSlices>(stop), 3U);
}

TEST(Demons, ObserversChangeParameters)
{
  const auto relax = [](Cpu & filter)
  {
    filter.SetStandardDeviations(filter.GetElapsedIterations() < 2 ? 2.0 : 0.5);
    filter.SetSmoothUpdateField(filter.GetElapsedIterations() > 2);
    filter.SetNumberOfIterations(5);
  };
  EXPECT_EQ(ExpectSameRun<OnSlices>([&](DemonsRun<Cpu> & run) { run.Observer = relax; }), 5U);
}

TEST(Demons, TheFieldStaysOnTheDeviceUnlessAnObserverReadsIt)
{
  DemonsRun<Cpu> cpu(Cpu::New());
  cpu.Filter->SetNumberOfIterations(2);
  const auto filter = OnSlices::New();
  DemonsRun<Cpu> run(filter);
  filter->SetContext(NewContext([](Capabilities & can) { can.SharesHostMemory = false; }));
  const Traffic traffic(filter->GetContext());
  const Picture whole = run.Field();
  EXPECT_EQ(traffic().Uploads, 2U);
  EXPECT_EQ(traffic().Downloads, 1U);

  Picture seen;
  run.Observer = [&](Cpu &)
  { seen = filter->GetElapsedIterations() == 2 ? Picture::Of(filter->GetDisplacementField()) : seen; };
  filter->Modified();
  EXPECT_SAME(run.Field(), whole);
  EXPECT_SAME(seen, cpu.Field());
}

TEST(Demons, AnObserverReadsEachIterationThroughAHeldField)
{
  const auto seen = [](Cpu * filter)
  {
    DemonsRun<Cpu> run(filter);
    const Cpu::DisplacementFieldType::Pointer field = filter->GetOutput();
    std::vector<double> values;
    run.Observer = [&](Cpu &) { values.push_back(field->GetPixel({ 14, 15 })[0]); };
    run.Field();
    return values;
  };
  const std::vector<double> ours = seen(OnSlices::New());
  const std::vector<double> theirs = seen(Cpu::New());
  ASSERT_EQ(ours.size(), 20U);
  for (std::size_t i = 0; i < ours.size(); ++i)
  {
    EXPECT_NEAR(ours[i], theirs.at(i), 1e-4) << "iteration " << i;
  }
}

TEST(Demons, RecoversFromAnAbort)
{
  DemonsRun<Cpu> run(OnSlices::New());
  run.Observer = [](Cpu & filter) { filter.AbortGenerateDataOn(); };
  EXPECT_THROW(run.Field(), itk::ProcessAborted);
  EXPECT_EQ(run.Filter->GetElapsedIterations(), 1U);
  run.Observer = [](Cpu &) {};
  EXPECT_SAME(run.Field(), DemonsRun<Cpu>(OnSlices::New()).Field());
}

TEST(Demons, ImagesThatDoNotOverlapLeaveTheMetricUnset)
{
  ExpectSameRun<OnSlices>(
    [](DemonsRun<Cpu> & run)
    { const_cast<Slice *>(run.Filter->GetMovingImage())->SetOrigin(itk::Point<double, 2>(1e30)); });
}

TEST(Demons, AnotherInterpolatorRunsOnTheCpu)
{
  const auto nearest = [](DemonsRun<Cpu> & run)
  {
    run.Field();
    dynamic_cast<Cpu::DemonsRegistrationFunctionType &>(*run.Filter->GetDifferenceFunction())
      .SetMovingImageInterpolator(itk::NearestNeighborInterpolateImageFunction<Slice>::New());
    run.Filter->Modified();
  };
  {
    const ScopedVariable forbid("ITKCL_FALLBACK", "error");
    EXPECT_ERROR(ExpectSameRun<OnSlices>(nearest), "interpolator");
  }
  const ScopedVariable allow("ITKCL_FALLBACK", "warn");
  ExpectSameRun<OnSlices>(nearest);
}

TEST(Demons, BadInputIsNamed)
{
  const Picture slice = Generate(Plain({ 9, 8 }, { ScalarType::Float }));
  EXPECT_ERROR(Chain(slice, "Demons").Result(), "MovingImage");
  EXPECT_ERROR(Chain(slice, "Demons MovingImage=input MaximumError=1").Result(), "MaximumError=1");
  EXPECT_ERROR(Chain(slice, "Demons MovingImage=input Type=int16").Result(), "float or double");
  EXPECT_ERROR(Chain(slice, "Demons MovingImage=input InitialDisplacementField=input").Result(), "2 components");
  EXPECT_ERROR(Chain(slice, "Gradient Demons MovingImage=input").Result(), "must be scalar");
  EXPECT_ERROR(Chain(slice, "Shrink ShrinkFactors=2 Demons MovingImage=input InitialDisplacementField=input").Result(),
               "region");
  const auto small = NewContext();
  small->SetMemoryBudget(2000);
  EXPECT_ERROR(Chain(slice, "Demons MovingImage=input", small).Result(), "does not fit");
}
} // namespace
} // namespace test
