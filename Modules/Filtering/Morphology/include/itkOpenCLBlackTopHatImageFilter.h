#ifndef itkOpenCLBlackTopHatImageFilter_h
#define itkOpenCLBlackTopHatImageFilter_h

#include "itkBlackTopHatImageFilter.h"
#include "itkOpenCLDeviceFilter.h"
#include "itkOpenCLGrayscaleKernel.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLBlackTopHatImageFilter
 * \brief BlackTopHatImageFilter on an OpenCL device.
 *
 * Elements, thin images and NaN are treated as in OpenCLGrayscaleDilateImageFilter.
 * GetAlgorithm() keeps the value that was set, since none of ITK's algorithms runs.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage, typename TKernel>
class OpenCLBlackTopHatImageFilter
  : public ocl::detail::DeviceFilter<BlackTopHatImageFilter<TInputImage, TOutputImage, TKernel>>
{
public:
  itkOpenCLFilterMacro(OpenCLBlackTopHatImageFilter);
  itkOpenCLSignatureMacro(SameScalar, I, I, K);
  itkOpenCLParametersMacro(SafeBorder);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    const auto algorithm = this->GetForceAlgorithm() ? std::optional(this->GetAlgorithm()) : std::nullopt;
    ocl::detail::DescribeGrayscaleKernel(this->GetKernel(), algorithm, request);
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
