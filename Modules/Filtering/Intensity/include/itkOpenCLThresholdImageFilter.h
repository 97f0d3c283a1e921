#ifndef itkOpenCLThresholdImageFilter_h
#define itkOpenCLThresholdImageFilter_h

#include "itkOpenCLDeviceFilter.h"
#include "itkThresholdImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLThresholdImageFilter
 * \brief ThresholdImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TImage>
class OpenCLThresholdImageFilter : public ocl::detail::DeviceFilter<ThresholdImageFilter<TImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLThresholdImageFilter);
  itkOpenCLSignatureMacro(SameScalar, I);
  itkOpenCLParametersMacro(Lower, Upper, OutsideValue);
};
} // namespace ocl_v1
} // namespace itk

#endif
