#ifndef itkOpenCLDeviceProjection_h
#define itkOpenCLDeviceProjection_h

#include "itkOpenCLDeviceFilter.h"

namespace itk::ocl::detail
{
/** The base of the device filters that derive from ProjectionImageFilter. */
template <typename TParent>
class DeviceProjection : public DeviceFilter<TParent>
{
protected:
  using DeviceFilter<TParent>::DeviceFilter;

  void DescribeParameters(Request & request) const override
  {
    request.Set("ProjectionDimension", this->GetProjectionDimension());
    request.Set("OutputDimension", TParent::OutputImageDimension);
  }
};
} // namespace itk::ocl::detail

#endif
