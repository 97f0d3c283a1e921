#ifndef itkOpenCLContourFilter_h
#define itkOpenCLContourFilter_h

#include "itkOpenCLDeviceFilter.h"

namespace itk::ocl::detail
{
/** The base of the two contour filters. */
template <typename TParent>
class ContourFilter : public DeviceFilter<TParent>
{
public:
  itkOpenCLBaseMacro(ContourFilter, DeviceFilter<TParent>);
  itkOpenCLParametersMacro(FullyConnected, BackgroundValue);

protected:
  /** Only ITK's own code needs the whole image. */
  void EnlargeOutputRequestedRegion(DataObject * output) override
  {
    if (!this->RequestInputs())
    {
      TParent::EnlargeOutputRequestedRegion(output);
    }
  }
};
} // namespace itk::ocl::detail

#endif
