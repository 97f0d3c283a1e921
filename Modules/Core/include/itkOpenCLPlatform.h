#ifndef itkOpenCLPlatform_h
#define itkOpenCLPlatform_h

#include "itkOpenCLApi.h"
#include "itkOpenCLVersion.h"

#include <iosfwd>
#include <string>
#include <vector>

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLPlatform
 * \brief An installed OpenCL driver. A value type; the queries of a null platform give empty answers.
 *
 * \code
 * for (const auto & platform : itk::OpenCLPlatform::GetAllPlatforms())
 *   std::cout << platform.GetName() << ", by " << platform.GetVendorType() << '\n';
 * \endcode
 * \ingroup OpenCLFilters */
class OpenCLFilters_EXPORT OpenCLPlatform
{
public:
  /** Who made a driver or a device. Default is for GetPlatform() alone. */
  enum VendorType
  {
    Default,
    Intel,
    NVidia,
    AMD,
    IBM,
    Apple,
    ARM,
    Qualcomm,
    PoCL,
    Mesa,
    Unknown
  };

  OpenCLPlatform() = default;
  explicit OpenCLPlatform(cl_platform_id id)
    : m_Id(id)
  {
  }

  /** Every platform that answers queries; empty if there is none. */
  static std::vector<OpenCLPlatform> GetAllPlatforms();

  /** The vendor's first platform, or a null one. Default gives the platform of the best device. */
  static OpenCLPlatform GetPlatform(VendorType vendor = Default);

  bool IsNull() const { return m_Id == nullptr; }
  cl_platform_id GetPlatformId() const { return m_Id; }

  std::string GetName() const;
  std::string GetVendor() const;

  /** Who made the driver. OpenCLDevice::GetVendorType() tells who made the hardware. */
  VendorType GetVendorType() const;

  /** The driver's whole version string. */
  std::string GetVersion() const;
  OpenCLVersion GetOpenCLVersion() const;

  std::string GetProfile() const;
  bool IsFullProfile() const;
  bool IsEmbeddedProfile() const;

  /** The suffix of the driver's extension functions; empty without cl_khr_icd. */
  std::string GetExtensionSuffix() const;
  std::vector<std::string> GetExtensions() const;

  /** Matches whole names only. */
  bool HasExtension(const std::string & name) const;

  friend bool operator==(const OpenCLPlatform & a, const OpenCLPlatform & b) { return a.m_Id == b.m_Id; }
  friend bool operator!=(const OpenCLPlatform & a, const OpenCLPlatform & b) { return a.m_Id != b.m_Id; }

private:
  cl_platform_id m_Id = nullptr;
};

OpenCLFilters_EXPORT std::ostream & operator<<(std::ostream & stream, const OpenCLPlatform & platform);
OpenCLFilters_EXPORT std::ostream & operator<<(std::ostream & stream, OpenCLPlatform::VendorType vendor);
} // namespace ocl_v1
} // namespace itk

#endif
