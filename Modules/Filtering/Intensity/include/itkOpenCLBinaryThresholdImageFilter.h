#ifndef itkOpenCLBinaryThresholdImageFilter_h
#define itkOpenCLBinaryThresholdImageFilter_h

#include "itkBinaryThresholdImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLBinaryThresholdImageFilter
 * \brief BinaryThresholdImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLBinaryThresholdImageFilter
  : public ocl::detail::DeviceFilter<BinaryThresholdImageFilter<TInputImage, TOutputImage>>
{
public:
  using Superclass = ocl::detail::DeviceFilter<BinaryThresholdImageFilter<TInputImage, TOutputImage>>;
  itkOpenCLFilterMacro(OpenCLBinaryThresholdImageFilter);

protected:
  OpenCLBinaryThresholdImageFilter()
    : Superclass("BinaryThreshold")
  {
  }

  void DescribeParameters(ocl::detail::Request & request) const override
  {
    request.Set("LowerThreshold", this->GetLowerThreshold()).Set("UpperThreshold", this->GetUpperThreshold());
    request.Set("InsideValue", this->GetInsideValue()).Set("OutsideValue", this->GetOutsideValue());
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
