// The filters that smooth over a window.

#include "Benchmark.h"
#include "itkOpenCLBilateralImageFilter.h"
#include "itkOpenCLBoxMeanImageFilter.h"
#include "itkOpenCLBoxSigmaImageFilter.h"
#include "itkOpenCLConvolutionImageFilter.h"
#include "itkOpenCLDiscreteGaussianImageFilter.h"
#include "itkOpenCLMeanImageFilter.h"
#include "itkOpenCLMedianImageFilter.h"
#include "itkOpenCLNoiseImageFilter.h"

#include <numeric>

namespace test
{
namespace
{
auto Radius(itk::SizeValueType radius)
{
  return [=](auto & filter) { filter.SetRadius(radius); };
}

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

const bool added = []
{
  ForTableInEachType(
    [](auto images)
    {
      using Image = typename decltype(images)::Own;
      const auto variance = [](auto & filter) { filter.SetVariance(4); };
      AddRow<itk::OpenCLMedianImageFilter<Image, Image>>("Median, radius 1");
      AddRow<itk::OpenCLDiscreteGaussianImageFilter<Image>>("Gaussian, variance 4", Input::Volume, variance);
      AddRow<itk::OpenCLMeanImageFilter<Image, Image>>("Mean, radius 2", Input::Volume, Radius(2));
    });
  ForTable<float>(
    [](auto images)
    {
      using Image = typename decltype(images)::Own;
      const auto setup = [](auto & filter) { filter.SetKernelImage(Ramp<Image>()); };
      AddRow<itk::OpenCLConvolutionImageFilter<Image>>("Convolution, radius 2", Input::Volume, setup);
    });
  for (const int radius : { 2, 3 })
  {
    AddRow<itk::OpenCLMedianImageFilter<Shorts, Shorts>>(
      "Median, radius " + std::to_string(radius), Input::Volume, Radius(radius));
  }
  for (const int radius : { 2, 8, 50 })
  {
    AddRow<itk::OpenCLBoxMeanImageFilter<Floats>>(
      "Box mean, radius " + std::to_string(radius), Input::Volume, Radius(radius));
  }
  AddRow<itk::OpenCLNoiseImageFilter<Floats, Floats>>("Noise, radius 1", Input::Volume, Radius(1));
  AddRow<itk::OpenCLBoxSigmaImageFilter<Shorts>>("Box sigma, radius 8", Input::Volume, Radius(8));
  AddRow<itk::OpenCLBilateralImageFilter<Shorts, Shorts>>(
    "Bilateral, radius 2", Input::Volume, [](auto & filter) { filter.SetDomainSigma(0.8); });
  return true;
}();
} // namespace
} // namespace test
