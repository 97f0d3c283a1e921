#ifndef itkOpenCLBinaryMedianImageFilter_h
#define itkOpenCLBinaryMedianImageFilter_h

#include "itkBinaryMedianImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLBinaryMedianImageFilter
 * \brief BinaryMedianImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLBinaryMedianImageFilter
  : public ocl::detail::DeviceFilter<BinaryMedianImageFilter<TInputImage, TOutputImage>>
{
public:
  using Superclass = ocl::detail::DeviceFilter<BinaryMedianImageFilter<TInputImage, TOutputImage>>;
  itkOpenCLFilterMacro(OpenCLBinaryMedianImageFilter);

protected:
  OpenCLBinaryMedianImageFilter()
    : Superclass("BinaryMedian")
  {
  }

  void DescribeParameters(ocl::detail::Request & request) const override
  {
    request.Set("Radius", this->GetRadius());
    request.Set("ForegroundValue", this->GetForegroundValue()).Set("BackgroundValue", this->GetBackgroundValue());
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
