#ifndef itkOpenCLBinaryFillholeImageFilter_h
#define itkOpenCLBinaryFillholeImageFilter_h

#include "itkBinaryFillholeImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLBinaryFillholeImageFilter
 * \brief BinaryFillholeImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TInputImage>
class OpenCLBinaryFillholeImageFilter : public ocl::detail::DeviceFilter<BinaryFillholeImageFilter<TInputImage>>
{
public:
  using Superclass = ocl::detail::DeviceFilter<BinaryFillholeImageFilter<TInputImage>>;
  itkOpenCLFilterMacro(OpenCLBinaryFillholeImageFilter);

protected:
  OpenCLBinaryFillholeImageFilter()
    : Superclass("BinaryFillhole")
  {
  }

  void DescribeParameters(ocl::detail::Request & request) const override
  {
    // ITK's getter is not const.
    request.Set("ForegroundValue", const_cast<Self *>(this)->GetForegroundValue());
    request.Set("FullyConnected", this->GetFullyConnected());
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
