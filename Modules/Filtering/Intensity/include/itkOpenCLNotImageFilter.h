#ifndef itkOpenCLNotImageFilter_h
#define itkOpenCLNotImageFilter_h

#include "itkNotImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLNotImageFilter
 * \brief NotImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLNotImageFilter : public ocl::detail::DeviceFilter<NotImageFilter<TInputImage, TOutputImage>>
{
public:
  using Superclass = ocl::detail::DeviceFilter<NotImageFilter<TInputImage, TOutputImage>>;
  itkOpenCLFilterMacro(OpenCLNotImageFilter);

protected:
  OpenCLNotImageFilter()
    : Superclass("Not")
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
