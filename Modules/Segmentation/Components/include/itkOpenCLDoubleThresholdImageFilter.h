#ifndef itkOpenCLDoubleThresholdImageFilter_h
#define itkOpenCLDoubleThresholdImageFilter_h

#include "itkDoubleThresholdImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLDoubleThresholdImageFilter
 * \brief DoubleThresholdImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLDoubleThresholdImageFilter
  : public ocl::detail::DeviceFilter<DoubleThresholdImageFilter<TInputImage, TOutputImage>>
{
public:
  using Superclass = ocl::detail::DeviceFilter<DoubleThresholdImageFilter<TInputImage, TOutputImage>>;
  itkOpenCLFilterMacro(OpenCLDoubleThresholdImageFilter);

protected:
  OpenCLDoubleThresholdImageFilter()
    : Superclass("DoubleThreshold")
  {
  }

  void DescribeParameters(ocl::detail::Request & request) const override
  {
    request.Set("Threshold1", this->GetThreshold1()).Set("Threshold2", this->GetThreshold2());
    request.Set("Threshold3", this->GetThreshold3()).Set("Threshold4", this->GetThreshold4());
    request.Set("InsideValue", this->GetInsideValue()).Set("OutsideValue", this->GetOutsideValue());
    request.Set("FullyConnected", this->GetFullyConnected());
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
