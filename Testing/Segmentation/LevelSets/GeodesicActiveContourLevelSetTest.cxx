#include "LevelSets.h"
#include "LevelSetsFilters.h"
#include "itkOpenCLCastImageFilter.h"

namespace test
{
namespace
{
template <unsigned int VDimension>
using Geodesic =
  itk::OpenCLGeodesicActiveContourLevelSetImageFilter<itk::Image<float, VDimension>, itk::Image<float, VDimension>>;
using Contour = Geodesic<2>;
using CpuContour = Contour::CPUFilterType;

/** Upright by default, because ITK's advection is right only then. */
Evolution<Contour> ContourScenario(const std::function<void(CpuContour &)> & setup, bool isUpright = true)
{
  ImageInfo info = Awkward({ 70, 53 }, { ScalarType::Float });
  info.Direction = isUpright ? ImageInfo().Direction : info.Direction;
  return { Balls(info, 20, 6),
           Generate(info, Values(0, 1)),
           [&](CpuContour & filter)
           {
             filter.SetNumberOfIterations(3);
             filter.SetMaximumRMSError(0);
             setup(filter);
           } };
}

TEST(GeodesicActiveContourLevelSet, EqualsItk)
{
  ExpectParity<Geodesic<3>>(
    [](auto & filter, Scene & scene)
    {
      filter.SetFeatureImage(scene.Image<itk::Image<float, 3>>(Values(0, 1)));
      filter.SetAdvectionScaling(0);
      filter.SetNumberOfIterations(10);
    },
    Exactly());
}

TEST(GeodesicActiveContourLevelSet, EverySetterActsAsInItk)
{
  const std::map<std::string, std::function<void(CpuContour &)>> setters{
    { "sigma", [](CpuContour & filter) { filter.SetDerivativeSigma(2.5F); } },
    { "no sigma", [](CpuContour & filter) { filter.SetDerivativeSigma(0); } },
    { "advection", [](CpuContour & filter) { filter.SetAdvectionScaling(-4); } },
    { "no propagation", [](CpuContour & filter) { filter.SetPropagationScaling(0); } },
    { "no curvature", [](CpuContour & filter) { filter.SetCurvatureScaling(0); } },
    { "reverse", [](CpuContour & filter) { filter.ReverseExpansionDirectionOn(); } },
    { "location", [](CpuContour & filter) { filter.InterpolateSurfaceLocationOn(); } },
    { "given images",
      [](CpuContour & filter)
      {
        filter.SetDerivativeSigma(3);
        filter.GenerateSpeedImage();
        filter.GenerateAdvectionImage();
        filter.SetDerivativeSigma(1);
        filter.AutoGenerateSpeedAdvectionOff();
      } }
  };
  const Picture usual = Result(ContourScenario([](CpuContour &) {}).Device);
  for (const auto & [name, setter] : setters)
  {
    SCOPED_TRACE(name);
    const auto twins = ContourScenario(setter);
    EXPECT_SAME(Result(twins.Device), Result(twins.Parent), { 1e-5 });
    EXPECT_NE(Difference(Result(twins.Device), usual, { 1e-4 }), "");
    EXPECT_SAME(Picture::Of(twins.Device->GetSpeedImage()), Picture::Of(twins.Parent->GetSpeedImage()));
    EXPECT_SAME(Picture::Of(twins.Device->GetAdvectionImage()), Picture::Of(twins.Parent->GetAdvectionImage()));
  }
}

TEST(GeodesicActiveContourLevelSet, MovesAlikeUnderAnyDirection)
{
  const auto upright = ContourScenario([](CpuContour &) {});
  const auto turned = ContourScenario([](CpuContour &) {}, false);
  const auto setUpright = [](Picture picture)
  {
    picture.Info.Direction = ImageInfo().Direction;
    return picture;
  };
  EXPECT_SAME(setUpright(Result(turned.Device)), Result(upright.Parent), { 1e-5 });
  EXPECT_SAME(setUpright(Picture::Of(turned.Device->GetAdvectionImage())),
              Picture::Of(upright.Parent->GetAdvectionImage()),
              { 1e-5 });
}

TEST(GeodesicActiveContourLevelSet, UploadsEachInputOnce)
{
  const auto filter = ContourScenario([](CpuContour &) {}).Device;
  filter->SetContext(Copying());
  const Traffic traffic(filter->GetContext());
  filter->Update();
  EXPECT_EQ(traffic().Uploads, 2U);
  EXPECT_EQ(traffic().Downloads, 1U);
}

TEST(GeodesicActiveContourLevelSet, AFeatureStaysOnTheDeviceUnlessItIsHeld)
{
  const auto filter = ContourScenario([](CpuContour &) {}).Device;
  filter->SetContext(Copying());
  const auto feature = itk::OpenCLCastImageFilter<CpuContour::FeatureImageType, CpuContour::FeatureImageType>::New();
  feature->SetContext(filter->GetContext());
  feature->SetInput(filter->GetFeatureImage());
  filter->SetFeatureImage(feature->GetOutput());
  const auto downloads = [&]
  {
    const Traffic traffic(filter->GetContext());
    feature->Modified();
    filter->Update();
    return traffic().Downloads;
  };
  EXPECT_EQ(downloads(), 1U);
  EXPECT_EQ(downloads(), 1U);
  const CpuContour::FeatureImageType::ConstPointer held = filter->GetFeatureImage();
  EXPECT_EQ(downloads(), 2U);
  EXPECT_EQ(held->GetPixel(held->GetBufferedRegion().GetIndex()), *feature->GetInput()->GetBufferPointer());
}

template <typename TFilter>
void CompareContoursOnRealImages()
{
  ForRealImages(TFilter::ImageDimension,
                [](const Specimen & specimen, Picture image, Picture start, unsigned int iterations)
                {
                  image.Info.Direction = start.Info.Direction = ImageInfo().Direction;
                  const std::string steps = Text("GradientMagnitude Sigmoid OutputMinimum=0 OutputMaximum=1 Alpha=",
                                                 -specimen.Edge / 3,
                                                 " Beta=",
                                                 specimen.Edge);
                  const Evolution<TFilter> twins(start,
                                                 After(image, steps),
                                                 [&](auto & filter)
                                                 {
                                                   filter.SetPropagationScaling(2);
                                                   filter.SetAdvectionScaling(4);
                                                   filter.SetDerivativeSigma(image.Info.Spacing[0]);
                                                   filter.SetMaximumRMSError(0.002);
                                                   filter.SetNumberOfIterations(iterations);
                                                 });
                  twins.ExpectOverlap(Text(specimen.Path, ' ', TFilter::ImageDimension, "D ", iterations));
                });
}

TEST(GeodesicActiveContourLevelSet, OverlapsItkOnRealImages)
{
  CompareContoursOnRealImages<Contour>();
  CompareContoursOnRealImages<Geodesic<3>>();
}
} // namespace
} // namespace test
