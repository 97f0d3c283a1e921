#include "LevelSets.h"
#include "LevelSetsFilters.h"

namespace test
{
namespace
{
template <unsigned int VDimension, typename TLevel = float>
using Threshold = itk::
  OpenCLThresholdSegmentationLevelSetImageFilter<itk::Image<float, VDimension>, itk::Image<float, VDimension>, TLevel>;
using Filter = Threshold<3>;
using Cpu = Filter::CPUFilterType;
using Volume = Cpu::InputImageType;

template <typename TCpu>
void Ordinary(TCpu & filter)
{
  filter.SetLowerThreshold(2.1F);
  filter.SetUpperThreshold(6.3F);
  filter.SetPropagationScaling(1);
  filter.SetMaximumRMSError(0);
  filter.SetNumberOfIterations(12);
}

const auto OnNoise = [](auto & filter, Scene & scene)
{
  filter.SetFeatureImage(scene.Image<typename std::decay_t<decltype(filter)>::FeatureImageType>(Values(0, 10)));
  Ordinary(filter);
};

Evolution<Filter> Scenario(const std::function<void(Cpu &)> & setup = [](Cpu &) {})
{
  const ImageInfo info = Awkward({ 24, 19, 13 }, { ScalarType::Float });
  return { Balls(info, 12, 4.5),
           Generate(info, Values(0, 10)),
           [&](Cpu & filter)
           {
             Ordinary(filter);
             setup(filter);
           } };
}

TEST(ThresholdSegmentationLevelSet, EqualsItk)
{
  ExpectParity<Filter>(OnNoise, Exactly());
}

TEST(ThresholdSegmentationLevelSet, TakesOtherDimensionsAndDoubles)
{
  ExpectParity<Threshold<4>>(OnNoise, Exactly().On({ { 9, 8, 7, 6 }, { 3, 1, 2, 1 } }));
  const ImageInfo info = Awkward({ 61, 47 }, { ScalarType::Float });
  using Doubles = Evolution<Threshold<2, double>>;
  const Doubles twins(Balls(info, 20, 5), Generate(info, Values(0, 10)), Ordinary<Doubles::Cpu>);
  EXPECT_SAME(Result(twins.Device), Result(twins.Parent), { 1e-12 });
}

TEST(ThresholdSegmentationLevelSet, EverySetterActsAsInItk)
{
  const std::map<std::string, std::function<void(Cpu &)>> setters{
    { "propagation", [](Cpu & filter) { filter.SetPropagationScaling(0.3F); } },
    { "no propagation", [](Cpu & filter) { filter.SetPropagationScaling(0); } },
    { "curvature", [](Cpu & filter) { filter.SetCurvatureScaling(7); } },
    { "no curvature", [](Cpu & filter) { filter.SetCurvatureScaling(0); } },
    { "reverse", [](Cpu & filter) { filter.ReverseExpansionDirectionOn(); } },
    { "surface", [](Cpu & filter) { filter.SetIsoSurfaceValue(0.7F); } },
    { "no surface", [](Cpu & filter) { filter.SetIsoSurfaceValue(500); } },
    { "spacing", [](Cpu & filter) { filter.UseImageSpacingOff(); } },
    { "error", [](Cpu & filter) { filter.SetMaximumRMSError(0.2); } },
    { "no iterations", [](Cpu & filter) { filter.SetNumberOfIterations(0); } },
    { "one layer", [](Cpu & filter) { filter.SetNumberOfLayers(1); } },
    { "two layers", [](Cpu & filter) { filter.SetNumberOfLayers(2); } },
    { "many layers", [](Cpu & filter) { filter.SetNumberOfLayers(7); } },
    { "location", [](Cpu & filter) { filter.InterpolateSurfaceLocationOff(); } },
    { "laplacian", [](Cpu & filter) { filter.GetSegmentationFunction()->SetLaplacianSmoothingWeight(-0.2F); } },
    { "given speed",
      [](Cpu & filter)
      {
        filter.SetSpeedImage(ToImage<Volume>(Generate(InfoOf(*filter.GetInput()), Values(-1, 2), 5)));
        filter.AutoGenerateSpeedAdvectionOff();
      } },
    { "given advection",
      [](Cpu & filter)
      {
        ImageInfo info = InfoOf(*filter.GetInput());
        info.Pixel.Components = 3;
        filter.SetAdvectionImage(ToImage<Cpu::VectorImageType>(Generate(info, Values(-2, 2))));
        filter.SetAdvectionScaling(1.5F);
      } }
  };
  const Picture usual = Result(Scenario().Device);
  for (const auto & [name, setter] : setters)
  {
    SCOPED_TRACE(name);
    const auto twins = Scenario(setter);
    twins.ExpectSameRun();
    EXPECT_NE(Difference(Result(twins.Device), usual), "");
  }

  // ITK keeps these two for all filters of one image type.
  for (const auto limit : { &Cpu::SetMaximumCurvatureTimeStep, &Cpu::SetMaximumPropagationTimeStep })
  {
    const auto twins = Scenario([&](Cpu & filter) { (filter.*limit)(0.05); });
    twins.ExpectSameRun();
    EXPECT_NE(Difference(Result(twins.Device), usual), "");
    ((*twins.Parent).*limit)(1.0 / 6);
  }
}

TEST(ThresholdSegmentationLevelSet, WeighsEdges)
{
  const std::function<void(Cpu &)> setters[] = { [](Cpu & filter) { filter.SetEdgeWeight(0.5F); },
                                                 [](Cpu & filter) { filter.SetSmoothingIterations(2); },
                                                 [](Cpu & filter) { filter.SetSmoothingTimeStep(0.02F); },
                                                 [](Cpu & filter) { filter.SetSmoothingConductance(3); } };
  const auto twins = Scenario(
    [](Cpu & filter)
    {
      filter.SetSmoothingTimeStep(0.04F);
      filter.SetNumberOfIterations(2);
    });
  for (const auto & setter : setters)
  {
    SCOPED_TRACE(&setter - setters);
    const Picture before = Result(twins.Device);
    setter(*twins.Device);
    setter(*twins.Parent);
    EXPECT_SAME(Result(twins.Device), Result(twins.Parent), { 1e-5 });
    EXPECT_NE(Difference(Result(twins.Device), before, { 1e-4 }), "");
  }
}

TEST(ThresholdSegmentationLevelSet, TakesMinimalCurvature)
{
  // Noise, because where the Hessian is singular, ITK's result depends on whether its solver gives exactly zero.
  const ImageInfo info = Awkward({ 24, 19, 13 }, { ScalarType::Float });
  const Evolution<Filter> twins(
    Generate(info, [](double, Random & random, ScalarType) { return Scalar(std::normal_distribution<>()(random)); }),
    Generate(info, Values(0, 10)),
    [](Cpu & filter)
    {
      Ordinary(filter);
      filter.SetNumberOfIterations(1);
    });
  const Picture mean = Result(twins.Device);
  twins.Device->UseMinimalCurvatureOn();
  twins.Parent->UseMinimalCurvatureOn();
  EXPECT_SAME(Result(twins.Device), Result(twins.Parent), { 1e-6 });
  EXPECT_NE(Difference(Result(twins.Device), mean, { 1e-3 }), "");
}

TEST(ThresholdSegmentationLevelSet, GrowsFromASeedUntilItSettles)
{
  // The lists are outgrown several times, and the surface ends on the image's edge.
  const ImageInfo info = Plain({ 34, 30, 26 }, { ScalarType::Float });
  const Evolution<Filter> twins(Balls(info, 100, 2),
                                Generate(info, Values(3.5, 5)),
                                [](Cpu & filter)
                                {
                                  Ordinary(filter);
                                  filter.SetNumberOfIterations(1000);
                                  filter.SetMaximumRMSError(0.02);
                                  filter.SetCurvatureScaling(0.1F);
                                });
  twins.ExpectSameRun();
  EXPECT_GT(twins.Device->GetElapsedIterations(), 50U);
}

TEST(ThresholdSegmentationLevelSet, FollowsItkWhereAllPixelsCompete)
{
  // Neighbours leave in opposite directions, so each one's fate depends on a long chain of earlier ones.
  Picture board(Plain({ 41, 21, 9 }, { ScalarType::Float }));
  for (std::size_t i = 0; i < board.Scalars(); ++i)
  {
    board.Set(i, i % 2 == 0 ? 1 : -1);
  }
  const auto anyLevel = [](double, Random & random, ScalarType) { return Scalar(static_cast<int>(random() % 9)); };
  for (const auto & context : { itk::OpenCLContext::GetDefault(), GpuLikeContext() })
  {
    const Evolution<Filter> twins(board, Generate(board.Info, anyLevel), Ordinary<Cpu>);
    twins.Device->SetContext(context);
    twins.ExpectSameRun();
  }
}

TEST(ThresholdSegmentationLevelSet, ReportsEachIterationAndCanBeAborted)
{
  const auto twins = Scenario([](Cpu & filter) { filter.SetNumberOfIterations(40); });
  std::map<Cpu *, std::vector<double>> changes;
  unsigned int last = 19;
  for (Cpu * filter : { static_cast<Cpu *>(twins.Device.GetPointer()), twins.Parent.GetPointer() })
  {
    filter->AddObserver(itk::IterationEvent(),
                        [&, filter](const itk::EventObject &)
                        {
                          changes[filter].push_back(filter->GetRMSChange());
                          EXPECT_EQ(filter->GetElapsedIterations(), changes[filter].size());
                          filter->SetAbortGenerateData(filter->GetElapsedIterations() == last);
                        });
  }
  EXPECT_THROW(twins.Device->Update(), itk::ProcessAborted);
  EXPECT_EQ(twins.Device->GetElapsedIterations(), last);
  EXPECT_NEAR(twins.Device->GetProgress(), last / 40.0, 1e-6);
  changes.clear();
  last = 0;
  twins.ExpectSameRun();
  ASSERT_EQ(changes[twins.Device].size(), 40U);
  for (std::size_t i = 0; i < 40; ++i)
  {
    EXPECT_NEAR(changes[twins.Device][i], changes[twins.Parent][i], 1e-5);
  }
}

TEST(ThresholdSegmentationLevelSet, KeepsTheSpeedOfItsLastRun)
{
  const auto twins = Scenario();
  twins.ExpectSameRun();
  for (Cpu * filter : { static_cast<Cpu *>(twins.Device.GetPointer()), twins.Parent.GetPointer() })
  {
    filter->SetUpperThreshold(9);
    filter->AutoGenerateSpeedAdvectionOff();
  }
  EXPECT_SAME(Picture::Of(twins.Device->GetSpeedImage()), Picture::Of(twins.Parent->GetSpeedImage()));
  twins.ExpectSameRun();
}

TEST(ThresholdSegmentationLevelSet, SaysWhatItCannotDo)
{
  const auto run = [](const std::function<void(Cpu &)> & setup) { Scenario(setup).Device->Update(); };
  EXPECT_ERROR(run([](Cpu & filter) { filter.ManualReinitializationOn(); }), "ManualReinitialization");
  EXPECT_ERROR(run([](Cpu & filter) { filter.AutoGenerateSpeedAdvectionOff(); }), "SpeedImage is empty");
  EXPECT_ERROR(run([](Cpu & filter) { filter.SetNumberOfLayers(0); }), "NumberOfLayers=0");
  EXPECT_ERROR(run([](Cpu & filter) { filter.SetDifferenceFunction(itk::LevelSetFunction<Volume>::New()); }),
               "a user's segmentation function");

  const auto twins = Scenario();
  twins.Device->SetContext(NewContext());
  twins.Device->GetContext()->SetMemoryBudget(130000);
  EXPECT_ERROR(twins.Device->Update(), "does not fit on the device with its surface");
  twins.Device->GetContext()->SetMemoryBudget(0);
  twins.ExpectSameRun();
}

template <typename TFilter>
void CompareOnRealImages()
{
  ForRealImages(TFilter::ImageDimension,
                [](const Specimen & specimen, const Picture & image, const Picture & start, unsigned int iterations)
                {
                  for (const int variant : { 0, 1, 2 })
                  {
                    const Evolution<TFilter> twins(start,
                                                   image,
                                                   [&](auto & filter)
                                                   {
                                                     filter.SetLowerThreshold(specimen.Lower);
                                                     filter.SetUpperThreshold(specimen.Upper);
                                                     filter.SetPropagationScaling(1);
                                                     filter.SetCurvatureScaling(specimen.Edge);
                                                     filter.SetEdgeWeight(variant == 1 ? 1 : 0);
                                                     filter.SetUseMinimalCurvature(variant == 2);
                                                     filter.SetMaximumRMSError(0.002);
                                                     filter.SetNumberOfIterations(iterations);
                                                   });
                    twins.ExpectOverlap(
                      Text(specimen.Path, ' ', TFilter::ImageDimension, "D ", iterations, " variant ", variant));
                  }
                });
}

TEST(ThresholdSegmentationLevelSet, OverlapsItkOnRealImages)
{
  CompareOnRealImages<Threshold<2, double>>();
  CompareOnRealImages<Filter>();
}
} // namespace
} // namespace test
