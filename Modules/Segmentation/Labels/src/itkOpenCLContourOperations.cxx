#include "itkOpenCLDifferenceStencil.h"
#include "itkOpenCLMaskOperation.h"

#include <cstring>

namespace itk::ocl::detail
{
namespace
{
/** The stencil's constants have one type, and only this passes values of any two unchanged. */
std::uint64_t BitsOf(const Scalar & value)
{
  const auto copy = [](auto real, auto bits) -> std::uint64_t
  {
    std::memcpy(&bits, &real, sizeof(bits));
    return bits;
  };
  return value.Type() == ScalarType::Float    ? copy(value.As<float>(), std::uint32_t{})
         : value.Type() == ScalarType::Double ? copy(value.As<double>(), std::uint64_t{})
                                              : value.As<std::uint64_t>();
}

OperationPointer MakeContour(const Call & call, bool isBinary)
{
  const Settings & parameters = call.Parameters;
  DifferenceStencil::Function function{ "Contour",
                                        { BitsOf(parameters.Number("BackgroundValue")),
                                          isBinary ? BitsOf(parameters.Number("ForegroundValue")) : 0 },
                                        ScalarType::UInt64 };
  function.Defines.Set("IS_BINARY", isBinary).Set("IS_FULLY_CONNECTED", parameters.Flag("FullyConnected"));
  return std::make_shared<DifferenceStencil>(call, function);
}
} // namespace

void DescribeContourOperations(Catalogue & catalogue)
{
  const Parameter fully("FullyConnected",
                        Parameter::Flag,
                        "false",
                        "Whether neighbours across edges and corners count: a thicker contour.");
  const auto background = [](const char * help)
  { return Parameter("BackgroundValue", Parameter::OutputPixel, "0", help).InItk("lowest"); };
  const auto binary = [](const Call & call) { return MakeContour(call, true); };
  catalogue
    .Add("Segmentation",
         "BinaryContour",
         "Keeps the foreground pixels that touch another value. Other values stay as they are.",
         { fully, ForegroundParameter(), background("The output inside the objects.") },
         [=](const Call & call) { return MakeForMask(call, binary); })
    .ExampleOn("mask", "ForegroundValue=1 BackgroundValue=3")
    .Example("ForegroundValue=1 FullyConnected=true")
    .InSimpleItkOrder("FullyConnected BackgroundValue ForegroundValue")
    .KeepingMask();
  catalogue
    .Add("Segmentation",
         "LabelContour",
         "Keeps the pixels that touch another label. Real pixels are truncated to labels.",
         { fully, background("The output away from the contours.") },
         [](const Call & call) { return MakeContour(call, false); })
    .ExampleOn("labels", "BackgroundValue=0")
    .Example("BackgroundValue=1 FullyConnected=true")
    .KeepingMask()
    .GivesLabels = true;
}
} // namespace itk::ocl::detail
