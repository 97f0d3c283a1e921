// Point-wise filters. They share one kernel, so these are the expressions that cost most, and one of each shape.

#include "Benchmark.h"
#include "itkOpenCLAddImageFilter.h"
#include "itkOpenCLAtan2ImageFilter.h"
#include "itkOpenCLBinaryThresholdImageFilter.h"
#include "itkOpenCLComposeImageFilter.h"
#include "itkOpenCLDivideImageFilter.h"
#include "itkOpenCLIntensityWindowingImageFilter.h"
#include "itkOpenCLLogImageFilter.h"
#include "itkOpenCLMaskImageFilter.h"
#include "itkOpenCLPowImageFilter.h"
#include "itkOpenCLShiftScaleImageFilter.h"
#include "itkOpenCLSigmoidImageFilter.h"
#include "itkOpenCLSinImageFilter.h"
#include "itkOpenCLVectorMagnitudeImageFilter.h"

namespace test
{
namespace
{
using Vectors = itk::Image<itk::Vector<float, 3>, 3>;

Chain ComposedLength(Trial & trial)
{
  auto * input = trial.Get<Floats>();
  const auto compose = trial.New<itk::OpenCLComposeImageFilter<Floats, Vectors>>();
  for (unsigned int component = 0; component < 3; ++component)
  {
    compose->SetInput(component, input);
  }
  const auto magnitude = trial.New<itk::OpenCLVectorMagnitudeImageFilter<Vectors, Floats>>();
  magnitude->SetInput(compose->GetOutput());
  return { compose, magnitude };
}

const bool added = []
{
  ForTable<float>(
    [](auto images)
    {
      using Image = typename decltype(images)::Own;
      AddRow<itk::OpenCLCastImageFilter<Image, Image>>("Copy");
    });
  ForTableInEachType(
    [](auto images)
    {
      using I = decltype(images);
      const auto setup = [](auto & filter) { filter.SetLowerThreshold(150); };
      AddRow<itk::OpenCLBinaryThresholdImageFilter<typename I::Own, typename I::Bytes>>(
        "Threshold", Input::Volume, setup);
    });
  ForTable<short>(
    [](auto images)
    {
      using I = decltype(images);
      const auto setup = [](auto & filter) { filter.SetWindowLevel(400, 40); };
      AddRow<itk::OpenCLIntensityWindowingImageFilter<typename I::Own, typename I::Bytes>>(
        "Windowing to uint8", Input::Volume, setup);
    });
  ForTable<float>(
    [](auto images)
    {
      using Image = typename decltype(images)::Own;
      const auto setup = [](auto & filter)
      {
        filter.SetAlpha(100);
        filter.SetOutputMinimum(0);
        filter.SetOutputMaximum(1);
      };
      AddRow<itk::OpenCLSigmoidImageFilter<Image, Image>>("Sigmoid", Input::Volume, setup);
    });

  const auto with = [](auto constant) { return [constant](auto & filter) { filter.SetConstant2(constant); }; };
  const auto withItself = [](auto & filter) { filter.SetInput2(filter.GetInput()); };
  const auto shiftAndScale = [](auto & filter)
  {
    filter.SetShift(1024);
    filter.SetScale(0.25);
  };
  AddRow<itk::OpenCLAddImageFilter<Floats>>("Add a constant", Input::Volume, with(7.0F));
  AddRow<itk::OpenCLDivideImageFilter<Shorts, Shorts, Shorts>>("Divide by a constant", Input::Volume, with(short{ 7 }));
  AddRow<itk::OpenCLPowImageFilter<Floats>>("Pow", Input::Volume, with(3.0F));
  AddRow<itk::OpenCLAtan2ImageFilter<Floats, Floats, Floats>>("Atan2", Input::Volume, with(90.0F));
  AddRow<itk::OpenCLLogImageFilter<Floats, Floats>>("Logarithm");
  AddRow<itk::OpenCLSinImageFilter<Floats, Floats>>("Sine");
  AddRow<itk::OpenCLMaskImageFilter<Shorts, Shorts>>("Mask", Input::Volume, withItself);
  AddRow<itk::OpenCLShiftScaleImageFilter<Shorts, Floats>>("Shift and scale to float", Input::Volume, shiftAndScale);
  AddChain<Floats, Floats>("Compose and VectorMagnitude", ComposedLength);
  return true;
}();
} // namespace
} // namespace test
