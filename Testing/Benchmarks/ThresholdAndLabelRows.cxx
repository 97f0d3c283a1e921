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
using Bytes = itk::Image<unsigned char, 3>;
using Shorts = itk::Image<short, 3>;
using Labels = itk::Image<unsigned int, 3>;
using Colors = itk::Image<itk::RGBPixel<unsigned char>, 3>;

Chain LabelAndRelabel(bool onDevice, Bytes * mask)
{
  const auto components = NewFilter<itk::OpenCLConnectedComponentImageFilter<Bytes, Labels>>(onDevice);
  const auto relabel = NewFilter<itk::OpenCLRelabelComponentImageFilter<Labels, Labels>>(onDevice);
  components->SetInput(mask);
  relabel->SetInput(components->GetOutput());
  return { components.GetPointer(), relabel.GetPointer() };
}

const bool added = []
{
  AddRow<itk::OpenCLOtsuThresholdImageFilter<Shorts, Bytes>>("Otsu threshold, int16", Input::Volume, "", [](auto &) {});
  AddRow<itk::OpenCLOtsuMultipleThresholdsImageFilter<Shorts, Bytes>>(
    "Otsu, two thresholds, int16", Input::Volume, "", [](auto & filter) { filter.SetNumberOfThresholds(2); });
  AddChain<Bytes>("Components, relabelled by size", Input::Mask, &AccessTo<Labels>(), "", LabelAndRelabel);
  AddRow<itk::OpenCLChangeLabelImageFilter<Labels, Labels>>("Change label, uint32",
                                                            Input::Mask,
                                                            "cp.where(a == 255, cp.uint32(7), a)",
                                                            [](auto & filter) { filter.SetChange(255, 7); });
  AddRow<itk::OpenCLBinaryContourImageFilter<Bytes, Bytes>>(
    "Binary contour", Input::Mask, "a * ~ndi.binary_erosion(a, border_value=1)", [](auto &) {});
  AddRow<itk::OpenCLLabelContourImageFilter<Labels, Labels>>(
    "Label contour, fully connected, uint32", Input::Mask, "", [](auto & filter) { filter.FullyConnectedOn(); });
  AddRow<itk::OpenCLLabelOverlayImageFilter<Bytes, Bytes, Colors>>(
    "Label overlay, uint8", Input::Mask, "", [](auto & filter) { filter.SetLabelImage(filter.GetInput()); });
  return true;
}();
} // namespace
} // namespace test
