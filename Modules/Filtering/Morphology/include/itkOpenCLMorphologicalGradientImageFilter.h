#ifndef itkOpenCLMorphologicalGradientImageFilter_h
#define itkOpenCLMorphologicalGradientImageFilter_h

#include "itkMorphologicalGradientImageFilter.h"
#include "itkOpenCLDeviceFilter.h"
#include "itkOpenCLGrayscaleKernel.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLMorphologicalGradientImageFilter
 * \brief MorphologicalGradientImageFilter on an OpenCL device.
 *
 * Elements, thin images and NaN are treated as in OpenCLGrayscaleDilateImageFilter.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage, typename TKernel>
class OpenCLMorphologicalGradientImageFilter
  : public ocl::detail::DeviceFilter<MorphologicalGradientImageFilter<TInputImage, TOutputImage, TKernel>>
{
public:
  itkOpenCLFilterMacro(OpenCLMorphologicalGradientImageFilter);
  itkOpenCLSignatureMacro(SameScalar, I, I, K);

protected:
  void DescribeParameters(ocl::detail::Request & request) const override
  {
    ocl::detail::DescribeGrayscaleKernel(this->GetKernel(), this->GetAlgorithm(), request);
    if (this->GetAlgorithm() == MathematicalMorphologyEnums::Algorithm::HISTO)
    {
      request.Set("UsesHistogram", true);
    }
  }
};
} // namespace ocl_v1
} // namespace itk

#endif
