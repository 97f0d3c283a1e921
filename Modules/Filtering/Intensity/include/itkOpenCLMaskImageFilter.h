#ifndef itkOpenCLMaskImageFilter_h
#define itkOpenCLMaskImageFilter_h

#include "itkMaskImageFilter.h"
#include "itkOpenCLGeneratorFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLMaskImageFilter
 * \brief MaskImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TMaskImage, typename TOutputImage = TInputImage>
class OpenCLMaskImageFilter : public ocl::detail::MaskFilter<MaskImageFilter<TInputImage, TMaskImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLMaskImageFilter);
  itkOpenCLSignatureMacro(ScalarToInteger);
};
} // namespace ocl_v1
} // namespace itk

#endif
