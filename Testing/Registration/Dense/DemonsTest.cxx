#include "Demons.h"
#include "DenseFilters.h"
#include "itkNearestNeighborInterpolateImageFunction.h"

namespace test
{
namespace
{
using OnSlices = itk::OpenCLDemonsRegistrationFilter<Floats2, Floats2, SliceField>;
using OnVolumes = itk::OpenCLDemonsRegistrationFilter<Shorts3, Shorts3, Field3>;
using Cpu = OnSlices::CPUFilterType;

TEST(Demons, EqualsItk)
{
  ExpectDemonsParity<OnSlices>("");
}

TEST(Demons, Setters)
{
  ExpectCommonSettersWork<OnVolumes>();
  ExpectDemonsParity<OnSlices>("UseMovingImageGradient=true");
  ExpectDemonsParity<OnSlices>(std::pair("UseMovingImageGradient=true", &MoveToAnotherGrid<Cpu>), Small(2));
}

TEST(Demons, ItemsOfSeveralVoxelsOnAGpu)
{
  Twins<OnSlices> twins(Sample({ 1100, 1001 }, { ScalarType::Float }),
                        [](Cpu & filter) {
                          filter.SetMovingImage(MakeImage<Floats2>({ 1100, 1001 }, Values(), 2));
                        });
  twins.Set("NumberOfIterations=2").On(GpuLikeContext()).ExpectSame();
  EXPECT_NEAR(twins.Device->GetMetric(), twins.Parent->GetMetric(), 1e-10 * twins.Parent->GetMetric());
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
  filter->SetContext(Copying());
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
    { const_cast<Floats2 *>(run.Filter->GetMovingImage())->SetOrigin(itk::Point<double, 2>(1e30)); });
}

TEST(Demons, AnotherInterpolatorRunsOnTheCpu)
{
  const auto nearest = [](DemonsRun<Cpu> & run)
  {
    run.Field();
    dynamic_cast<Cpu::DemonsRegistrationFunctionType &>(*run.Filter->GetDifferenceFunction())
      .SetMovingImageInterpolator(itk::NearestNeighborInterpolateImageFunction<Floats2>::New());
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
  const Picture slice = Sample({ 9, 8 }, { ScalarType::Float });
  EXPECT_ERROR(After(slice, "Demons"), "MovingImage");
  EXPECT_ERROR(After(slice, "Demons MovingImage=@input MaximumError=1"), "MaximumError=1");
  EXPECT_ERROR(After(slice, "Demons MovingImage=@input Type=int16"), "float or double");
  EXPECT_ERROR(After(slice, "Demons MovingImage=@input InitialDisplacementField=@input"), "2 components");
  EXPECT_ERROR(After(slice, "Gradient Demons MovingImage=@input"), "must be scalar");
  EXPECT_ERROR(After(slice, "Shrink ShrinkFactors=2 Demons MovingImage=@input InitialDisplacementField=@input"),
               "region");
  EXPECT_ERROR(After(slice, "Demons MovingImage=@input", WithBudget(2000)), "does not fit");
}
} // namespace
} // namespace test
