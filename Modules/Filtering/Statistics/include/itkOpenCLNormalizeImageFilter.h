#ifndef itkOpenCLNormalizeImageFilter_h
#define itkOpenCLNormalizeImageFilter_h

#include "itkNormalizeImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLNormalizeImageFilter
 * \brief NormalizeImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLNormalizeImageFilter : public ocl::detail::DeviceFilter<NormalizeImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLNormalizeImageFilter);
  itkOpenCLSignatureMacro(ScalarToReal);
};
} // namespace ocl_v1
} // namespace itk

#endif
