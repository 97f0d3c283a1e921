// The table's rows for filtering and resampling.

#include "Benchmark.h"
#include "itkAffineTransform.h"
#include "itkBSplineInterpolateImageFunction.h"
#include "itkLinearInterpolateImageFunction.h"
#include "itkOpenCLBinaryThresholdImageFilter.h"
#include "itkOpenCLConvolutionImageFilter.h"
#include "itkOpenCLDiscreteGaussianImageFilter.h"
#include "itkOpenCLGradientAnisotropicDiffusionImageFilter.h"
#include "itkOpenCLGradientMagnitudeImageFilter.h"
#include "itkOpenCLGrayscaleDilateImageFilter.h"
#include "itkOpenCLIntensityWindowingImageFilter.h"
#include "itkOpenCLLaplacianRecursiveGaussianImageFilter.h"
#include "itkOpenCLMaximumProjectionImageFilter.h"
#include "itkOpenCLMeanImageFilter.h"
#include "itkOpenCLMedianImageFilter.h"
#include "itkOpenCLPermuteAxesImageFilter.h"
#include "itkOpenCLResampleImageFilter.h"
#include "itkOpenCLSigmoidImageFilter.h"
#include "itkOpenCLSmoothingRecursiveGaussianImageFilter.h"
#include "itkOpenCLStatisticsImageFilter.h"

namespace test
{
namespace
{
/** Five pixels a side, with the weights 1, 2, 3 and so on. */
template <typename TImage>
typename TImage::Pointer Ramp()
{
  auto kernel = TImage::New();
  kernel->SetRegions(TImage::SizeType::Filled(5));
  kernel->Allocate();
  std::iota(kernel->GetBufferPointer(), kernel->GetBufferPointer() + kernel->GetPixelContainer()->Size(), 1);
  return kernel;
}

/** By 0.2 radians in the plane of x and y, then of each further pair of axes, through the centre. */
const auto Rotation = [](const auto & image)
{
  constexpr unsigned int dimension = std::decay_t<decltype(image)>::ImageDimension;
  auto rotation = itk::AffineTransform<double, dimension>::New();
  itk::Point<double, dimension> centre;
  for (unsigned int axis = 0; axis < dimension; ++axis)
  {
    centre[axis] = 0.5 * image.GetLargestPossibleRegion().GetSize(axis);
    for (unsigned int other = 0; other < axis; ++other)
    {
      rotation->Rotate(other, axis, 0.2);
    }
  }
  rotation->SetCenter(centre);
  return rotation;
};

template <typename TInterpolator>
void AddResampling(const std::string & name)
{
  using I = typename TInterpolator::InputImageType;
  const auto setup = [](auto & filter, Trial &)
  {
    filter.SetOutputParametersFromImage(filter.GetInput());
    filter.SetTransform(Rotation(*filter.GetInput()));
    filter.SetInterpolator(TInterpolator::New());
  };
  AddRow<itk::OpenCLResampleImageFilter<I, I>>(name, "", Input::Volume, setup);
}

const bool ofEachType = ForEachType<unsigned char, short, float>(
  [](auto * image)
  {
    using I = std::remove_pointer_t<decltype(image)>;
    AddRow<itk::OpenCLBinaryThresholdImageFilter<I, BytesLike<I>>>("Threshold", "LowerThreshold=150");
    AddRow<itk::OpenCLMedianImageFilter<I, I>>("Median, radius 1");
    AddRow<itk::OpenCLDiscreteGaussianImageFilter<I>>("Gaussian, variance 4", "Variance=4");
    AddRow<itk::OpenCLMeanImageFilter<I, I>>("Mean, radius 2", "Radius=2");
    AddRow<itk::OpenCLGradientMagnitudeImageFilter<I, FloatsLike<I>>>("Gradient magnitude");
    AddRow<itk::OpenCLGrayscaleDilateImageFilter<I, I, FlatLike<I>>>("Grey dilation, ball 3", "Radius=3");
    AddRow<itk::OpenCLPermuteAxesImageFilter<I>>("Transpose", I::ImageDimension == 2 ? "Order=1,0" : "Order=2,1,0");
    AddRow<itk::OpenCLMaximumProjectionImageFilter<I, I>>("Maximum projection");
    AddResampling<itk::LinearInterpolateImageFunction<I>>("Resample, linear");
    const auto numbers = [](auto & filter)
    {
      return std::vector<double>{
        1.0 * filter.GetMinimum(), 1.0 * filter.GetMaximum(), filter.GetMean(), filter.GetSigma()
      };
    };
    AddMeasure<itk::OpenCLStatisticsImageFilter<I>>("Statistics", "", numbers);
  });

const bool ofShorts = ForEachType<short>(
  [](auto * image)
  {
    using I = std::remove_pointer_t<decltype(image)>;
    AddRow<itk::OpenCLIntensityWindowingImageFilter<I, BytesLike<I>>>("Windowing to uint8",
                                                                      "WindowMinimum=-160 WindowMaximum=240");
  });

const bool ofFloats = ForEachType<float>(
  [](auto * image)
  {
    using I = std::remove_pointer_t<decltype(image)>;
    AddRow<itk::OpenCLSigmoidImageFilter<I, I>>("Sigmoid", "Alpha=100 OutputMinimum=0 OutputMaximum=1");
    AddRow<itk::OpenCLConvolutionImageFilter<I>>(
      "Convolution, radius 2", "", Input::Volume, [](auto & filter, Trial &) { filter.SetKernelImage(Ramp<I>()); });
    AddRow<itk::OpenCLSmoothingRecursiveGaussianImageFilter<I>>("Recursive Gaussian, sigma 8", "Sigma=8");
    AddRow<itk::OpenCLLaplacianRecursiveGaussianImageFilter<I>>("Laplacian of Gaussian, sigma 2", "Sigma=2");
    AddRow<itk::OpenCLGradientAnisotropicDiffusionImageFilter<I, I>>("Gradient diffusion, per iteration",
                                                                     "NumberOfIterations=2")
      .Iterations = 2;
    AddResampling<itk::BSplineInterpolateImageFunction<I>>("Resample, cubic");
  });
} // namespace
} // namespace test
