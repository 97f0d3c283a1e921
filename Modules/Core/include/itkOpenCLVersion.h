#ifndef itkOpenCLVersion_h
#define itkOpenCLVersion_h

#include "OpenCLFiltersExport.h"

#include <iosfwd>
#include <string>

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLVersion
 * \brief An OpenCL version number; 0.0 when unknown.
 * \ingroup OpenCLFilters */
struct OpenCLFilters_EXPORT OpenCLVersion
{
  unsigned int Major = 0;
  unsigned int Minor = 0;

  /** Reads a driver's string, such as "OpenCL 3.0 CUDA 12.2" or "OpenCL C 1.2". */
  static OpenCLVersion Parse(const std::string & text);

  friend bool operator==(OpenCLVersion a, OpenCLVersion b) { return a.Major == b.Major && a.Minor == b.Minor; }
  friend bool operator<(OpenCLVersion a, OpenCLVersion b)
  {
    return a.Major < b.Major || (a.Major == b.Major && a.Minor < b.Minor);
  }
  friend bool operator!=(OpenCLVersion a, OpenCLVersion b) { return !(a == b); }
  friend bool operator>(OpenCLVersion a, OpenCLVersion b) { return b < a; }
  friend bool operator<=(OpenCLVersion a, OpenCLVersion b) { return !(b < a); }
  friend bool operator>=(OpenCLVersion a, OpenCLVersion b) { return !(a < b); }
};

OpenCLFilters_EXPORT std::ostream & operator<<(std::ostream & stream, OpenCLVersion version);
} // namespace ocl_v1
} // namespace itk

#endif
