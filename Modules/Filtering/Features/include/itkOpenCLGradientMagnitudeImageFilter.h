#ifndef itkOpenCLGradientMagnitudeImageFilter_h
#define itkOpenCLGradientMagnitudeImageFilter_h

#include "itkGradientMagnitudeImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLGradientMagnitudeImageFilter
 * \brief GradientMagnitudeImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLGradientMagnitudeImageFilter
  : public ocl::detail::DeviceFilter<GradientMagnitudeImageFilter<TInputImage, TOutputImage>>
{
public:
  using Superclass = ocl::detail::DeviceFilter<GradientMagnitudeImageFilter<TInputImage, TOutputImage>>;
  itkOpenCLFilterMacro(OpenCLGradientMagnitudeImageFilter);

protected:
  OpenCLGradientMagnitudeImageFilter()
    : Superclass("GradientMagnitude")
  {
  }

  void DescribeParameters(ocl::detail::Request & request) const override
  {
    request.Set("UseImageSpacing", this->GetUseImageSpacing());
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
