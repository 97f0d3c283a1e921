#ifndef itkOpenCLLiThresholdImageFilter_h
#define itkOpenCLLiThresholdImageFilter_h

#include "itkLiThresholdImageFilter.h"
#include "itkOpenCLHistogramThresholdFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLLiThresholdImageFilter
 * \brief LiThresholdImageFilter on an OpenCL device. The histogram leaves out NaN and infinities.
 *
 * It scales with its data, where ITK's rounds to whole numbers, even between 0 and 1.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage, typename TMaskImage = TOutputImage>
class OpenCLLiThresholdImageFilter
  : public ocl::detail::HistogramThresholdFilter<LiThresholdImageFilter<TInputImage, TOutputImage, TMaskImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLLiThresholdImageFilter);
  itkOpenCLSignatureMacro(ScalarToInteger);
};
} // namespace ocl_v1
} // namespace itk

#endif
