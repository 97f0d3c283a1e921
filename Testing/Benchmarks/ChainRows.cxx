// The five-step segmentation chain, and its steps.

#include "Benchmark.h"
#include "itkFlatStructuringElement.h"
#include "itkOpenCLBinaryDilateImageFilter.h"
#include "itkOpenCLBinaryMorphologicalClosingImageFilter.h"
#include "itkOpenCLBinaryThresholdImageFilter.h"
#include "itkOpenCLConnectedComponentImageFilter.h"
#include "itkOpenCLDiscreteGaussianImageFilter.h"
#include "itkOpenCLMedianImageFilter.h"

namespace test
{
namespace
{
using Shorts = itk::Image<short, 3>;
using Floats = itk::Image<float, 3>;
using Bytes = itk::Image<unsigned char, 3>;
using Labels = itk::Image<unsigned int, 3>;
using Flat = itk::FlatStructuringElement<3>;
using Median = itk::OpenCLMedianImageFilter<Shorts, Shorts>;
using Threshold = itk::OpenCLBinaryThresholdImageFilter<Floats, Bytes>;
using Labeller = itk::OpenCLConnectedComponentImageFilter<Bytes, Labels>;

Chain FiveSteps(bool onDevice, Shorts * input)
{
  const auto median = NewFilter<Median>(onDevice);
  median->SetInput(input);
  const auto gaussian = NewFilter<itk::OpenCLDiscreteGaussianImageFilter<Shorts, Floats>>(onDevice);
  gaussian->SetInput(median->GetOutput());
  gaussian->SetVariance(4);
  const auto threshold = NewFilter<Threshold>(onDevice);
  threshold->SetInput(gaussian->GetOutput());
  threshold->SetLowerThreshold(150);
  const auto closing = NewFilter<itk::OpenCLBinaryMorphologicalClosingImageFilter<Bytes, Bytes, Flat>>(onDevice);
  closing->SetInput(threshold->GetOutput());
  closing->SetKernel(Flat::Ball({ 3, 3, 3 }));
  const auto labeller = NewFilter<Labeller>(onDevice);
  labeller->SetInput(closing->GetOutput());
  return { median, gaussian, threshold, closing, labeller };
}

Chain SixThresholds(bool onDevice, Floats * input)
{
  using Step = itk::OpenCLBinaryThresholdImageFilter<Floats, Floats>;
  Chain chain;
  for (int step = 0; step < 6; ++step)
  {
    const auto filter = NewFilter<Step>(onDevice);
    filter->SetInput(input);
    filter->SetLowerThreshold(static_cast<float>(step));
    filter->SetInsideValue(static_cast<float>(step) + 1.5F);
    input = filter->GetOutput();
    chain.emplace_back(filter);
  }
  return chain;
}

const bool added = []
{
  AddRow<itk::OpenCLCastImageFilter<Floats, Floats>>("Copy, float", Input::Volume, "a.copy()", [](auto &) {});
  AddChain<Floats>("Six fused thresholds, float", Input::Volume, &AccessTo<Floats>(), "", SixThresholds);
  AddRow<Threshold>("Threshold, float to uint8",
                    Input::Volume,
                    "(a >= 150).view(cp.uint8) * cp.uint8(255)",
                    [](auto & filter) { filter.SetLowerThreshold(150); });
  AddRow<Median>("Median radius 1, int16", Input::Volume, "ndi.median_filter(a, 3, mode='nearest')", [](auto &) {});
  AddRow<Median>("Median radius 2, int16",
                 Input::Volume,
                 "ndi.median_filter(a, 5, mode='nearest')",
                 [](auto & filter) { filter.SetRadius(2); });
  AddRow<itk::OpenCLDiscreteGaussianImageFilter<Floats>>("Gaussian variance 4, float",
                                                         Input::Volume,
                                                         "ndi.gaussian_filter(a, 2, mode='nearest', truncate=3)",
                                                         [](auto & filter) { filter.SetVariance(4); });
  AddRow<itk::OpenCLBinaryDilateImageFilter<Bytes, Bytes, Flat>>(
    "Binary dilation, ball 3",
    Input::Mask,
    "ndi.binary_dilation(a, ball(3)).view(cp.uint8) * cp.uint8(255)",
    [](auto & filter) {
      filter.SetKernel(Flat::Ball({ 3, 3, 3 }));
    });
  AddRow<Labeller>("Connected components", Input::Mask, "ndi.label(a)[0]", [](auto &) {});
  AddChain<Shorts>(
    "The five-step chain",
    Input::Volume,
    &AccessTo<Labels>(),
    "ndi.label(ndi.binary_closing(ndi.gaussian_filter(ndi.median_filter(a, 3, mode='nearest'), 2, output=cp.float32, "
    "mode='nearest', truncate=3) >= 150, ball(3)))[0]",
    FiveSteps);
  return true;
}();
} // namespace
} // namespace test
