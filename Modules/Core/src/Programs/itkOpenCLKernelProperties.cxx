#include "itkOpenCLKernelProperties.h"

#include "itkOpenCLLaunchRules.h"
#include "itkOpenCLText.h"

namespace itk
{
using namespace ocl::detail;

namespace
{
// Queries of extensions and later versions, which the OpenCL 1.2 headers may lack.
constexpr cl_device_info SubGroupSizesIntel = 0x4108;
constexpr cl_device_info WarpSizeNvidia = 0x4003;
constexpr cl_device_info WavefrontWidthAmd = 0x4043;
constexpr cl_device_info SubGroupIndependentForwardProgress = 0x105D;
constexpr const char * IntelSubGroupSize = "cl_intel_required_subgroup_size";

template <typename T>
void Merge(T & value, const T & other, const T & unset, const char * name)
{
  if (value != unset && other != unset && value != other)
  {
    throw OpenCLArgumentError(Text("The kernel properties give two different values for the ", name, "."));
  }
  value = value != unset ? value : other;
}

void CheckConsistent(const OpenCLKernelProperties & properties)
{
  for (const OpenCLSize & size : { properties.WorkGroupSize, properties.WorkGroupSizeHint })
  {
    if (size.GetNumberOfItems() == 0)
    {
      throw OpenCLArgumentError("A work-group size cannot be zero.");
    }
    if (!size.IsNull() && properties.Dimension &&
        (*properties.Dimension == 0 ? size != OpenCLSize(1) : size.GetDimension() != *properties.Dimension))
    {
      throw OpenCLArgumentError(Text(
        "The work-group size ",
        size,
        " contradicts the kernel's other property: it is ",
        *properties.Dimension == 0 ? "a single task" : Text("an ND-range kernel of dimension ", *properties.Dimension),
        "."));
    }
  }
}

std::pair<const char *, bool> Describe(OpenCLAspect aspect,
                                       const OpenCLDevice & device,
                                       const Capabilities & capabilities)
{
  switch (aspect)
  {
    case OpenCLAspect::Fp64:
      return { "double precision (fp64)", capabilities.HasDouble };
    case OpenCLAspect::Fp16:
      return { "half precision (fp16)", device.HasExtension("cl_khr_fp16") };
    case OpenCLAspect::Atomics64:
      return { "64-bit atomics", capabilities.HasAtomics64 };
    case OpenCLAspect::Images:
      return { "image support", device.GetInfo<CL_DEVICE_IMAGE_SUPPORT>() };
    case OpenCLAspect::UnifiedMemory:
      return { "unified memory", device.HasUnifiedMemory() };
    case OpenCLAspect::GPU:
      return { "a GPU", device.IsGPU() };
    case OpenCLAspect::CPU:
      return { "a CPU", device.IsCPU() };
    case OpenCLAspect::Accelerator:
      break;
  }
  return { "an accelerator", device.GetDeviceType() == OpenCLDevice::Accelerator };
}

std::vector<std::size_t> SubGroupSizes(const OpenCLDevice & device)
{
  if (device.HasExtension(IntelSubGroupSize))
  {
    return device.GetInfo<SubGroupSizesIntel, std::vector<std::size_t>>();
  }
  if (device.HasExtension("cl_nv_device_attribute_query"))
  {
    return { device.GetInfo<WarpSizeNvidia, cl_uint>() };
  }
  if (device.IsGPU() && device.HasExtension("cl_amd_device_attribute_query"))
  {
    return { device.GetInfo<WavefrontWidthAmd, cl_uint>() };
  }
  return {};
}

/** The guarantee among the threads of one level inside the next wider one. */
OpenCLProgress Promise(OpenCLScope threads, const OpenCLDevice & device)
{
  if (threads == OpenCLScope::WorkGroup && device.IsCPU())
  {
    return OpenCLProgress::Parallel; // A thread of the operating system runs a group to its end.
  }
  if (threads == OpenCLScope::SubGroup && device.CheckVersion(2, 1) &&
      device.GetInfo<SubGroupIndependentForwardProgress, bool>())
  {
    return OpenCLProgress::Concurrent;
  }
  return OpenCLProgress::WeaklyParallel;
}

std::string Attribute(const char * name, const OpenCLSize & size)
{
  return size.IsNull() ? "" : Text(" __attribute__((", name, '(', size[0], ", ", size[1], ", ", size[2], ")))");
}
} // namespace

inline namespace ocl_v1
{
OpenCLKernelProperties operator|(OpenCLKernelProperties a, const OpenCLKernelProperties & b)
{
  Merge(a.WorkGroupSize, b.WorkGroupSize, {}, "work-group size");
  Merge(a.WorkGroupSizeHint, b.WorkGroupSizeHint, {}, "work-group size hint");
  Merge(a.SubGroupSize, b.SubGroupSize, {}, "sub-group size");
  Merge(a.Dimension, b.Dimension, {}, "kind of launch");
  a.Aspects.insert(b.Aspects.begin(), b.Aspects.end());
  a.Progress.insert(b.Progress.begin(), b.Progress.end());
  CheckConsistent(a);
  return a;
}

bool operator==(const OpenCLKernelProperties & a, const OpenCLKernelProperties & b)
{
  const auto fields = [](const OpenCLKernelProperties & p)
  { return std::tie(p.WorkGroupSize, p.WorkGroupSizeHint, p.SubGroupSize, p.Dimension, p.Aspects, p.Progress); };
  return fields(a) == fields(b);
}
} // namespace ocl_v1

namespace ocl::detail
{
void CheckProperties(const std::string & kernel,
                     const OpenCLKernelProperties & properties,
                     const OpenCLDevice & device,
                     const Capabilities & capabilities)
{
  CheckConsistent(properties);
  const auto refuse = [&](const std::string & need, const std::string & remark = {})
  {
    throw OpenCLUnsupportedError(
      Text("The kernel ", kernel, " requires ", need, ", which ", device, " cannot provide", remark, "."));
  };
  for (const OpenCLAspect aspect : properties.Aspects)
  {
    if (const auto [name, present] = Describe(aspect, device, capabilities); !present)
    {
      refuse(name);
    }
  }
  const OpenCLSize & size = properties.WorkGroupSize;
  const OpenCLSize limits = device.GetMaximumWorkItemSizes();
  if (size.GetNumberOfItems() > capabilities.MaximumGroupSize || size[0] > limits[0] || size[1] > limits[1] ||
      size[2] > limits[2])
  {
    refuse(Text("the work-group size ", size),
           Text(": its limits are ", limits, " and ", capabilities.MaximumGroupSize, " items"));
  }
  if (properties.SubGroupSize != 0)
  {
    const auto sizes = SubGroupSizes(device);
    if (std::count(sizes.begin(), sizes.end(), properties.SubGroupSize) == 0)
    {
      refuse(Text("the sub-group size ", properties.SubGroupSize));
    }
  }
  const char * const levels[] = { "work-item", "sub-group", "work-group", "launch" };
  const char * const guarantees[] = { "weakly parallel", "parallel", "concurrent" };
  for (const auto & [threads, guarantee, scope] : properties.Progress)
  {
    for (int level = static_cast<int>(threads); level < static_cast<int>(scope); ++level)
    {
      if (Promise(static_cast<OpenCLScope>(level), device) < guarantee)
      {
        refuse(Text(guarantees[static_cast<int>(guarantee)],
                    " forward progress of the ",
                    levels[static_cast<int>(threads)],
                    "s in a ",
                    levels[static_cast<int>(scope)]));
      }
    }
  }
}

std::string Pragmas(const OpenCLKernelProperties & properties,
                    const OpenCLDevice & device,
                    const Capabilities & capabilities)
{
  std::string text;
  const auto enable = [&](const char * extension)
  { text += Text("#pragma OPENCL EXTENSION ", extension, " : enable\n"); };
  if (capabilities.HasDouble)
  {
    enable(device.HasExtension("cl_khr_fp64") ? "cl_khr_fp64" : "cl_amd_fp64");
  }
  if (properties.Aspects.count(OpenCLAspect::Fp16) > 0)
  {
    enable("cl_khr_fp16");
  }
  if (properties.Aspects.count(OpenCLAspect::Atomics64) > 0)
  {
    enable("cl_khr_int64_base_atomics");
    enable("cl_khr_int64_extended_atomics");
  }
  return text;
}

std::string WithAttributes(std::string source, const OpenCLKernelProperties & properties, const OpenCLDevice & device)
{
  std::string attributes = Attribute("reqd_work_group_size", properties.WorkGroupSize) +
                           Attribute("work_group_size_hint", properties.WorkGroupSizeHint);
  if (properties.SubGroupSize != 0 && device.HasExtension(IntelSubGroupSize))
  {
    attributes += Text(" __attribute__((intel_reqd_sub_group_size(", properties.SubGroupSize, ")))");
  }
  const std::string keyword = "kernel";
  for (std::size_t at = source.find(keyword); at != std::string::npos; at = source.find(keyword, at + 1))
  {
    const std::size_t start = at >= 2 && source.compare(at - 2, 2, "__") == 0 ? at - 2 : at;
    const std::size_t end = at + keyword.size();
    const std::size_t next = std::min(source.find_first_not_of(" \t\r\n", end), source.size());
    const bool startsWord = start == 0 || !IsIdentifier(std::string("_") + source[start - 1]);
    if (startsWord && next > end &&
        (source.compare(next, 4, "void") == 0 || source.compare(next, 13, "__attribute__") == 0))
    {
      source.insert(end, attributes);
    }
  }
  return source;
}
} // namespace ocl::detail
} // namespace itk
