#ifndef itkOpenCLSmoothingRecursiveGaussianImageFilter_h
#define itkOpenCLSmoothingRecursiveGaussianImageFilter_h

#include "itkOpenCLDeviceFilter.h"
#include "itkSmoothingRecursiveGaussianImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLSmoothingRecursiveGaussianImageFilter
 * \brief SmoothingRecursiveGaussianImageFilter on an OpenCL device.
 *
 * See OpenCLRecursiveGaussianImageFilter for its accuracy.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage = TInputImage>
class OpenCLSmoothingRecursiveGaussianImageFilter
  : public ocl::detail::DeviceFilter<SmoothingRecursiveGaussianImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLSmoothingRecursiveGaussianImageFilter);
  itkOpenCLSignatureMacro(ScalarToScalar);
  itkOpenCLParametersMacro(NormalizeAcrossScale);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    request.Set("Sigma", this->GetSigmaArray());
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
