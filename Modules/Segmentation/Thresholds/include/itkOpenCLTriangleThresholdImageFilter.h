#ifndef itkOpenCLTriangleThresholdImageFilter_h
#define itkOpenCLTriangleThresholdImageFilter_h

#include "itkOpenCLHistogramThresholdFilter.h"
#include "itkTriangleThresholdImageFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLTriangleThresholdImageFilter
 * \brief TriangleThresholdImageFilter on an OpenCL device. The histogram leaves out NaN and infinities.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage, typename TMaskImage = TOutputImage>
class OpenCLTriangleThresholdImageFilter
  : public ocl::detail::HistogramThresholdFilter<TriangleThresholdImageFilter<TInputImage, TOutputImage, TMaskImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLTriangleThresholdImageFilter);
  itkOpenCLSignatureMacro(ScalarToInteger);
};
} // namespace ocl_v1
} // namespace itk

#endif
