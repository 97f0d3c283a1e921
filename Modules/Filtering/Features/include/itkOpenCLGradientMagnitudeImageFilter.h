#ifndef itkOpenCLGradientMagnitudeImageFilter_h
#define itkOpenCLGradientMagnitudeImageFilter_h

#include "itkGradientMagnitudeImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLGradientMagnitudeImageFilter
 * \brief GradientMagnitudeImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLGradientMagnitudeImageFilter
  : public ocl::detail::DeviceFilter<GradientMagnitudeImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLGradientMagnitudeImageFilter);
  itkOpenCLSignatureMacro(ScalarToScalar);
  itkOpenCLParametersMacro(UseImageSpacing);
};
} // namespace ocl_v1
} // namespace itk

#endif
