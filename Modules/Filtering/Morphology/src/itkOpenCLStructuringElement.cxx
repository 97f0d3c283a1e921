#include "itkOpenCLStructuringElement.h"

#include "itkFlatStructuringElement.h"
#include "itkOpenCLRecentValues.h"
#include "itkOpenCLText.h"

namespace itk::ocl::detail
{
namespace
{
constexpr std::int64_t LargestWindow = std::int64_t{ 1 } << 28;
constexpr std::int64_t LargestKept = std::int64_t{ 1 } << 20;

/** ITK's own shapes. An axis of radius 0 adds nothing to any of them, so four dimensions serve for all. */
StructuringElement MakeShape(const std::string & shape, const Extent & radius)
{
  using Flat = FlatStructuringElement<Axes>;
  Flat::RadiusType size;
  std::copy(radius.begin(), radius.end(), size.begin());
  return StructuringElement::From(shape == "ball"  ? Flat::Ball(size)
                                  : shape == "box" ? Flat::Box(size)
                                                   : Flat::Cross(size));
}
} // namespace

std::vector<Parameter> StructuringElement::Parameters(std::vector<Parameter> others)
{
  others.insert(
    others.begin(),
    { Parameter("Radius", Parameter::Integer, "1", "The structuring element's radius, in pixels.")
        .PerAxis()
        .Within(0, MaximumRadius),
      { "Shape", Parameter::Choice, "ball|box|cross", "The structuring element's shape. In C++, use SetKernel." } });
  return others;
}

StructuringElement StructuringElement::Of(const Call & call)
{
  if (call.Parameters.Has("Kernel"))
  {
    return call.Parameters.Object<StructuringElement>("Kernel");
  }
  StructuringElement element;
  element.Radius = call.Parameters.PerAxis("Radius");
  if (element.Window().Pixels() > LargestWindow)
  {
    throw OpenCLArgumentError(Text(call.Name,
                                   ": the Radius gives a structuring element of ",
                                   element.Window().Pixels(),
                                   " pixels, but at most ",
                                   LargestWindow,
                                   " are allowed."));
  }
  const std::string & shape = call.Parameters.String("Shape");
  const auto make = [&] { return MakeShape(shape, element.Radius); };
  return element.Window().Pixels() <= LargestKept ? *Recalled(std::pair(shape, element.Radius), make) : make();
}
} // namespace itk::ocl::detail
