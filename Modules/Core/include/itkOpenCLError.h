#ifndef itkOpenCLError_h
#define itkOpenCLError_h

#include "itkMacro.h"
#include "itkOpenCLApi.h"

#include <string>

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLError
 * \brief The base of this module's exceptions.
 * \ingroup OpenCLFilters */
class OpenCLFilters_EXPORT OpenCLError : public ExceptionObject
{
public:
  explicit OpenCLError(const std::string & description, cl_int code = CL_SUCCESS);

  const char * GetNameOfClass() const override { return "OpenCLError"; }

  /** The description alone, with no source location. */
  const char * what() const noexcept override { return this->GetDescription(); }

  /** The driver's error code; CL_SUCCESS if the error is not the driver's. */
  cl_int GetCode() const { return m_Code; }

private:
  cl_int m_Code;
};

/** \class OpenCLOutOfMemoryError
 * \brief The device, or the context's memory budget, has no room for an allocation.
 * \ingroup OpenCLFilters */
class OpenCLFilters_EXPORT OpenCLOutOfMemoryError : public OpenCLError
{
public:
  using OpenCLError::OpenCLError;
  const char * GetNameOfClass() const override { return "OpenCLOutOfMemoryError"; }
};

/** \class OpenCLOutOfHostMemoryError
 * \brief The host has no room for an image. Smaller tiles would not help, but streaming may.
 * \ingroup OpenCLFilters */
class OpenCLFilters_EXPORT OpenCLOutOfHostMemoryError : public OpenCLError
{
public:
  using OpenCLError::OpenCLError;
  const char * GetNameOfClass() const override { return "OpenCLOutOfHostMemoryError"; }
};

/** \class OpenCLUnsupportedError
 * \brief There is no device, or the device lacks what the work needs. Filters fall back to the CPU on it.
 * \ingroup OpenCLFilters */
class OpenCLFilters_EXPORT OpenCLUnsupportedError : public OpenCLError
{
public:
  using OpenCLError::OpenCLError;
  const char * GetNameOfClass() const override { return "OpenCLUnsupportedError"; }
};

/** \class OpenCLArgumentError
 * \brief A name or value given by the caller is wrong.
 * \ingroup OpenCLFilters */
class OpenCLFilters_EXPORT OpenCLArgumentError : public OpenCLError
{
public:
  using OpenCLError::OpenCLError;
  const char * GetNameOfClass() const override { return "OpenCLArgumentError"; }
};
} // namespace ocl_v1
} // namespace itk

#endif
