#ifndef itkOpenCLHMaximaImageFilter_h
#define itkOpenCLHMaximaImageFilter_h

#include "itkHMaximaImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLHMaximaImageFilter
 * \brief HMaximaImageFilter on an OpenCL device.
 *
 * The image must fit on the device. NaN counts as above infinity.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLHMaximaImageFilter : public ocl::detail::DeviceFilter<HMaximaImageFilter<TInputImage, TOutputImage>>
{
public:
  using Superclass = ocl::detail::DeviceFilter<HMaximaImageFilter<TInputImage, TOutputImage>>;
  itkOpenCLFilterMacro(OpenCLHMaximaImageFilter);

protected:
  OpenCLHMaximaImageFilter()
    : Superclass("HMaxima")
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
