#include "itkOpenCLStructuringElement.h"

#include "itkOpenCLText.h"

namespace itk::ocl::detail
{
namespace
{
constexpr std::int64_t LargestWindow = std::int64_t{ 1 } << 28;

/** For an element that is wider than the image, where all of it matters. */
constexpr std::int64_t LargestOverhang = std::int64_t{ 1 } << 22;

/** An element up to this radius is never cut, so that another image compiles no other kernel for it. */
constexpr std::int64_t SmallRadius = 15;

using SemiAxes = std::array<double, Axes>;

/** A ball of a radius in pixels is 2 * radius + 1 across, as ITK's FlatStructuringElement has it. One of a physical
 * radius holds the centres within that distance. */
SemiAxes SemiAxesOf(const Settings & parameters)
{
  const std::string reach = Parameter::ReachSetting("Radius");
  const Extent radius = parameters.PerAxis("Radius");
  SemiAxes axes{};
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    axes[axis] = parameters.Has(reach) && radius[axis] > 0 ? parameters.Real(reach, axis)
                                                           : static_cast<double>(radius[axis]) + 0.5;
  }
  return axes;
}

bool IsMember(const std::string & shape, const SemiAxes & radius, const Extent & offset)
{
  if (shape == "ball")
  {
    double sum = 0;
    for (unsigned int axis = 0; axis < Axes; ++axis)
    {
      const double share = static_cast<double>(offset[axis]) / radius[axis];
      sum += share * share;
    }
    return sum <= 1;
  }
  return shape == "box" || std::count(offset.begin(), offset.end(), 0) >= std::int64_t{ Axes } - 1;
}

/** Each row of these shapes is empty, or one run around the middle. */
std::vector<bool> MembersOf(const std::string & shape, const SemiAxes & radius, const Box & window)
{
  const Extent & size = window.Size;
  std::vector<bool> members(window.Pixels());
  for (std::int64_t row = 0; row < size[1] * size[2] * size[3]; ++row)
  {
    Extent offset{ window.End(0) - 1,
                   window.Index[1] + row % size[1],
                   window.Index[2] + row / size[1] % size[2],
                   window.Index[3] + row / size[1] / size[2] };
    while (offset[0] >= 0 && !IsMember(shape, radius, offset))
    {
      --offset[0];
    }
    if (offset[0] >= 0)
    {
      std::fill_n(members.begin() + row * size[0] - window.Index[0] - offset[0], 2 * offset[0] + 1, true);
    }
  }
  return members;
}
} // namespace

std::vector<Parameter> StructuringElement::Parameters(std::vector<Parameter> others)
{
  others.insert(
    others.begin(),
    { Parameter("Radius", Parameter::Integer, "1", "The structuring element's radius, in pixels.")
        .PerAxis()
        .Within(0, MaximumRadius)
        .NamedInSimpleItk("KernelRadius"),
      Parameter("Shape", Parameter::Choice, "ball|box|cross", "The structuring element's shape. In C++, use SetKernel.")
        .NamedInSimpleItk("KernelType") });
  return others;
}

StructuringElement StructuringElement::Of(const Call & call)
{
  if (call.Parameters.Has("Kernel"))
  {
    return call.Parameters.Object<StructuringElement>("Kernel");
  }
  // These shapes have no hollows, so one step past the image's extent stands for all that lies beyond it. But with a
  // safe border, the image grows by the whole element.
  const Extent radius = call.Parameters.PerAxis("Radius");
  StructuringElement element;
  for (unsigned int axis = 0; axis < Axes; ++axis)
  {
    element.Radius[axis] = std::min(radius[axis], std::max(call.Inputs[0].Largest.Size[axis], SmallRadius));
  }
  const bool overhangs =
    element.Radius != radius && call.Parameters.Has("SafeBorder") && call.Parameters.Flag("SafeBorder");
  element.Radius = overhangs ? radius : element.Radius;
  if (const std::int64_t most = overhangs ? LargestOverhang : LargestWindow; element.Window().Pixels() > most)
  {
    throw OpenCLArgumentError(Text(call.Name,
                                   ": the Radius gives a structuring element of ",
                                   element.Window().Pixels(),
                                   " pixels, but at most ",
                                   most,
                                   " are allowed",
                                   overhangs ? " in one that is wider than the image, unless SafeBorder=false." : "."));
  }
  element.Members = MembersOf(call.Parameters.String("Shape"), SemiAxesOf(call.Parameters), element.Window());
  return element;
}
} // namespace itk::ocl::detail
