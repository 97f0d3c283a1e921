#ifndef itkOpenCLHMinimaImageFilter_h
#define itkOpenCLHMinimaImageFilter_h

#include "itkHMinimaImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLHMinimaImageFilter
 * \brief HMinimaImageFilter on an OpenCL device.
 *
 * The image must fit on the device. NaN counts as above infinity.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLHMinimaImageFilter : public ocl::detail::DeviceFilter<HMinimaImageFilter<TInputImage, TOutputImage>>
{
public:
  using Superclass = ocl::detail::DeviceFilter<HMinimaImageFilter<TInputImage, TOutputImage>>;
  itkOpenCLFilterMacro(OpenCLHMinimaImageFilter);

protected:
  OpenCLHMinimaImageFilter()
    : Superclass("HMinima")
  {
  }

  void DescribeParameters(ocl::detail::Request & request) const override
  {
    request.Set("Height", this->GetHeight()).Set("FullyConnected", this->GetFullyConnected());
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
