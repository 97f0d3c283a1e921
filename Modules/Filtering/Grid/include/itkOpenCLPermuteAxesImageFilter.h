#ifndef itkOpenCLPermuteAxesImageFilter_h
#define itkOpenCLPermuteAxesImageFilter_h

#include "itkOpenCLDeviceFilter.h"
#include "itkPermuteAxesImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLPermuteAxesImageFilter
 * \brief PermuteAxesImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TImage>
class OpenCLPermuteAxesImageFilter : public ocl::detail::DeviceFilter<PermuteAxesImageFilter<TImage>>
{
public:
  using Superclass = ocl::detail::DeviceFilter<PermuteAxesImageFilter<TImage>>;
  itkOpenCLFilterMacro(OpenCLPermuteAxesImageFilter);

protected:
  OpenCLPermuteAxesImageFilter()
    : Superclass("PermuteAxes")
  {
  }

  void DescribeParameters(ocl::detail::Request & request) const override { request.Set("Order", this->GetOrder()); }
};
} // namespace ocl_v1
} // namespace itk

#endif
