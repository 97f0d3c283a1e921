#ifndef itkOpenCLComplexToPhaseImageFilter_h
#define itkOpenCLComplexToPhaseImageFilter_h

#include "itkComplexToPhaseImageFilter.h"
#include "itkOpenCLGeneratorFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLComplexToPhaseImageFilter
 * \brief ComplexToPhaseImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters
 */
template <typename TInputImage, typename TOutputImage>
class OpenCLComplexToPhaseImageFilter
  : public ocl::detail::GeneratorFilter<ComplexToPhaseImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLComplexToPhaseImageFilter);
  itkOpenCLSignatureMacro(SameReal, SpectraOf<I>, I);
};
} // namespace ocl_v1
} // namespace itk

#endif
