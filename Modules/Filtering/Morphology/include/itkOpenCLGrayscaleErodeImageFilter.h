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
  using Superclass = ocl::detail::DeviceFilter<GrayscaleErodeImageFilter<TInputImage, TOutputImage, TKernel>>;
  itkOpenCLFilterMacro(OpenCLGrayscaleErodeImageFilter);

protected:
  OpenCLGrayscaleErodeImageFilter()
    : Superclass("GrayscaleErode")
  {
  }

  void DescribeParameters(ocl::detail::Request & request) const override
  {
    ocl::detail::DescribeGrayscaleKernel(this->GetKernel(), this->GetAlgorithm(), request);
    request.Set("Boundary", this->GetBoundary());
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
