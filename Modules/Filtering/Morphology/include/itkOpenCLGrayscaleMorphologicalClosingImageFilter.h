#ifndef itkOpenCLGrayscaleMorphologicalClosingImageFilter_h
#define itkOpenCLGrayscaleMorphologicalClosingImageFilter_h

#include "itkGrayscaleMorphologicalClosingImageFilter.h"
#include "itkOpenCLDeviceFilter.h"
#include "itkOpenCLGrayscaleKernel.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLGrayscaleMorphologicalClosingImageFilter
 * \brief GrayscaleMorphologicalClosingImageFilter on an OpenCL device.
 *
 * Elements, thin images and NaN are treated as in OpenCLGrayscaleDilateImageFilter.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage, typename TKernel>
class OpenCLGrayscaleMorphologicalClosingImageFilter
  : public ocl::detail::DeviceFilter<GrayscaleMorphologicalClosingImageFilter<TInputImage, TOutputImage, TKernel>>
{
public:
  itkOpenCLFilterMacro(OpenCLGrayscaleMorphologicalClosingImageFilter);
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
