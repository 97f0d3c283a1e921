#include "MetricParity.h"
#include "itkEuler2DTransform.h"
#include "itkImageRegistrationMethodv4.h"
#include "itkOpenCLCorrelationImageToImageMetricv4.h"
#include "itkOpenCLMattesMutualInformationImageToImageMetricv4.h"
#include "itkOpenCLMeanSquaresImageToImageMetricv4.h"
#include "itkRegularStepGradientDescentOptimizerv4.h"
#include "itkTranslationTransform.h"

namespace test
{
namespace
{
using Slice = itk::Image<double, 2>;
using SliceMattes = itk::OpenCLMattesMutualInformationImageToImageMetricv4<Slice, Slice>;

TEST(MetricTypes, DoubleSlicesAndLowOrders)
{
  const MetricScene<Slice> scene({ 61, 47 });
  scene.ExpectParity<SliceMattes>("affine", [](auto &) {});
  scene.ExpectParity<SliceMattes>("order 1", [&](auto & m) { m.SetMovingTransform(scene.Spline<1>(false)); });
  scene.ExpectParity<SliceMattes>("order 2", [&](auto & m) { m.SetMovingTransform(scene.Spline<2>(true)); });

  const auto metric = SliceMattes::New();
  metric->SetContext(WithoutDouble());
  EXPECT_ERROR(scene.SetUp(*metric, [](auto &) {}), "fp64");
}

TEST(MetricTypes, FourDimensionsInFloat)
{
  using Series = itk::Image<float, 4>;
  using SeriesMetric = itk::OpenCLMeanSquaresImageToImageMetricv4<Series, Series, Series, float>;
  const MetricScene<Series, float> scene({ 9, 8, 7, 6 });
  scene.ExpectParity<SeriesMetric>("affine", [](auto &) {});
  scene.ExpectParity<SeriesMetric>("B-spline", [&](auto & m) { m.SetMovingTransform(scene.Spline(true, 2)); });
}

/** Three levels with sampling, a scales estimator and an initial transform. */
itk::OptimizerParameters<double> Registered(SliceMattes::CPUMetricType * metric,
                                            const Slice * fixed,
                                            const Slice * moving)
{
  const auto scales = itk::RegistrationParameterScalesFromPhysicalShift<SliceMattes::CPUMetricType>::New();
  scales->SetMetric(metric);
  const auto optimizer = itk::RegularStepGradientDescentOptimizerv4<double>::New();
  optimizer->SetScalesEstimator(scales);
  optimizer->SetDoEstimateLearningRateOnce(false);
  optimizer->SetMinimumStepLength(1e-3);
  optimizer->SetNumberOfIterations(60);
  const auto initial = itk::TranslationTransform<double, 2>::New();
  initial->SetOffset(itk::Vector<double, 2>(1.0));

  using Method = itk::ImageRegistrationMethodv4<Slice, Slice, itk::Euler2DTransform<double>>;
  const auto method = Method::New();
  method->SetFixedImage(fixed);
  method->SetMovingImage(moving);
  method->SetMetric(metric);
  method->SetOptimizer(optimizer);
  method->SetMovingInitialTransform(initial);
  method->SetMetricSamplingStrategy(Method::MetricSamplingStrategyEnum::REGULAR);
  method->SetMetricSamplingPercentage(0.9);
  method->MetricSamplingReinitializeSeed(1);
  method->Update();
  return method->GetTransform()->GetParameters();
}

TEST(MetricTypes, DropsIntoItksMethodAndRepeats)
{
  const auto fixed = MakeImage<Slice>({ 90, 80 });
  const auto moving = MakeImage<Slice>({ 90, 80 });
  moving->SetOrigin(std::array{ 2.5, -0.75 }.data());
  const auto metric = SliceMattes::New();
  const auto found = Registered(metric, fixed, moving);
  EXPECT_TRUE(metric->GetRanOnDevice());
  EXPECT_LT((found - Registered(SliceMattes::CPUMetricType::New(), fixed, moving)).inf_norm(), 0.01);
  EXPECT_NEAR(found[1], 1.5, 0.2);
  EXPECT_NEAR(found[2], -1.75, 0.2);
  for (int run = 1; run < 10; ++run)
  {
    EXPECT_EQ(Registered(SliceMattes::New(), fixed, moving), found);
  }
}
} // namespace
} // namespace test
