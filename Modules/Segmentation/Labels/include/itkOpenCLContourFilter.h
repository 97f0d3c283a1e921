#ifndef itkOpenCLContourFilter_h
#define itkOpenCLContourFilter_h

#include "itkOpenCLDeviceFilter.h"

namespace itk::ocl::detail
{
/** The base of the two contour filters. */
template <typename TParent>
class ContourFilter : public DeviceFilter<TParent>
{
protected:
  using DeviceFilter<TParent>::DeviceFilter;

  /** Only ITK's own code needs the whole image. */
  void EnlargeOutputRequestedRegion(DataObject * output) override
  {
    if (!this->RequestInputs())
    {
      TParent::EnlargeOutputRequestedRegion(output);
    }
  }

  void DescribeParameters(Request & request) const override
  {
    request.Set("FullyConnected", this->GetFullyConnected()).Set("BackgroundValue", this->GetBackgroundValue());
  }
};
} // namespace itk::ocl::detail

#endif
