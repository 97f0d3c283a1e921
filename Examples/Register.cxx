// A rigid registration with ITK's own method and optimiser. Only the metric's type name is this module's.

#include "itkCenteredTransformInitializer.h"
#include "itkEuler3DTransform.h"
#include "itkImageFileReader.h"
#include "itkImageRegistrationMethodv4.h"
#include "itkOpenCLMattesMutualInformationImageToImageMetricv4.h"
#include "itkRegularStepGradientDescentOptimizerv4.h"

using Image = itk::Image<float, 3>;
using Transform = itk::Euler3DTransform<double>;
using Metric = itk::OpenCLMattesMutualInformationImageToImageMetricv4<Image, Image>;

int main(int argc, char ** argv)
try
{
  if (argc != 3)
  {
    std::cerr << "Usage: Register FIXED MOVING\n";
    return 2;
  }
  const auto fixed = itk::ReadImage<Image>(argv[1]);
  const auto moving = itk::ReadImage<Image>(argv[2]);

  auto transform = Transform::New();
  auto initializer = itk::CenteredTransformInitializer<Transform, Image, Image>::New();
  initializer->SetTransform(transform);
  initializer->SetFixedImage(fixed);
  initializer->SetMovingImage(moving);
  initializer->InitializeTransform();

  auto metric = Metric::New();
  metric->SetNumberOfHistogramBins(32);

  auto scales = itk::RegistrationParameterScalesFromPhysicalShift<Metric>::New();
  scales->SetMetric(metric);

  auto optimizer = itk::RegularStepGradientDescentOptimizerv4<double>::New();
  optimizer->SetScalesEstimator(scales);
  optimizer->SetDoEstimateLearningRateOnce(false);
  optimizer->SetLearningRate(2);
  optimizer->SetMinimumStepLength(0.001);
  optimizer->SetNumberOfIterations(200);

  // By default it works in three levels.
  auto registration = itk::ImageRegistrationMethodv4<Image, Image, Transform>::New();
  registration->SetFixedImage(fixed);
  registration->SetMovingImage(moving);
  registration->SetMetric(metric);
  registration->SetOptimizer(optimizer);
  registration->SetInitialTransform(transform);
  registration->Update();

  std::cout << "Angles and translation: " << transform->GetParameters() << "\nMetric: " << optimizer->GetValue()
            << ", on " << (metric->GetRanOnDevice() ? metric->GetContext()->GetDevice().GetName() : "ITK's CPU metric")
            << '\n';
  return 0;
}
catch (const std::exception & error)
{
  std::cerr << error.what() << '\n';
  return 1;
}
