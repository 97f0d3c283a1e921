// Recursive Gaussians, their derivatives, and vesselness.

#include "Benchmark.h"
#include "itkOpenCLGradientMagnitudeRecursiveGaussianImageFilter.h"
#include "itkOpenCLGradientRecursiveGaussianImageFilter.h"
#include "itkOpenCLHessianRecursiveGaussianImageFilter.h"
#include "itkOpenCLLaplacianRecursiveGaussianImageFilter.h"
#include "itkOpenCLMultiScaleHessianBasedMeasureImageFilter.h"
#include "itkOpenCLRecursiveGaussianImageFilter.h"
#include "itkOpenCLSmoothingRecursiveGaussianImageFilter.h"
#include "itkOpenCLUnsharpMaskImageFilter.h"

namespace test
{
namespace
{
using Gradients = itk::Image<itk::CovariantVector<float, 3>, 3>;
using Hessians = itk::Image<itk::SymmetricSecondRankTensor<double, 3>, 3>;

template <typename TFilter>
void AddAtSigma(const std::string & name, int sigma = 2)
{
  AddRow<TFilter>(
    name + ", sigma " + std::to_string(sigma), Input::Volume, [=](auto & filter) { filter.SetSigma(sigma); });
}

const bool added = []
{
  ForTable<float>(
    [](auto images)
    {
      using Image = typename decltype(images)::Own;
      AddAtSigma<itk::OpenCLSmoothingRecursiveGaussianImageFilter<Image>>("Recursive Gaussian", 8);
      AddAtSigma<itk::OpenCLLaplacianRecursiveGaussianImageFilter<Image>>("Laplacian of Gaussian");
    });
  AddAtSigma<itk::OpenCLRecursiveGaussianImageFilter<Floats>>("Recursive Gaussian along x");
  AddAtSigma<itk::OpenCLUnsharpMaskImageFilter<Floats>>("Unsharp mask");
  AddAtSigma<itk::OpenCLGradientRecursiveGaussianImageFilter<Floats, Gradients>>("Gradient of Gaussian");
  AddAtSigma<itk::OpenCLGradientMagnitudeRecursiveGaussianImageFilter<Floats>>("Gradient magnitude of Gaussian");
  AddAtSigma<itk::OpenCLHessianRecursiveGaussianImageFilter<Floats, Hessians>>("Hessian");
  const auto setup = [](auto & filter)
  {
    filter.SetHessianToMeasureFilter(itk::HessianToObjectnessMeasureImageFilter<Hessians, Floats>::New());
    filter.SetSigmaMinimum(1);
    filter.SetSigmaMaximum(4);
    filter.SetNumberOfSigmaSteps(3);
  };
  AddRow<itk::OpenCLMultiScaleHessianBasedMeasureImageFilter<Floats, Hessians>>(
    "Vesselness, 3 scales", Input::Volume, setup);
  return true;
}();
} // namespace
} // namespace test
