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
using Floats = itk::Image<float, 3>;
using Gradients = itk::Image<itk::CovariantVector<float, 3>, 3>;
using Hessians = itk::Image<itk::SymmetricSecondRankTensor<double, 3>, 3>;

template <typename TFilter>
void AddAtSigma(const std::string & name, int sigma, const std::string & peer = {})
{
  const std::string text = std::to_string(sigma);
  AddRow<TFilter>(name + ", sigma " + text + ", float",
                  Input::Volume,
                  peer.empty() ? "" : "ndi." + peer + "(a, " + text + ", mode='nearest')",
                  [=](auto & filter) { filter.SetSigma(sigma); });
}

const bool added = []
{
  using Smoothing = itk::OpenCLSmoothingRecursiveGaussianImageFilter<Floats>;
  AddAtSigma<itk::OpenCLRecursiveGaussianImageFilter<Floats>>("RecursiveGaussian along x", 2);
  AddAtSigma<Smoothing>("SmoothingRecursiveGaussian", 2, "gaussian_filter");
  AddAtSigma<Smoothing>("SmoothingRecursiveGaussian", 16, "gaussian_filter");
  AddAtSigma<itk::OpenCLUnsharpMaskImageFilter<Floats>>("UnsharpMask", 2);
  AddAtSigma<itk::OpenCLGradientRecursiveGaussianImageFilter<Floats, Gradients>>("GradientRecursiveGaussian", 2);
  AddAtSigma<itk::OpenCLGradientMagnitudeRecursiveGaussianImageFilter<Floats>>(
    "GradientMagnitudeRecursiveGaussian", 2, "gaussian_gradient_magnitude");
  AddAtSigma<itk::OpenCLLaplacianRecursiveGaussianImageFilter<Floats>>(
    "LaplacianRecursiveGaussian", 2, "gaussian_laplace");
  AddAtSigma<itk::OpenCLHessianRecursiveGaussianImageFilter<Floats, Hessians>>("HessianRecursiveGaussian", 2);
  AddRow<itk::OpenCLMultiScaleHessianBasedMeasureImageFilter<Floats, Hessians>>(
    "Vesselness, 3 scales, float",
    Input::Volume,
    "",
    [](auto & filter)
    {
      filter.SetHessianToMeasureFilter(itk::HessianToObjectnessMeasureImageFilter<Hessians, Floats>::New());
      filter.SetSigmaMinimum(1);
      filter.SetSigmaMaximum(4);
      filter.SetNumberOfSigmaSteps(3);
    });
  return true;
}();
} // namespace
} // namespace test
