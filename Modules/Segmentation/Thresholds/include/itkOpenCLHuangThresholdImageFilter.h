#ifndef itkOpenCLHuangThresholdImageFilter_h
#define itkOpenCLHuangThresholdImageFilter_h

#include "itkHuangThresholdImageFilter.h"
#include "itkOpenCLHistogramThresholdFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLHuangThresholdImageFilter
 * \brief HuangThresholdImageFilter on an OpenCL device. The histogram leaves out NaN and infinities.
 *
 * It scales with its data, where ITK's rounds to whole numbers, even between 0 and 1.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage, typename TMaskImage = TOutputImage>
class OpenCLHuangThresholdImageFilter
  : public ocl::detail::HistogramThresholdFilter<HuangThresholdImageFilter<TInputImage, TOutputImage, TMaskImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLHuangThresholdImageFilter);
  itkOpenCLSignatureMacro(ScalarToInteger);
};
} // namespace ocl_v1
} // namespace itk

#endif
