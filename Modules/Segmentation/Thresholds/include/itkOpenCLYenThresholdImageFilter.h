#ifndef itkOpenCLYenThresholdImageFilter_h
#define itkOpenCLYenThresholdImageFilter_h

#include "itkOpenCLHistogramThresholdFilter.h"
#include "itkYenThresholdImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLYenThresholdImageFilter
 * \brief YenThresholdImageFilter on an OpenCL device. The histogram leaves out NaN and infinities.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage, typename TMaskImage = TOutputImage>
class OpenCLYenThresholdImageFilter
  : public ocl::detail::HistogramThresholdFilter<YenThresholdImageFilter<TInputImage, TOutputImage, TMaskImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLYenThresholdImageFilter);
  itkOpenCLSignatureMacro(ScalarToInteger);
};
} // namespace ocl_v1
} // namespace itk

#endif
