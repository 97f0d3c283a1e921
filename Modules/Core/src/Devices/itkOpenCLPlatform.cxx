#include "itkOpenCLPlatform.h"

#include "itkOpenCLDevice.h"
#include "itkOpenCLDriver.h"
#include "itkOpenCLVendor.h"

#include <algorithm>

namespace itk
{
inline namespace ocl_v1
{
using namespace ocl::detail;

namespace
{
std::string Query(cl_platform_id id, cl_platform_info name)
{
  return id == nullptr ? "" : QueryString("query a platform", clGetPlatformInfo, id, name);
}
} // namespace

OpenCLVersion OpenCLVersion::Parse(const std::string & text)
{
  std::istringstream stream(text.substr(std::min(text.find_first_of("0123456789"), text.size())));
  stream.imbue(std::locale::classic());
  OpenCLVersion version;
  char point = 0;
  stream >> version.Major >> point >> version.Minor;
  return stream.fail() || point != '.' ? OpenCLVersion() : version;
}

std::ostream & operator<<(std::ostream & stream, OpenCLVersion version)
{
  return stream << Text(version.Major, '.', version.Minor);
}

std::vector<OpenCLPlatform> OpenCLPlatform::GetAllPlatforms()
{
  EnterDriver();
  cl_uint count = 0;
  if (clGetPlatformIDs(0, nullptr, &count) != CL_SUCCESS || count == 0)
  {
    return {};
  }
  std::vector<cl_platform_id> ids(count);
  if (clGetPlatformIDs(count, ids.data(), nullptr) != CL_SUCCESS)
  {
    return {};
  }
  std::vector<OpenCLPlatform> platforms;
  for (cl_platform_id id : ids)
  {
    std::size_t size = 0;
    if (clGetPlatformInfo(id, CL_PLATFORM_NAME, 0, nullptr, &size) == CL_SUCCESS)
    {
      platforms.emplace_back(id);
    }
  }
  return platforms;
}

OpenCLPlatform OpenCLPlatform::GetPlatform(VendorType vendor)
{
  if (vendor == Default)
  {
    return OpenCLDevice::GetBest().GetPlatform();
  }
  for (const auto & platform : GetAllPlatforms())
  {
    if (platform.GetVendorType() == vendor)
    {
      return platform;
    }
  }
  return {};
}

std::string OpenCLPlatform::GetName() const
{
  return Query(m_Id, CL_PLATFORM_NAME);
}

std::string OpenCLPlatform::GetVendor() const
{
  return Query(m_Id, CL_PLATFORM_VENDOR);
}

OpenCLPlatform::VendorType OpenCLPlatform::GetVendorType() const
{
  const VendorType vendor = VendorFromWords(this->GetVendor());
  return vendor != Unknown ? vendor : VendorFromWords(this->GetName());
}

std::string OpenCLPlatform::GetVersion() const
{
  return Query(m_Id, CL_PLATFORM_VERSION);
}

OpenCLVersion OpenCLPlatform::GetOpenCLVersion() const
{
  return OpenCLVersion::Parse(this->GetVersion());
}

std::string OpenCLPlatform::GetProfile() const
{
  return Query(m_Id, CL_PLATFORM_PROFILE);
}

bool OpenCLPlatform::IsFullProfile() const
{
  return this->GetProfile() == "FULL_PROFILE";
}

bool OpenCLPlatform::IsEmbeddedProfile() const
{
  return this->GetProfile() == "EMBEDDED_PROFILE";
}

std::string OpenCLPlatform::GetExtensionSuffix() const
{
  constexpr cl_platform_info icdSuffix = 0x0920; // CL_PLATFORM_ICD_SUFFIX_KHR, which Apple's headers lack
  return this->HasExtension("cl_khr_icd") ? Query(m_Id, icdSuffix) : "";
}

std::vector<std::string> OpenCLPlatform::GetExtensions() const
{
  return Words(Query(m_Id, CL_PLATFORM_EXTENSIONS));
}

bool OpenCLPlatform::HasExtension(const std::string & name) const
{
  const auto extensions = this->GetExtensions();
  return std::count(extensions.begin(), extensions.end(), name) > 0;
}

std::ostream & operator<<(std::ostream & stream, const OpenCLPlatform & platform)
{
  return stream << (platform.IsNull() ? "(null platform)" : Text(platform.GetName(), " (", platform.GetVersion(), ")"));
}
} // namespace ocl_v1
} // namespace itk
