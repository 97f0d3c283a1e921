#include "MetricParity.h"
#include "itkBSplineInterpolateImageFunction.h"
#include "itkDisplacementFieldTransform.h"
#include "itkEllipseSpatialObject.h"
#include "itkEuler3DTransform.h"
#include "itkNearestNeighborInterpolateImageFunction.h"
#include "itkOpenCLANTSNeighborhoodCorrelationImageToImageMetricv4.h"
#include "itkOpenCLCorrelationImageToImageMetricv4.h"
#include "itkOpenCLMattesMutualInformationImageToImageMetricv4.h"
#include "itkOpenCLMeanSquaresImageToImageMetricv4.h"
#include "itkSimilarity3DTransform.h"
#include "itkTranslationTransform.h"
#include "itkWindowedSincInterpolateImageFunction.h"

namespace test
{
namespace
{
using Volume = itk::Image<float, 3>;
using Metric = MetricScene<Volume>::Metric;
using MeanSquares = itk::OpenCLMeanSquaresImageToImageMetricv4<Volume, Volume>;
using Correlation = itk::OpenCLCorrelationImageToImageMetricv4<Volume, Volume>;
using Mattes = itk::OpenCLMattesMutualInformationImageToImageMetricv4<Volume, Volume>;
using Local = itk::OpenCLANTSNeighborhoodCorrelationImageToImageMetricv4<Volume, Volume>;
using Composite = itk::CompositeTransform<double, 3>;
using Translation = itk::TranslationTransform<double, 3>;

class Metrics
  : public testing::Test
  , public MetricScene<Volume>
{
protected:
  Metrics()
    : MetricScene({ 27, 24, 19 })
  {
  }

  using MetricScene::SetUp;
  void SetUp() override {}

  void ExpectAll(const char * name, const Change & change, const itk::OpenCLContext::Pointer & only = nullptr) const
  {
    this->ExpectParity<MeanSquares>(name, change, only);
    this->ExpectParity<Correlation>(name, change, only);
    this->ExpectParity<Mattes>(name, change, only);
  }

  /** The last part is applied first. */
  static Composite::Pointer Composed(std::initializer_list<Composite::TransformType *> parts, int optimised)
  {
    const auto composite = Composite::New();
    for (Composite::TransformType * part : parts)
    {
      composite->AddTransform(part);
    }
    if (optimised >= 0)
    {
      composite->SetAllTransformsToOptimizeOff();
      composite->SetNthTransformToOptimizeOn(optimised);
    }
    return composite;
  }

  /** A displacement field on an image's grid. */
  static auto Field(ImageInfo grid, std::uint64_t seed = 6)
  {
    using Transform = itk::DisplacementFieldTransform<double, 3>;
    grid.Pixel = { ScalarType::Double, 3 };
    auto transform = Transform::New();
    transform->SetDisplacementField(ToImage<Transform::DisplacementFieldType>(Generate(grid, Values(-1, 1), seed)));
    return transform;
  }

  void Sample(Metric & metric) const
  {
    metric.SetFixedSampledPointSet(this->NewPoints());
    metric.UseSampledPointSetOn();
  }

  void SetMasks(Metric & metric) const
  {
    metric.SetFixedImageMask(this->NewMask(4));
    metric.SetMovingImageMask(this->NewMask(5));
  }
};

TEST_F(Metrics, FollowLinearTransforms)
{
  const auto rigid = Linear<itk::Euler3DTransform<double>>();
  ExpectAll("affine", [](Metric &) {});
  ExpectAll("Euler", [&](Metric & m) { m.SetMovingTransform(rigid); });
  ExpectAll("translation", [&](Metric & m) { m.SetMovingTransform(Shaken(Translation::New(), 2)); });
  ExpectAll("versor", [&](Metric & m) { m.SetMovingTransform(Linear<itk::Similarity3DTransform<double>>()); });
  ExpectAll("initial", [&](Metric & m) { m.SetMovingTransform(Composed({ Linear(), rigid }, 1)); });
  ExpectAll("both", [&](Metric & m) { m.SetMovingTransform(Composed({ Linear(), rigid }, -1)); });
}

TEST_F(Metrics, FollowBSplines)
{
  ExpectAll("aligned", [&](Metric & m) { m.SetMovingTransform(Spline(true)); });
  ExpectAll("one cell", [&](Metric & m) { m.SetMovingTransform(Spline(true, 1)); });
  const auto between = Composed({ Linear(0.1), Spline(false), Linear() }, 1);
  ExpectAll("between", [&](Metric & m) { m.SetMovingTransform(between); });
  ExpectAll("sampled",
            [&](Metric & m)
            {
              m.SetMovingTransform(between);
              Sample(m);
              SetMasks(m);
            });
}

TEST_F(Metrics, CorrelateNeighbourhoods)
{
  ExpectParity<Local>("affine", [](Metric &) {});
  ExpectParity<Local>("B-spline in masks",
                      [&](Metric & m)
                      {
                        m.SetMovingTransform(Spline(true));
                        SetMasks(m);
                      });
  ExpectParity<Local>("sampled", [&](Metric & m) { Sample(m); });
  ExpectParity<Local>("radii", [](Metric & m) { static_cast<Local::CPUMetricType &>(m).SetRadius({ { 5, 0, 1 } }); });
  ExpectParity<Local>(
    "no doubles", [](Metric &) {}, NewContext([](Capabilities & caps) { caps.HasDouble = false; }), 10);
  // A background of 0, as around a stripped brain.
  std::fill_n(Fixed->GetBufferPointer(), 27 * 24 * 8, 0);
  ExpectParity<Local>("flat", [](Metric &) {});
}

TEST_F(Metrics, FollowDisplacementFields)
{
  // ITK numbers a field's parameters from index 0.
  Info.Largest.Index = {};
  Fixed = ToImage<Volume>(Generate(Info));
  Moving = ToImage<Volume>(Generate(Info, Values(-50, 400), 2));
  const auto expectAll = [&](const char * name, const Change & change)
  {
    ExpectParity<MeanSquares>(name, change);
    ExpectParity<Mattes>(name, change);
    ExpectParity<Local>(name, change);
  };
  expectAll("alone", [&](Metric & m) { m.SetMovingTransform(Field(Info)); });
  expectAll("before a linear map",
            [&](Metric & m)
            {
              m.SetMovingTransform(Composed({ Linear(), Field(Info) }, 1));
              SetMasks(m);
            });
  ExpectParity<MeanSquares>("sampled",
                            [&](Metric & m)
                            {
                              m.SetMovingTransform(Field(Info));
                              Sample(m);
                            });

  // ITK's slopes of a field are right on an upright grid of cubes.
  ImageInfo around = Plain({ 50, 50, 50 });
  for (unsigned int axis = 0; axis < 3; ++axis)
  {
    around.Spacing[axis] = 2;
    around.Origin[axis] = MiddleOf(Info)[axis] - 50;
  }
  ExpectAll("linear before a field",
            [&](Metric & m) {
              m.SetMovingTransform(Composed({ Linear(), Field(around), Linear(0.02) }, 2));
            });
  expectAll("field before a field",
            [&](Metric & m) {
              m.SetMovingTransform(Composed({ Field(around), Field(Info) }, 1));
            });
}

TEST_F(Metrics, GiveTheTrueDerivativeByAFieldWhereItkDoesNot)
{
  // On ramps, the gradient of the image is that of its interpolant.
  Info.Largest.Index = {};
  Fixed = ToImage<Volume>(Generate(Info));
  Picture ramp(Info);
  Picture shear({ { ScalarType::Double, 3 }, 3, Info.Largest, Info.Spacing, Info.Origin, Info.Direction });
  for (std::size_t i = 0; i < ramp.Scalars(); ++i)
  {
    const std::array<std::size_t, 3> at{ i % 27, i / 27 % 24, i / 27 / 24 };
    ramp.Set(i, static_cast<double>(3 * at[0] + 2 * at[1] + 5 * at[2]));
    for (std::size_t axis = 0; axis < 3; ++axis)
    {
      shear.Set(3 * i + axis, 0.1 * (static_cast<double>(at[(axis + 1) % 3]) - 10));
    }
  }
  Moving = ToImage<Volume>(ramp);
  const auto later = Field(Info);
  later->SetDisplacementField(ToImage<itk::Image<itk::Vector<double, 3>, 3>>(shear));
  const auto field = Field(Info);
  const auto metric = Correlation::New();
  SetUp(*metric,
        [&](Metric & m)
        {
          m.SetMovingTransform(Composed({ later, field }, 1));
          m.UseMovingImageGradientFilterOff();
        });
  Metric::DerivativeType derivative;
  metric->GetDerivative(derivative);
  const std::size_t middle = 13 + 27 * (12 + 24 * 9);
  for (unsigned int axis = 0; axis < 3; ++axis)
  {
    double & component = field->GetModifiableDisplacementField()->GetBufferPointer()[middle][axis];
    component += 0.1;
    const double ahead = metric->GetValue();
    component -= 0.2;
    const double slope = (ahead - metric->GetValue()) / 0.2;
    component += 0.1;
    EXPECT_NEAR(derivative[3 * middle + axis], -slope, 1e-3 * std::abs(slope));
  }
}

TEST_F(Metrics, LookWhereItkDoes)
{
  ExpectAll("masks", [&](Metric & m) { SetMasks(m); });
  ExpectAll("fixed B-spline", [&](Metric & m) { m.SetFixedTransform(Spline(false)); });
  ExpectAll("sampled",
            [&](Metric & m)
            {
              Sample(m);
              m.SetFixedTransform(Linear(0.1));
            });
  ExpectAll("virtual points",
            [&](Metric & m)
            {
              m.SetVirtualSampledPointSet(NewPoints());
              m.UseSampledPointSetOn();
              m.UseVirtualSampledPointSetOn();
              m.SetFixedTransform(Linear(0.1));
            });
  ExpectAll("virtual domain",
            [&](Metric & m)
            {
              Volume::RegionType region = Fixed->GetLargestPossibleRegion();
              region.ShrinkByRadius(2);
              m.SetVirtualDomain(Fixed->GetSpacing() * 1.01, Fixed->GetOrigin(), Fixed->GetDirection(), region);
            });
  ExpectAll("nearest",
            [&](Metric & m)
            {
              m.SetFixedTransform(Linear(0.1));
              m.SetFixedInterpolator(itk::NearestNeighborInterpolateImageFunction<Volume>::New());
              m.SetMovingInterpolator(itk::NearestNeighborInterpolateImageFunction<Volume>::New());
            });
  ExpectAll("sinc and B-spline",
            [&](Metric & m)
            {
              Sample(m);
              m.SetFixedInterpolator(itk::WindowedSincInterpolateImageFunction<Volume, 2>::New());
              m.SetMovingInterpolator(itk::BSplineInterpolateImageFunction<Volume>::New());
            });
}

TEST_F(Metrics, TakeGradientsAsItkDoes)
{
  ExpectAll("differences", [](Metric & m) { m.UseMovingImageGradientFilterOff(); });
  ExpectAll("a filter",
            [](Metric & m)
            {
              const auto filter = Metric::DefaultMovingImageGradientFilter::New();
              filter->SetSigma(4);
              m.SetMovingImageGradientFilter(filter);
            });

  const auto metric = Mattes::New();
  SetUp(*metric, [](Metric &) {});
  EXPECT_EQ(metric->GetMovingImageGradientImage()->GetBufferedRegion().GetNumberOfPixels(), 0);
  metric->GetModifiableMovingImageGradientImage()->Update();
  EXPECT_EQ(metric->GetMovingImageGradientImage()->GetBufferedRegion(), Moving->GetBufferedRegion());
}

TEST_F(Metrics, AgreeWherePointsLieOnEdges)
{
  Fixed = MakeImage<Volume>({ 21, 13, 11 }, [](double level, Random &, ScalarType) { return std::round(200 * level); });
  Moving = MakeImage<Volume>({ 21, 13, 11 }, Values(0, 100), 2);
  const auto spline = itk::BSplineTransform<double, 3, 3>::New();
  spline->SetTransformDomainPhysicalDimensions(itk::Vector<double, 3>(std::array{ 20.0, 12.0, 10.0 }.data()));
  spline->SetTransformDomainMeshSize({ { 3, 2, 2 } });
  spline->SetIdentity();
  ExpectAll("B-spline", [&](Metric & m) { m.SetMovingTransform(spline); });
  ExpectAll("half a pixel",
            [&](Metric & m)
            {
              const auto shift = Translation::New();
              shift->SetOffset(itk::Vector<double, 3>(std::array{ 0.5, -0.5, 0.0 }.data()));
              m.SetMovingTransform(shift);
              m.UseMovingImageGradientFilterOff();
            });
}

TEST_F(Metrics, MattesTakesAnyBinsAndGivesItsHistogram)
{
  for (const unsigned int bins : { 6, 32, 200 })
  {
    const auto setBins = [&](Metric & m) { static_cast<Mattes::CPUMetricType &>(m).SetNumberOfHistogramBins(bins); };
    ExpectParity<Mattes>("bins", setBins);
    const auto ours = Mattes::New();
    const auto theirs = Mattes::CPUMetricType::New();
    SetUp(*ours, setBins);
    SetUp(*theirs, setBins);
    ExpectAlike(*ours, *theirs);
    EXPECT_SAME(
      Picture::Of(ours->GetJointPDF().GetPointer()), Picture::Of(theirs->GetJointPDF().GetPointer()), { 1e-6 });
  }
}

TEST_F(Metrics, RunOnLesserDevices)
{
  const auto spline = [&](Metric & m) { m.SetMovingTransform(Spline(true)); };
  const auto narrow = NewContext(
    [](Capabilities & caps)
    {
      ActAsGpu(caps);
      caps.MaximumGroupSize = 1;
      caps.HasAtomics64 = false;
      caps.HasDouble = false;
    });
  ExpectParity<MeanSquares>(
    "linear", [](Metric &) {}, narrow, 10);
  ExpectParity<Correlation>("B-spline", spline, narrow, 10);
  // In float, a few fixed values go to the next bin.
  ExpectParity<Mattes>("B-spline", spline, narrow, 100);
}

TEST_F(Metrics, UploadOnceAndNoticeChanges)
{
  const auto ours = MeanSquares::New();
  const auto theirs = MeanSquares::CPUMetricType::New();
  const auto shift = Translation::New();
  const auto both = [&](const Change & change)
  {
    change(*ours);
    change(*theirs);
    ExpectAlike(*ours, *theirs);
  };
  const Traffic traffic;
  for (Metric * metric : std::initializer_list<Metric *>{ ours, theirs })
  {
    SetUp(*metric, [&](Metric & m) { m.SetFixedTransform(shift); });
  }
  both([&](Metric & m) { m.SetMovingTransform(Spline(true)); });
  both([&](Metric & m) { m.SetMovingTransform(Spline(false, 2)); });
  both([&](Metric &) { shift->SetOffset(itk::Vector<double, 3>(0.7)); });
  EXPECT_EQ(traffic().Uploads, 2);
  EXPECT_EQ(traffic().Downloads, 0);

  both([&](Metric & m) { SetMasks(m); });
  Fixed->FillBuffer(5);
  both([&](Metric &) { Fixed->Modified(); });
}

TEST_F(Metrics, SayWhenNothingOverlaps)
{
  const auto away = [](Metric & m) { m.SetMovingTransform(Shaken(Translation::New(), 1e12)); };
  const auto mattes = Mattes::New();
  SetUp(*mattes, away);
  EXPECT_ERROR(mattes->GetValue(), "do not overlap");

  const auto correlation = Correlation::New();
  SetUp(*correlation, away);
  EXPECT_EQ(correlation->GetValue(), std::numeric_limits<double>::max());

  Moving->FillBuffer(3);
  SetUp(*mattes, [](Metric &) {});
  EXPECT_NEAR(mattes->GetValue(), 0, 1e-9);
}

TEST_F(Metrics, FallBackOnlyIfTheyMay)
{
  const std::pair<const char *, Change> obstacles[] = {
    { "UseFloatingPointCorrection", [](Metric & m) { m.UseFloatingPointCorrectionOn(); } },
    { "Ellipse",
      [](Metric & m)
      {
        const auto ball = itk::EllipseSpatialObject<3>::New();
        ball->SetRadiusInObjectSpace(1e4);
        ball->Update();
        m.SetFixedImageMask(ball);
      } },
    { "the one part",
      [&](Metric & m) {
        m.SetMovingTransform(Composed({ Linear(), Spline(true) }, -1));
      } },
  };
  for (const auto & [cause, obstacle] : obstacles)
  {
    const Change & change = obstacle;
    const auto ours = MeanSquares::New();
    Metric::DerivativeType derivative;
    EXPECT_ERROR((SetUp(*ours, change), ours->GetDerivative(derivative)), cause);

    const ScopedVariable allowed("ITKCL_FALLBACK", "warn");
    const auto theirs = MeanSquares::CPUMetricType::New();
    testing::internal::CaptureStderr();
    itk::Object::GlobalWarningDisplayOn();
    SetUp(*theirs, change);
    for (int run = 0; run < 2; ++run)
    {
      SetUp(*ours, change);
      ExpectAlike(*ours, *theirs);
    }
    itk::Object::GlobalWarningDisplayOff();
    const std::string said = testing::internal::GetCapturedStderr();
    EXPECT_NE(said.find(cause), std::string::npos);
    EXPECT_EQ(said.find(cause), said.rfind(cause));
    EXPECT_FALSE(ours->GetRanOnDevice());
  }
}
} // namespace
} // namespace test
