#ifndef itkOpenCLRegionalMinimaImageFilter_h
#define itkOpenCLRegionalMinimaImageFilter_h

#include "itkOpenCLDeviceFilter.h"
#include "itkRegionalMinimaImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLRegionalMinimaImageFilter
 * \brief RegionalMinimaImageFilter on an OpenCL device.
 *
 * NaN counts as above infinity, and infinities are values like any other.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLRegionalMinimaImageFilter
  : public ocl::detail::DeviceFilter<RegionalMinimaImageFilter<TInputImage, TOutputImage>>
{
public:
  using Superclass = ocl::detail::DeviceFilter<RegionalMinimaImageFilter<TInputImage, TOutputImage>>;
  itkOpenCLFilterMacro(OpenCLRegionalMinimaImageFilter);

protected:
  OpenCLRegionalMinimaImageFilter()
    : Superclass("RegionalMinima")
  {
  }

  void DescribeParameters(ocl::detail::Request & request) const override
  {
    request.Set("ForegroundValue", this->GetForegroundValue()).Set("BackgroundValue", this->GetBackgroundValue());
    request.Set("FlatIsMinima", this->GetFlatIsMinima()).Set("FullyConnected", this->GetFullyConnected());
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
