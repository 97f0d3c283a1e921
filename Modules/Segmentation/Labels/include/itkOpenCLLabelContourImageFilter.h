#ifndef itkOpenCLLabelContourImageFilter_h
#define itkOpenCLLabelContourImageFilter_h

#include "itkLabelContourImageFilter.h"
#include "itkOpenCLContourFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLLabelContourImageFilter
 * \brief LabelContourImageFilter on an OpenCL device. Unlike ITK's, it streams.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TOutputImage>
class OpenCLLabelContourImageFilter
  : public ocl::detail::ContourFilter<LabelContourImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLLabelContourImageFilter);
  itkOpenCLSignatureMacro(SameInteger);
};
} // namespace ocl_v1
} // namespace itk

#endif
