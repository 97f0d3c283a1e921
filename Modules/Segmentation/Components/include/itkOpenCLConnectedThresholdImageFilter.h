#ifndef itkOpenCLConnectedThresholdImageFilter_h
#define itkOpenCLConnectedThresholdImageFilter_h

#include "itkConnectedThresholdImageFilter.h"
#include "itkOpenCLDeviceFilter.h"
#include "itkOpenCLSeeds.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLConnectedThresholdImageFilter
 * \brief ConnectedThresholdImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLConnectedThresholdImageFilter
  : public ocl::detail::DeviceFilter<ConnectedThresholdImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLConnectedThresholdImageFilter);
  itkOpenCLSignatureMacro(ScalarToInteger);
  itkOpenCLParametersMacro(Lower, Upper, ReplaceValue);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    request.SetNumbers("Seed", ocl::detail::SeedNumbers(this->GetSeeds()));
    const bool isFull = this->GetConnectivity() == Superclass::ConnectivityEnum::FullConnectivity;
    request.Set("Connectivity", isFull ? "full" : "face");
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
