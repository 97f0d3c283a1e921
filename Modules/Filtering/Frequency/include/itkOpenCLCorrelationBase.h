#ifndef itkOpenCLCorrelationBase_h
#define itkOpenCLCorrelationBase_h

#include "itkOpenCLDeviceFilter.h"

namespace itk::ocl::detail
{
/** The base of the normalised correlations. They compute in double where the device can, and ITK's in the output's
 * type. */
template <typename TParent>
class CorrelationFilter : public DeviceFilter<TParent>
{
public:
  itkOpenCLBaseMacro(CorrelationFilter, DeviceFilter<TParent>);
  itkOpenCLParametersMacro(MovingImage, RequiredNumberOfOverlappingPixels, RequiredFractionOfOverlappingPixels);

  SizeValueType GetMaximumNumberOfOverlappingPixels() override
  {
    return this->GetRanOnDevice() ? m_Overlap : TParent::GetMaximumNumberOfOverlappingPixels();
  }

protected:
  void TakeResults(const Settings & results) override
  {
    m_Overlap = results.Integer("MaximumNumberOfOverlappingPixels");
  }

private:
  SizeValueType m_Overlap = 0;
};
} // namespace itk::ocl::detail

#endif
