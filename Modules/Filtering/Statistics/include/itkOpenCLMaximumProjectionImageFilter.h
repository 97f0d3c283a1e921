#ifndef itkOpenCLMaximumProjectionImageFilter_h
#define itkOpenCLMaximumProjectionImageFilter_h

#include "itkMaximumProjectionImageFilter.h"
#include "itkOpenCLDeviceProjection.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLMaximumProjectionImageFilter
 * \brief MaximumProjectionImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLMaximumProjectionImageFilter
  : public ocl::detail::DeviceProjection<MaximumProjectionImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLMaximumProjectionImageFilter);
  itkOpenCLSignatureMacro(SameScalar);
};
} // namespace ocl_v1
} // namespace itk

#endif
