#include "itkOpenCLVendor.h"

#include "itkOpenCLText.h"

#include <algorithm>

namespace itk
{
namespace ocl::detail
{
namespace
{
struct Vendor
{
  OpenCLPlatform::VendorType Type;
  const char * Name;
  std::vector<cl_uint> Ids;
  std::vector<std::string> Phrases;
};

const std::vector<Vendor> & Vendors()
{
  static const auto * const vendors = new std::vector<Vendor>{
    { OpenCLPlatform::PoCL, "PoCL", { 0x10006 }, { "pocl", "portable computing language" } },
    { OpenCLPlatform::Mesa, "Mesa", { 0x10005 }, { "mesa", "rusticl", "clover" } },
    { OpenCLPlatform::NVidia, "NVIDIA", { 0x10DE }, { "nvidia" } },
    { OpenCLPlatform::AMD, "AMD", { 0x1002, 0x1022 }, { "amd", "authenticamd", "advanced micro devices", "ati" } },
    { OpenCLPlatform::Intel, "Intel", { 0x8086 }, { "intel", "genuineintel" } },
    { OpenCLPlatform::IBM, "IBM", { 0x1014 }, { "ibm", "international business machines" } },
    { OpenCLPlatform::Apple, "Apple", { 0x106B }, { "apple" } },
    { OpenCLPlatform::Qualcomm, "Qualcomm", { 0x5143 }, { "qualcomm" } },
    { OpenCLPlatform::ARM, "ARM", { 0x13B5 }, { "arm" } },
  };
  return *vendors;
}
} // namespace

bool IsLlvmpipe(const OpenCLDevice & device)
{
  return device.GetName().rfind("llvmpipe", 0) == 0;
}

std::string KnownFault(const OpenCLDevice & device)
{
  if (IsLlvmpipe(device) && Environment("ITKCL_DEVICE") != "llvmpipe")
  {
    return "Mesa's llvmpipe ends a kernel's loops after 65,535 turns, which gives wrong pixels on large images. "
           "Install PoCL to run on the CPU.";
  }
  if (!device.IsCPU() || device.GetPlatform().GetVendorType() != OpenCLPlatform::Intel)
  {
    return {};
  }
  // That of 2024 gets eigenvalues wrong for any instruction set. Older ones go wrong where they have to guess it.
  const long year = std::strtol(device.GetDriverVersion().c_str(), nullptr, 10);
  const bool guesses =
    device.GetVendorType() != OpenCLPlatform::Intel && Environment("CL_CONFIG_CPU_TARGET_ARCH").empty();
  if (year > 2024 || (year < 2024 && !guesses))
  {
    return {};
  }
  return Text("Intel's CPU driver ",
              device.GetDriverVersion(),
              " can give wrong pixels on ",
              device,
              ". Install a version of 2025 or later",
              year < 2024 ? ", or name the instruction set: CL_CONFIG_CPU_TARGET_ARCH=core-avx2." : ".");
}

OpenCLPlatform::VendorType VendorFromId(cl_uint id)
{
  for (const auto & vendor : Vendors())
  {
    if (std::count(vendor.Ids.begin(), vendor.Ids.end(), id) > 0)
    {
      return vendor.Type;
    }
  }
  return OpenCLPlatform::Unknown;
}

OpenCLPlatform::VendorType VendorFromWords(const std::string & text)
{
  std::string letters = Lowercase(text);
  std::replace_if(
    letters.begin(), letters.end(), [](char c) { return !std::isalnum(c, std::locale::classic()); }, ' ');
  const std::string words = " " + Join(Words(letters), " ") + " ";
  for (const auto & vendor : Vendors())
  {
    for (const auto & phrase : vendor.Phrases)
    {
      if (words.find(" " + phrase + " ") != std::string::npos)
      {
        return vendor.Type;
      }
    }
  }
  return OpenCLPlatform::Unknown;
}
} // namespace ocl::detail

inline namespace ocl_v1
{
std::ostream & operator<<(std::ostream & stream, OpenCLPlatform::VendorType vendor)
{
  for (const auto & known : ocl::detail::Vendors())
  {
    if (known.Type == vendor)
    {
      return stream << known.Name;
    }
  }
  return stream << (vendor == OpenCLPlatform::Default ? "default" : "unknown");
}
} // namespace ocl_v1
} // namespace itk
