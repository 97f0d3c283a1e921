#ifndef itkOpenCLRecursiveGaussianImageFilter_h
#define itkOpenCLRecursiveGaussianImageFilter_h

#include "itkOpenCLDeviceFilter.h"
#include "itkRecursiveGaussianImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLRecursiveGaussianImageFilter
 * \brief RecursiveGaussianImageFilter on an OpenCL device.
 *
 * It makes ITK's operations in double and in ITK's order, so it agrees with ITK at any sigma and line length. On a
 * GPU, a narrow Gaussian with a float output is summed in another order and leaves out negligible weights. A device
 * without double works in pairs of floats, in which a blur meets the float bound up to a sigma of 100 pixels.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage = TInputImage>
class OpenCLRecursiveGaussianImageFilter
  : public ocl::detail::DeviceFilter<RecursiveGaussianImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLRecursiveGaussianImageFilter);
  itkOpenCLSignatureMacro(ScalarToScalar);
  itkOpenCLParametersMacro(Sigma, NormalizeAcrossScale, Direction);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    request.Set("Order", static_cast<int>(this->GetOrder()));
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
