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
  using Superclass = ocl::detail::DeviceFilter<ThresholdImageFilter<TImage>>;
  itkOpenCLFilterMacro(OpenCLThresholdImageFilter);

protected:
  OpenCLThresholdImageFilter()
    : Superclass("Threshold")
  {
  }

  void DescribeParameters(ocl::detail::Request & request) const override
  {
    request.Set("Lower", this->GetLower()).Set("Upper", this->GetUpper()).Set("OutsideValue", this->GetOutsideValue());
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
