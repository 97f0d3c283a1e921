#ifndef itkOpenCLGrayscaleFillholeImageFilter_h
#define itkOpenCLGrayscaleFillholeImageFilter_h

#include "itkGrayscaleFillholeImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLGrayscaleFillholeImageFilter
 * \brief GrayscaleFillholeImageFilter on an OpenCL device.
 *
 * The image must fit on the device. NaN counts as above infinity.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLGrayscaleFillholeImageFilter
  : public ocl::detail::DeviceFilter<GrayscaleFillholeImageFilter<TInputImage, TOutputImage>>
{
public:
  using Superclass = ocl::detail::DeviceFilter<GrayscaleFillholeImageFilter<TInputImage, TOutputImage>>;
  itkOpenCLFilterMacro(OpenCLGrayscaleFillholeImageFilter);

protected:
  OpenCLGrayscaleFillholeImageFilter()
    : Superclass("GrayscaleFillhole")
  {
  }

  void DescribeParameters(ocl::detail::Request & request) const override
  {
    request.Set("FullyConnected", this->GetFullyConnected());
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
