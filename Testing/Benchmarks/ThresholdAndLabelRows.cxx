// Thresholds from a histogram, and the filters that change or show labels.

#include "Benchmark.h"
#include "itkOpenCLBinaryContourImageFilter.h"
#include "itkOpenCLChangeLabelImageFilter.h"
#include "itkOpenCLConnectedComponentImageFilter.h"
#include "itkOpenCLLabelContourImageFilter.h"
#include "itkOpenCLLabelOverlayImageFilter.h"
#include "itkOpenCLOtsuMultipleThresholdsImageFilter.h"
#include "itkOpenCLOtsuThresholdImageFilter.h"
#include "itkOpenCLRelabelComponentImageFilter.h"
#include "itkRGBPixel.h"

namespace test
{
namespace
{
using Colors = itk::Image<itk::RGBPixel<unsigned char>, 3>;

Chain LabelAndRelabel(Trial & trial)
{
  const auto components = trial.New<itk::OpenCLConnectedComponentImageFilter<Bytes, Labels>>();
  const auto relabel = trial.New<itk::OpenCLRelabelComponentImageFilter<Labels, Labels>>();
  components->SetInput(trial.Get<Bytes>(Input::Mask));
  relabel->SetInput(components->GetOutput());
  return { components.GetPointer(), relabel.GetPointer() };
}

const bool added = []
{
  ForTableInEachType(
    [](auto images)
    {
      using I = decltype(images);
      const auto setup = [](auto & filter)
      {
        filter.SetInsideValue(0);
        filter.SetOutsideValue(1);
      };
      AddRow<itk::OpenCLOtsuThresholdImageFilter<typename I::Own, typename I::Bytes>>(
        "Otsu's threshold", Input::Volume, setup);
    });
  ForTable<unsigned char>(
    [](auto images)
    {
      using I = decltype(images);
      AddRow<itk::OpenCLConnectedComponentImageFilter<typename I::Own, typename I::Labels>>("Connected components",
                                                                                            Input::Mask);
    });
  AddRow<itk::OpenCLOtsuMultipleThresholdsImageFilter<Shorts, Bytes>>(
    "Two thresholds by Otsu", Input::Volume, [](auto & filter) { filter.SetNumberOfThresholds(2); });
  AddChain<Bytes, Labels>("Components, relabelled by size", LabelAndRelabel);
  AddRow<itk::OpenCLChangeLabelImageFilter<Labels, Labels>>(
    "Change label", Input::Mask, [](auto & filter) { filter.SetChange(255, 7); });
  AddRow<itk::OpenCLBinaryContourImageFilter<Bytes, Bytes>>("Binary contour", Input::Mask);
  AddRow<itk::OpenCLLabelContourImageFilter<Labels, Labels>>(
    "Label contour, fully connected", Input::Mask, [](auto & filter) { filter.FullyConnectedOn(); });
  AddRow<itk::OpenCLLabelOverlayImageFilter<Bytes, Bytes, Colors>>(
    "Label overlay", Input::Mask, [](auto & filter) { filter.SetLabelImage(filter.GetInput()); });
  return true;
}();
} // namespace
} // namespace test
