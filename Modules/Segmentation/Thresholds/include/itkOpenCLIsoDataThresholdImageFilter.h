#ifndef itkOpenCLIsoDataThresholdImageFilter_h
#define itkOpenCLIsoDataThresholdImageFilter_h

#include "itkIsoDataThresholdImageFilter.h"
#include "itkOpenCLHistogramThresholdFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLIsoDataThresholdImageFilter
 * \brief IsoDataThresholdImageFilter on an OpenCL device. The histogram leaves out NaN and infinities.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage, typename TMaskImage = TOutputImage>
class OpenCLIsoDataThresholdImageFilter
  : public ocl::detail::HistogramThresholdFilter<IsoDataThresholdImageFilter<TInputImage, TOutputImage, TMaskImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLIsoDataThresholdImageFilter);
  itkOpenCLSignatureMacro(ScalarToInteger);
};
} // namespace ocl_v1
} // namespace itk

#endif
