#ifndef itkOpenCLGrayscaleMorphologicalOpeningImageFilter_h
#define itkOpenCLGrayscaleMorphologicalOpeningImageFilter_h

#include "itkGrayscaleMorphologicalOpeningImageFilter.h"
#include "itkOpenCLDeviceFilter.h"
#include "itkOpenCLGrayscaleKernel.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLGrayscaleMorphologicalOpeningImageFilter
 * \brief GrayscaleMorphologicalOpeningImageFilter on an OpenCL device.
 *
 * Elements, thin images and NaN are treated as in OpenCLGrayscaleDilateImageFilter.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage, typename TKernel>
class OpenCLGrayscaleMorphologicalOpeningImageFilter
  : public ocl::detail::DeviceFilter<GrayscaleMorphologicalOpeningImageFilter<TInputImage, TOutputImage, TKernel>>
{
public:
  itkOpenCLFilterMacro(OpenCLGrayscaleMorphologicalOpeningImageFilter);
  itkOpenCLSignatureMacro(SameScalar, I, I, K);
  itkOpenCLParametersMacro(SafeBorder);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    ocl::detail::DescribeGrayscaleKernel(this->GetKernel(), this->GetAlgorithm(), request);
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
