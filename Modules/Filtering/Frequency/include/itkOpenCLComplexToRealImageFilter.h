#ifndef itkOpenCLComplexToRealImageFilter_h
#define itkOpenCLComplexToRealImageFilter_h

#include "itkComplexToRealImageFilter.h"
#include "itkOpenCLGeneratorFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLComplexToRealImageFilter
 * \brief ComplexToRealImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters
 */
template <typename TInputImage, typename TOutputImage>
class OpenCLComplexToRealImageFilter
  : public ocl::detail::GeneratorFilter<ComplexToRealImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLComplexToRealImageFilter);
  itkOpenCLSignatureMacro(SameReal, SpectraOf<I>, I);
};
} // namespace ocl_v1
} // namespace itk

#endif
