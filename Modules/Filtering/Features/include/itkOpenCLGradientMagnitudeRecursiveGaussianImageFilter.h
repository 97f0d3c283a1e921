#ifndef itkOpenCLGradientMagnitudeRecursiveGaussianImageFilter_h
#define itkOpenCLGradientMagnitudeRecursiveGaussianImageFilter_h

#include "itkGradientMagnitudeRecursiveGaussianImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLGradientMagnitudeRecursiveGaussianImageFilter
 * \brief GradientMagnitudeRecursiveGaussianImageFilter on an OpenCL device.
 *
 * See OpenCLRecursiveGaussianImageFilter for its accuracy.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage = TInputImage>
class OpenCLGradientMagnitudeRecursiveGaussianImageFilter
  : public ocl::detail::DeviceFilter<GradientMagnitudeRecursiveGaussianImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLGradientMagnitudeRecursiveGaussianImageFilter);
  itkOpenCLSignatureMacro(ScalarToScalar);
  itkOpenCLParametersMacro(Sigma, NormalizeAcrossScale);
};
} // namespace ocl_v1
} // namespace itk

#endif
