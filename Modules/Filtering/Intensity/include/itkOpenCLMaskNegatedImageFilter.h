#ifndef itkOpenCLMaskNegatedImageFilter_h
#define itkOpenCLMaskNegatedImageFilter_h

#include "itkMaskNegatedImageFilter.h"
#include "itkOpenCLGeneratorFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLMaskNegatedImageFilter
 * \brief MaskNegatedImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters */
template <typename TInputImage, typename TMaskImage, typename TOutputImage = TInputImage>
class OpenCLMaskNegatedImageFilter
  : public ocl::detail::MaskFilter<MaskNegatedImageFilter<TInputImage, TMaskImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLMaskNegatedImageFilter);
  itkOpenCLSignatureMacro(ScalarToInteger);
};
} // namespace ocl_v1
} // namespace itk

#endif
