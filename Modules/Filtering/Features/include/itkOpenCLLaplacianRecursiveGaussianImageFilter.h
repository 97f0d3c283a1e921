#ifndef itkOpenCLLaplacianRecursiveGaussianImageFilter_h
#define itkOpenCLLaplacianRecursiveGaussianImageFilter_h

#include "itkLaplacianRecursiveGaussianImageFilter.h"
#include "itkOpenCLDeviceFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLLaplacianRecursiveGaussianImageFilter
 * \brief LaplacianRecursiveGaussianImageFilter on an OpenCL device.
 *
 * See OpenCLRecursiveGaussianImageFilter for its accuracy.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage = TInputImage>
class OpenCLLaplacianRecursiveGaussianImageFilter
  : public ocl::detail::DeviceFilter<LaplacianRecursiveGaussianImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLLaplacianRecursiveGaussianImageFilter);
  itkOpenCLSignatureMacro(ScalarToReal);
  itkOpenCLParametersMacro(Sigma, NormalizeAcrossScale);
};
} // namespace ocl_v1
} // namespace itk

#endif
