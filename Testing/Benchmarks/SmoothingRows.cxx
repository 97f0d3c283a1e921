// The box filters, and those that weigh a whole window.

#include "Benchmark.h"
#include "itkOpenCLBilateralImageFilter.h"
#include "itkOpenCLBoxMeanImageFilter.h"
#include "itkOpenCLBoxSigmaImageFilter.h"
#include "itkOpenCLConvolutionImageFilter.h"
#include "itkOpenCLMeanImageFilter.h"
#include "itkOpenCLNoiseImageFilter.h"

namespace test
{
namespace
{
using Shorts = itk::Image<short, 3>;
using Floats = itk::Image<float, 3>;

auto Radius(itk::SizeValueType radius)
{
  return [=](auto & filter) { filter.SetRadius(radius); };
}

const bool added = []
{
  AddRow<itk::OpenCLMeanImageFilter<Floats, Floats>>(
    "Mean radius 2, float", Input::Volume, "ndi.uniform_filter(a, 5, mode='nearest')", Radius(2));
  for (const int radius : { 2, 8, 50 })
  {
    AddRow<itk::OpenCLBoxMeanImageFilter<Floats>>("Box mean radius " + std::to_string(radius) + ", float",
                                                  Input::Volume,
                                                  "ndi.uniform_filter(a, " + std::to_string(2 * radius + 1) + ")",
                                                  Radius(radius));
  }
  AddRow<itk::OpenCLNoiseImageFilter<Floats, Floats>>("Noise radius 1, float", Input::Volume, "", Radius(1));
  AddRow<itk::OpenCLBoxSigmaImageFilter<Shorts>>("Box sigma radius 8, int16", Input::Volume, "", Radius(8));
  AddRow<itk::OpenCLBilateralImageFilter<Shorts, Shorts>>(
    "Bilateral radius 2, int16", Input::Volume, "", [](auto & filter) { filter.SetDomainSigma(0.8); });
  AddRow<itk::OpenCLConvolutionImageFilter<Floats>>(
    "Convolution 5x5x5, float",
    Input::Volume,
    "ndi.convolve(a, cp.arange(1, 126, dtype=cp.float32).reshape(5, 5, 5), mode='nearest')",
    [](auto & filter) {
      filter.SetKernelImage(MakeImage<Floats>({ 5, 5, 5 }, Values(0, 1)));
    });
  return true;
}();
} // namespace
} // namespace test
