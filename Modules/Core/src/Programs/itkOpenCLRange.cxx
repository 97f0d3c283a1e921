#include "itkOpenCLRange.h"

#include "itkOpenCLError.h"
#include "itkOpenCLLaunchRules.h"
#include "itkOpenCLText.h"

namespace itk
{
using namespace ocl::detail;

namespace
{
OpenCLSize MakeSize(unsigned int dimension, const std::array<std::size_t, 3> & size)
{
  return dimension == 1   ? OpenCLSize(size[0])
         : dimension == 2 ? OpenCLSize(size[0], size[1])
                          : OpenCLSize(size[0], size[1], size[2]);
}

OpenCLRange Choose(const OpenCLSize & global, const OpenCLDevice & device, std::size_t groupLimit)
{
  const OpenCLSize limits = device.GetMaximumWorkItemSizes();
  std::size_t room = std::clamp<std::size_t>(groupLimit, 1, 256);
  std::array<std::size_t, 3> local{};
  for (unsigned int axis = 0; axis < 3; ++axis)
  {
    local[axis] = std::max<std::size_t>(1, std::min({ room, limits[axis], global[axis] }));
    while (global[axis] % local[axis] != 0)
    {
      --local[axis];
    }
    room /= local[axis];
  }
  return OpenCLRange::WithLocalSize(global, MakeSize(global.GetDimension(), local));
}

/** Empty if the sizes are legal. */
std::string Objection(const OpenCLSize & global,
                      const OpenCLSize & local,
                      const OpenCLDevice & device,
                      std::size_t groupLimit)
{
  if (global.GetDimension() != local.GetDimension())
  {
    return "their dimensions differ";
  }
  const OpenCLSize limits = device.GetMaximumWorkItemSizes();
  for (unsigned int axis = 0; axis < 3; ++axis)
  {
    if (local[axis] == 0 || global[axis] % local[axis] != 0)
    {
      return Text("it does not divide it along axis ", axis);
    }
    if (local[axis] > limits[axis])
    {
      return Text(device, " allows at most ", limits[axis], " items along axis ", axis);
    }
  }
  return local.GetNumberOfItems() > groupLimit ? Text(device, " allows at most ", groupLimit, " items in a group") : "";
}

OpenCLRange Checked(const OpenCLSize & global,
                    const OpenCLSize & local,
                    const OpenCLDevice & device,
                    std::size_t groupLimit)
{
  const std::string objection = Objection(global, local, device, groupLimit);
  if (!objection.empty())
  {
    throw OpenCLArgumentError(
      Text("The local size ", local, " is not legal for the global size ", global, ": ", objection, "."));
  }
  return OpenCLRange::WithLocalSize(global, local);
}

void RequireSize(const OpenCLSize & global)
{
  if (global.IsNull())
  {
    throw OpenCLArgumentError("A range needs a global size of one, two or three dimensions.");
  }
}
} // namespace

inline namespace ocl_v1
{
std::ostream & operator<<(std::ostream & stream, const OpenCLSize & size)
{
  for (unsigned int axis = 0; axis < size.GetDimension(); ++axis)
  {
    stream << Text(axis == 0 ? "" : "x", size[axis]);
  }
  return stream;
}
} // namespace ocl_v1

OpenCLRange OpenCLDevice::MakeRange(const OpenCLSize & global) const
{
  RequireSize(global);
  return Choose(global, *this, this->GetMaximumWorkGroupSize());
}

OpenCLRange OpenCLDevice::MakeRange(const OpenCLSize & global, const OpenCLSize & local) const
{
  RequireSize(global);
  return Checked(global, local, *this, this->GetMaximumWorkGroupSize());
}

OpenCLRange ocl::detail::ResolveRange(const std::string & kernel,
                                      const OpenCLRange & range,
                                      const OpenCLKernelProperties & properties,
                                      const OpenCLDevice & device,
                                      std::size_t groupLimit)
{
  const OpenCLSize & global = range.GetGlobalSize();
  const OpenCLSize & given = range.GetLocalSize();
  const OpenCLSize & required = properties.WorkGroupSize;
  RequireSize(global);
  const auto refuse = [&](const std::string & property)
  {
    throw OpenCLArgumentError(Text("The kernel ",
                                   kernel,
                                   " ",
                                   property,
                                   ", but was launched over ",
                                   global,
                                   given.IsNull() ? "" : Text(" in groups of ", given),
                                   "."));
  };
  if (properties.Dimension == 0U && global.GetNumberOfItems() != 1)
  {
    refuse("is a single task");
  }
  if (properties.Dimension > 0U && properties.Dimension != global.GetDimension())
  {
    refuse(Text("is an ND-range kernel of dimension ", *properties.Dimension));
  }
  if (!required.IsNull())
  {
    if (required.GetDimension() != global.GetDimension() || (!given.IsNull() && given != required))
    {
      refuse(Text("requires the work-group size ", required));
    }
    std::array<std::size_t, 3> rounded{};
    for (unsigned int axis = 0; axis < 3; ++axis)
    {
      rounded[axis] = (global[axis] + required[axis] - 1) / required[axis] * required[axis];
    }
    return OpenCLRange::WithLocalSize(MakeSize(global.GetDimension(), rounded), required);
  }
  if (!given.IsNull())
  {
    return Checked(global, given, device, groupLimit);
  }
  if (Objection(global, properties.WorkGroupSizeHint, device, groupLimit).empty())
  {
    return OpenCLRange::WithLocalSize(global, properties.WorkGroupSizeHint);
  }
  return Choose(global, device, groupLimit);
}
} // namespace itk
