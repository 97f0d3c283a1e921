#ifndef itkOpenCLComplexToImaginaryImageFilter_h
#define itkOpenCLComplexToImaginaryImageFilter_h

#include "itkComplexToImaginaryImageFilter.h"
#include "itkOpenCLGeneratorFilter.h"

namespace itk
{
inline namespace ocl_v1
{
/** \class OpenCLComplexToImaginaryImageFilter
 * \brief ComplexToImaginaryImageFilter on an OpenCL device.
 * \ingroup OpenCLFilters
 */
template <typename TInputImage, typename TOutputImage>
class OpenCLComplexToImaginaryImageFilter
  : public ocl::detail::GeneratorFilter<ComplexToImaginaryImageFilter<TInputImage, TOutputImage>>
{
public:
  itkOpenCLFilterMacro(OpenCLComplexToImaginaryImageFilter);
  itkOpenCLSignatureMacro(SameReal, SpectraOf<I>, I);
};
} // namespace ocl_v1
} // namespace itk

#endif
