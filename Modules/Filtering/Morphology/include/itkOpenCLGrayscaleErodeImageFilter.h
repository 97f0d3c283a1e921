#ifndef itkOpenCLGrayscaleErodeImageFilter_h
#define itkOpenCLGrayscaleErodeImageFilter_h

#include "itkGrayscaleErodeImageFilter.h"
#include "itkOpenCLDeviceFilter.h"
#include "itkOpenCLGrayscaleKernel.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLGrayscaleErodeImageFilter
 * \brief GrayscaleErodeImageFilter on an OpenCL device.
 *
 * Elements, thin images and NaN are treated as in OpenCLGrayscaleDilateImageFilter.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage, typename TKernel>
class OpenCLGrayscaleErodeImageFilter
  : public ocl::detail::DeviceFilter<GrayscaleErodeImageFilter<TInputImage, TOutputImage, TKernel>>
{
public:
  itkOpenCLFilterMacro(OpenCLGrayscaleErodeImageFilter);
  itkOpenCLSignatureMacro(SameScalar, I, I, K);
  itkOpenCLParametersMacro(Boundary);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    ocl::detail::DescribeGrayscaleKernel(this->GetKernel(), this->GetAlgorithm(), request);
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
