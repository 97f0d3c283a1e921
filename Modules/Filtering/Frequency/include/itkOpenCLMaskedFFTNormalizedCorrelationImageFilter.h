#ifndef itkOpenCLMaskedFFTNormalizedCorrelationImageFilter_h
#define itkOpenCLMaskedFFTNormalizedCorrelationImageFilter_h

#include "itkMaskedFFTNormalizedCorrelationImageFilter.h"
#include "itkOpenCLCorrelationBase.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLMaskedFFTNormalizedCorrelationImageFilter
 * \brief MaskedFFTNormalizedCorrelationImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters
 */
template <typename TInputImage, typename TOutputImage, typename TMaskImage = TInputImage>
class OpenCLMaskedFFTNormalizedCorrelationImageFilter
  : public ocl::detail::CorrelationFilter<
      MaskedFFTNormalizedCorrelationImageFilter<TInputImage, TOutputImage, TMaskImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLMaskedFFTNormalizedCorrelationImageFilter);
  itkOpenCLSignatureMacro(SameReal);
  itkOpenCLParametersMacro(FixedImageMask, MovingImageMask);
};
} // namespace ocl_v1
} // namespace itk

#endif
