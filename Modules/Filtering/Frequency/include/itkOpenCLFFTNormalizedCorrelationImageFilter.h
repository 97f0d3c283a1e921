#ifndef itkOpenCLFFTNormalizedCorrelationImageFilter_h
#define itkOpenCLFFTNormalizedCorrelationImageFilter_h

#include "itkFFTNormalizedCorrelationImageFilter.h"
#include "itkOpenCLCorrelationBase.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLFFTNormalizedCorrelationImageFilter
 * \brief FFTNormalizedCorrelationImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters
 */
template <typename TInputImage, typename TOutputImage>
class OpenCLFFTNormalizedCorrelationImageFilter
  : public ocl::detail::CorrelationFilter<FFTNormalizedCorrelationImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLFFTNormalizedCorrelationImageFilter);
  itkOpenCLSignatureMacro(SameReal);
};
} // namespace ocl_v1
} // namespace itk

#endif
