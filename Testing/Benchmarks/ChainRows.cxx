// Chains of filters.

#include "Benchmark.h"
#include "itkFlatStructuringElement.h"
#include "itkOpenCLBinaryMorphologicalClosingImageFilter.h"
#include "itkOpenCLBinaryThresholdImageFilter.h"
#include "itkOpenCLConnectedComponentImageFilter.h"
#include "itkOpenCLDiscreteGaussianImageFilter.h"
#include "itkOpenCLMedianImageFilter.h"

namespace test
{
namespace
{
/** Median, Gaussian and threshold. */
template <typename I>
Chain ThreeSteps(Trial & trial)
{
  const auto median = trial.New<itk::OpenCLMedianImageFilter<typename I::Own, typename I::Own>>();
  median->SetInput(trial.Get<typename I::Own>());
  const auto gaussian = trial.New<itk::OpenCLDiscreteGaussianImageFilter<typename I::Own, typename I::Floats>>();
  gaussian->SetInput(median->GetOutput());
  gaussian->SetVariance(4);
  const auto threshold = trial.New<itk::OpenCLBinaryThresholdImageFilter<typename I::Floats, typename I::Bytes>>();
  threshold->SetInput(gaussian->GetOutput());
  threshold->SetLowerThreshold(150);
  return { median, gaussian, threshold };
}

template <typename I>
Chain FiveSteps(Trial & trial)
{
  using Mask = typename I::Bytes;
  using Flat = itk::FlatStructuringElement<I::Dimension>;
  Chain chain = ThreeSteps<I>(trial);
  const auto closing = trial.New<itk::OpenCLBinaryMorphologicalClosingImageFilter<Mask, Mask, Flat>>();
  closing->SetInput(dynamic_cast<itk::ImageSource<Mask> &>(*chain.back()).GetOutput());
  closing->SetKernel(Flat::Ball(Flat::RadiusType::Filled(3)));
  const auto labeller = trial.New<itk::OpenCLConnectedComponentImageFilter<Mask, typename I::Labels>>();
  labeller->SetInput(closing->GetOutput());
  chain.insert(chain.end(), { closing, labeller });
  return chain;
}

Chain SixThresholds(Trial & trial)
{
  Chain chain;
  auto * input = trial.Get<Floats>();
  for (int step = 0; step < 6; ++step)
  {
    const auto filter = trial.New<itk::OpenCLBinaryThresholdImageFilter<Floats, Floats>>();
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
  ForTable<short>(
    [](auto images)
    {
      using I = decltype(images);
      AddChain<typename I::Own, typename I::Labels>("The five-step chain", FiveSteps<I>).IsSerialInItk = true;
    });
  using Plane = Images<short, 2>;
  AddChain<Plane::Own, Plane::Bytes>("The three-step chain", ThreeSteps<Plane>);
  AddChain<Floats, Floats>("Six fused thresholds", SixThresholds);
  return true;
}();
} // namespace
} // namespace test
