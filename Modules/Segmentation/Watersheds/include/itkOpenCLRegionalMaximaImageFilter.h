#ifndef itkOpenCLRegionalMaximaImageFilter_h
#define itkOpenCLRegionalMaximaImageFilter_h

#include "itkOpenCLDeviceFilter.h"
#include "itkRegionalMaximaImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLRegionalMaximaImageFilter
 * \brief RegionalMaximaImageFilter on an OpenCL device.
 *
 * NaN counts as above infinity, and infinities are values like any other.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLRegionalMaximaImageFilter
  : public ocl::detail::DeviceFilter<RegionalMaximaImageFilter<TInputImage, TOutputImage>>
{
public:
  using Superclass = ocl::detail::DeviceFilter<RegionalMaximaImageFilter<TInputImage, TOutputImage>>;
  itkOpenCLFilterMacro(OpenCLRegionalMaximaImageFilter);

protected:
  OpenCLRegionalMaximaImageFilter()
    : Superclass("RegionalMaxima")
  {
  }

  void DescribeParameters(ocl::detail::Request & request) const override
  {
    request.Set("ForegroundValue", this->GetForegroundValue()).Set("BackgroundValue", this->GetBackgroundValue());
    request.Set("FlatIsMaxima", this->GetFlatIsMaxima()).Set("FullyConnected", this->GetFullyConnected());
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
