// Point-wise filters. They share one kernel, so these are the expressions that cost most, and one of each shape.

#include "Benchmark.h"
#include "itkOpenCLAddImageFilter.h"
#include "itkOpenCLAtan2ImageFilter.h"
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
using Shorts = itk::Image<short, 3>;
using Floats = itk::Image<float, 3>;
using Bytes = itk::Image<unsigned char, 3>;
using Vectors = itk::Image<itk::Vector<float, 3>, 3>;
using ShiftScale = itk::OpenCLShiftScaleImageFilter<Shorts, Floats>;

Chain ComposedLength(bool onDevice, Floats * input)
{
  const auto compose = NewFilter<itk::OpenCLComposeImageFilter<Floats, Vectors>>(onDevice);
  for (unsigned int component = 0; component < 3; ++component)
  {
    compose->SetInput(component, input);
  }
  const auto magnitude = NewFilter<itk::OpenCLVectorMagnitudeImageFilter<Vectors, Floats>>(onDevice);
  magnitude->SetInput(compose->GetOutput());
  return { compose, magnitude };
}

const bool added = []
{
  const auto asItIs = [](auto &) {};
  const auto withItself = [](auto & filter) { filter.SetInput2(filter.GetInput()); };
  const auto with = [](auto constant) { return [constant](auto & filter) { filter.SetConstant2(constant); }; };
  AddRow<itk::OpenCLAddImageFilter<Floats>>("Add a constant, float", Input::Volume, "a + cp.float32(7)", with(7.0F));
  AddRow<itk::OpenCLDivideImageFilter<Shorts, Shorts, Shorts>>(
    "Divide by a constant, int16", Input::Volume, "", with(short{ 7 }));
  AddRow<itk::OpenCLPowImageFilter<Floats>>("Pow, float", Input::Volume, "a ** cp.float32(3)", with(3.0F));
  AddRow<itk::OpenCLAtan2ImageFilter<Floats, Floats, Floats>>(
    "Atan2, float", Input::Volume, "cp.arctan2(a, cp.float32(90))", with(90.0F));
  AddRow<itk::OpenCLLogImageFilter<Floats, Floats>>("Logarithm, float", Input::Volume, "cp.log(a)", asItIs);
  AddRow<itk::OpenCLSinImageFilter<Floats, Floats>>("Sine, float", Input::Volume, "cp.sin(a)", asItIs);
  AddRow<itk::OpenCLMaskImageFilter<Shorts, Shorts>>(
    "Mask, int16", Input::Volume, "cp.where(a != 0, a, 0)", withItself);
  AddRow<itk::OpenCLSigmoidImageFilter<Floats, Floats>>("Sigmoid, float",
                                                        Input::Volume,
                                                        "1 / (1 + cp.exp(a / cp.float32(-100)))",
                                                        [](auto & filter)
                                                        {
                                                          filter.SetAlpha(100);
                                                          filter.SetOutputMinimum(0);
                                                          filter.SetOutputMaximum(1);
                                                        });
  AddRow<ShiftScale>("ShiftScale, int16 to float",
                     Input::Volume,
                     "(a + cp.float32(1024)) * cp.float32(0.25)",
                     [](auto & filter)
                     {
                       filter.SetShift(1024);
                       filter.SetScale(0.25);
                     });
  AddRow<itk::OpenCLIntensityWindowingImageFilter<Shorts, Bytes>>(
    "IntensityWindowing, int16 to uint8",
    Input::Volume,
    "(cp.clip(a, -160, 240) * (255 / 400) + 102).astype(cp.uint8)",
    [](auto & filter) { filter.SetWindowLevel(400, 40); });
  AddChain<Floats>("Compose and VectorMagnitude, float", Input::Volume, &AccessTo<Floats>(), "", ComposedLength);
  return true;
}();
} // namespace
} // namespace test
