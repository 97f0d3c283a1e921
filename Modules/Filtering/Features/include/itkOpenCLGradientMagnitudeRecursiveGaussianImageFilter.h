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
  using Superclass =
    ocl::detail::DeviceFilter<GradientMagnitudeRecursiveGaussianImageFilter<TInputImage, TOutputImage>>;
  itkOpenCLFilterMacro(OpenCLGradientMagnitudeRecursiveGaussianImageFilter);

protected:
  OpenCLGradientMagnitudeRecursiveGaussianImageFilter()
    : Superclass("GradientMagnitudeRecursiveGaussian")
  {
  }

  void DescribeParameters(ocl::detail::Request & request) const override
  {
    // ITK's getter is not const.
    request.Set("Sigma", const_cast<Self *>(this)->GetSigma())
      .Set("NormalizeAcrossScale", this->GetNormalizeAcrossScale());
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
