#ifndef itkOpenCLZeroCrossingImageFilter_h
#define itkOpenCLZeroCrossingImageFilter_h

#include "itkOpenCLDeviceFilter.h"
#include "itkZeroCrossingImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLZeroCrossingImageFilter
 * \brief ZeroCrossingImageFilter on an OpenCL device.
 *
 * Streaming does not change its result, though ITK's filter misses the crossings between pieces.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLZeroCrossingImageFilter
  : public ocl::detail::DeviceFilter<ZeroCrossingImageFilter<TInputImage, TOutputImage>>
{
public:
  using Superclass = ocl::detail::DeviceFilter<ZeroCrossingImageFilter<TInputImage, TOutputImage>>;
  itkOpenCLFilterMacro(OpenCLZeroCrossingImageFilter);

protected:
  OpenCLZeroCrossingImageFilter()
    : Superclass("ZeroCrossing")
  {
  }

  void DescribeParameters(ocl::detail::Request & request) const override
  {
    request.Set("ForegroundValue", this->GetForegroundValue()).Set("BackgroundValue", this->GetBackgroundValue());
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
