#ifndef itkOpenCLUnsharpMaskImageFilter_h
#define itkOpenCLUnsharpMaskImageFilter_h

#include "itkOpenCLDeviceFilter.h"
#include "itkUnsharpMaskImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLUnsharpMaskImageFilter
 * \brief UnsharpMaskImageFilter on an OpenCL device.
 *
 * Integer outputs saturate even without Clamp, where ITK's result is undefined.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage = TInputImage, typename TInternalPrecision = float>
class OpenCLUnsharpMaskImageFilter
  : public ocl::detail::DeviceFilter<UnsharpMaskImageFilter<TInputImage, TOutputImage, TInternalPrecision>>
{
public:
  itkOpenCLFilterMacro(OpenCLUnsharpMaskImageFilter);
  itkOpenCLSignatureMacro(SameScalar);
  itkOpenCLParametersMacro(Sigmas, Clamp);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    request.Set("Amount", static_cast<double>(this->GetAmount()))
      .Set("Threshold", static_cast<double>(this->GetThreshold()));
    request.Set("WorksInDouble", !std::is_same_v<TInternalPrecision, float>);
    if (sizeof(TInternalPrecision) > sizeof(double))
    {
      request.UnsupportedSetting = "an internal precision beyond double";
    }
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
